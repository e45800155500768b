import Catalog

/// A guessed genre is left out of every output for others. A "no" under `genres_guessed` confirms it.
enum GuessedGenreRule: ProblemRule {
  static let summary: String = "whose genre is only a guess"
  static let remedy: Remedy = .sheet(columns: "title,authors,genres,genres_guessed")

  static func cases(in checkup: Checkup) throws -> [ProblemCase] {
    try checkup.catalog.booksWithGuessedGenre().asCases
  }
}
