import Books
import Catalog

/// A book without a count of pages adds none to its year. An audiobook needs none.
enum NoPagesRule: ProblemRule {
  static let summary: String = "with no count of pages"
  static let remedy: Remedy = .sheet(columns: "title,authors,pages")

  static func cases(in checkup: Checkup) throws -> [ProblemCase] {
    let audiobooks = try checkup.catalog.audiobooks()
    return try checkup.books(lacking: .pages).filter { !audiobooks.contains($0) }.asCases
  }
}
