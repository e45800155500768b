import Catalog

/// A book that names nobody, not even an editor, is hard to match and to look up.
enum NoAuthorRule: ProblemRule {
  static let summary: String = "with no author"
  static let remedy: Remedy = .sheet(columns: "title,authors,isbn13")

  static func cases(in checkup: Checkup) throws -> [ProblemCase] {
    try checkup.catalog.booksWithoutPeople().asCases
  }
}
