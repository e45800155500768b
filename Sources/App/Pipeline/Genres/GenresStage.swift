import Books
import Catalog
import Platform
import Reconcile

package enum GenreRulesChoice: Sendable {
  /// Whichever the catalog was last given.
  case unchanged
  case builtIn
  case file(path: String)
}

package struct GenresSummary: Sendable {
  package let books: Int
  package let booksWithGenres: Int
  /// Those of them whose genre is a guess.
  package let guessed: Int
  /// The name of the reader's own rules, if any are in force.
  package let rulesName: String?
}

package final class GenresStage: Stage {
  private static var mostRulesBytes: Int { 4 << 20 }

  /// Gives every book its genres, and has later changes keep them up to date.
  @discardableResult
  package func run(rules choice: GenreRulesChoice = .unchanged, guesses: Bool? = nil) throws -> GenresSummary {
    try catalog.write(.bulk) {
      let derivation = try Derivation(catalog)
      let rules: (text: String?, name: String?) =
        switch choice {
        case .unchanged: derivation.rulesSource
        case .builtIn: (nil, nil)
        case .file(let path): (try Self.checkedRules(at: path), Path.name(of: path))
        }
      let hasNewRules = !derivation.derivesGenres || rules != derivation.rulesSource
      let guesses = guesses == derivation.guessesGenres ? nil : guesses
      if !hasNewRules, guesses == nil {
        // A newer shelfie may have better built-in rules.
        try Deriver(catalog).refreshGenres()
      } else {
        try library.record(.genres) { entry in
          entry.summary =
            "Derived genres with " + (rules.name ?? "the built-in rules")
            + (guesses.map { $0 ? ", and guesses" : ", and no guesses" } ?? "")
          if hasNewRules { try entry.add(.genreRules(text: rules.text, name: rules.name)) }
          if let guesses { try entry.add(.genreGuesses(areOn: guesses)) }
        }
      }
      return GenresSummary(
        books: try library.count(), booksWithGenres: try catalog.countBooksWithGenres(),
        guessed: try catalog.countGuessedGenres(), rulesName: rules.name)
    }
  }

  private static func checkedRules(at path: String) throws -> String {
    let bytes = try Files.read(path, limit: mostRulesBytes)
    guard !bytes.contains(0), let text = String(validating: bytes, as: UTF8.self) else {
      throw StageError("\(path) is not UTF-8 text, as a rules file must be")
    }
    _ = try GenreRules(extending: text, named: path)
    return text
  }
}
