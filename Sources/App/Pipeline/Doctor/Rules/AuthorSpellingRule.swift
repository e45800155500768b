import Catalog
import Matching
import Platform

/// One person in two spellings counts as two authors. The command keeps the spelling that more books have.
enum AuthorSpellingRule: ProblemRule {
  static let summary: String = "by an author who is spelled in two ways"
  static let remedy: Remedy = .sheet(columns: "title,authors,contributors")

  static func cases(in checkup: Checkup) throws -> [ProblemCase] {
    let catalog = checkup.catalog
    let authors = try catalog.authors()
    return try AuthorSpellings.alikePairs(among: authors.map(\.name)).map { one, other in
      var rarer = (name: authors[other].name, books: try catalog.books(ofAuthor: authors[other].id))
      var commoner = (name: authors[one].name, books: try catalog.books(ofAuthor: authors[one].id))
      if (rarer.books.count, rarer.name.utf8.count) > (commoner.books.count, commoner.name.utf8.count) {
        swap(&rarer, &commoner)
      }

      return ProblemCase(
        books: rarer.books + commoner.books, description: "\(rarer.name) and \(commoner.name)",
        command: "shelfie author rename \(rarer.name.asShellWord) \(commoner.name.asShellWord)")
    }
  }
}
