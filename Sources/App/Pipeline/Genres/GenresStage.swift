import Books
import Catalog
import Platform
import Reconcile

/// Which genre rules to use.
package enum GenreRulesChoice: Sendable {
  /// The rules that the catalog was last given.
  case unchanged
  case builtIn
  /// The reader's own rules, which extend the built-in ones.
  case file(path: String)
}

/// How many books have genres after a run of the genres stage.
package struct GenresSummary: Sendable {
  package let books: Int
  package let booksWithGenres: Int
  /// How many of the books with genres have only a guess.
  package let guessed: Int
  /// The name of the reader's own rules, if any are in force.
  package let rulesName: String?
}

/// Turns derived genres on, and sets the rules by which `GenreDeriver` finds them.
package final class GenresStage: Stage {
  private static let mostRulesBytes: Int = 4 << 20

  /// Gives every book its genres, and has later changes keep them up to date.
  ///
  /// `guesses` turns guessed genres on or off. Nil leaves that setting as it is. Unless it `refreshes`, books that
  /// have their genres already are not looked at.
  @discardableResult
  package func run(rules choice: GenreRulesChoice = .unchanged, guesses: Bool? = nil, refreshes: Bool = true) throws
    -> GenresSummary
  {
    try catalog.write(.bulk) {
      let derivation = try Derivation(catalog)
      let rules = try Self.rules(for: choice, inForce: derivation.rulesSource)
      let hasNewRules = !derivation.derivesGenres || rules != derivation.rulesSource
      // This is nil unless the setting changes.
      let newGuesses = guesses == derivation.guessesGenres ? nil : guesses

      if hasNewRules || newGuesses != nil {
        try library.record(.genres) { entry in
          entry.summary = Self.historyLine(rules: rules, guesses: newGuesses)
          if hasNewRules {
            try entry.add(.genreRules(text: rules.text, name: rules.name))
          }
          if let newGuesses {
            try entry.add(.genreGuesses(areOn: newGuesses))
          }
        }
      } else if refreshes {
        // No setting has changed, but a newer shelfie may have better built-in rules.
        try Deriver(catalog).refreshGenres()
      }

      return GenresSummary(
        books: try library.count(), booksWithGenres: try catalog.countBooksWithGenres(),
        guessed: try catalog.countGuessedGenres(), rulesName: rules.name)
    }
  }

  private static func rules(for choice: GenreRulesChoice, inForce: Derivation.RulesSource) throws
    -> Derivation.RulesSource
  {
    switch choice {
    case .unchanged: inForce
    case .builtIn: Derivation.RulesSource()
    case .file(let path): Derivation.RulesSource(text: try checkedRules(at: path), name: Path.name(of: path))
    }
  }

  private static func historyLine(rules: Derivation.RulesSource, guesses: Bool?) -> String {
    let rulesName = rules.name ?? "the built-in rules"
    var line = "Derived genres with \(rulesName)"
    if let guesses {
      line += guesses ? ", and guesses" : ", and no guesses"
    }
    return line
  }

  /// Returns the text of a rules file, or throws if it cannot be parsed.
  private static func checkedRules(at path: String) throws -> String {
    let bytes = try Files.read(path, limit: mostRulesBytes)
    guard !bytes.contains(0), let text = String(validating: bytes, as: UTF8.self) else {
      throw StageError("\(path) is not UTF-8 text, as a rules file must be")
    }
    _ = try GenreRules(extending: text, named: path)
    return text
  }
}
