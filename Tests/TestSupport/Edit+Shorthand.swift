import Books

/// Short ways to write the edits that tests make.
extension Edit {
  package static func title(_ text: String) -> Edit { Edit(.title, .text(text)) }
  package static func review(_ text: String?) -> Edit { Edit(.review, text.map(FieldValue.text)) }
  package static func year(_ year: Int) -> Edit { Edit(.year, .number(year)) }
  package static func rating(_ rating: Rating?) -> Edit { Edit(.rating, rating.map(FieldValue.rating)) }
  package static func status(_ status: Status) -> Edit { Edit(.status, .status(status)) }
  package static func genres(_ names: [String]) -> Edit { Edit(.genres, .names(names)) }
  package static func contributors(_ people: [Contributor]) -> Edit { Edit(.contributors, .people(people)) }
}
