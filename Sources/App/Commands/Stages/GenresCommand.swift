import Arguments
import Books
import Pipeline
import Reconcile

/// `shelfie genres` derives the books' genres. `GenreCommand` keeps the list of genres.
enum GenresCommand: Command {
  static let rules = Option.optional("rules", .file(), "Lay these rules over the built-in ones, from now on")
  static let builtIn = Option.flag("built-in", "Go back to the built-in rules alone").reaching(.nowhere)
  static let noGuesses = Option.flag("no-guesses", "Give no genre to a book with no evidence, from now on")
  static let guesses = Option.flag("guesses", "Guess again from titles and authors, from now on")
  static let showRules = Option.flag("show-rules", "Print the built-in rules, which also describe the file's form")
    .reaching(.nowhere)

  static let usage: Usage = Usage(
    "genres", "Derive genres from tags, subjects and synopses",
    details: """
      A book gets up to three genres, best supported first. With no evidence, one is guessed from the title and author if
      that is sure enough. From then on, books get theirs as they are added or changed.
      A genre that you or your file states wins. `explain` shows the evidence.
      """,
    parameters: [rules, builtIn, noGuesses, guesses, showRules],
    exclusive: [[rules, builtIn, showRules], [noGuesses, guesses, showRules]],
    examples: ["shelfie genres", "shelfie genres --show-rules", "shelfie genres --rules my-genres.rules"])

  static func run(_ context: Context) throws {
    if context[showRules] {
      context.printDocument(GenreRules.builtInText, jsonKey: "rules")
      return
    }
    let library = try context.library()
    let summary = try GenresStage(library).run(rules: rulesChoice(in: context), guesses: guessesChoice(in: context))
    let tallies = try Labels(library).tallies(of: .genre)
      .filter { $0.books > 0 && $0.name != Labels.genreAll }
      .sorted { $0.books > $1.books }

    context.printJSON([
      "books": summary.books,
      "with_genres": summary.booksWithGenres,
      "rules": summary.rulesName,
      "genres": tallies,
      "guessed": summary.guessed,
    ])
    if !tallies.isEmpty { context.print(tallies, titled: "Genre") }
    context.print(Text(summary.sentence))
    let booksWithEvidence = summary.booksWithGenres - summary.guessed
    if booksWithEvidence < summary.books {
      context.hint("`shelfie enrich` looks up subjects and synopses for the rest.")
    }
  }

  private static func rulesChoice(in context: Context) -> GenreRulesChoice {
    if let path = context[rules] { return .file(path: path) }
    if context[builtIn] { return .builtIn }
    return .unchanged
  }

  /// Whether to guess from now on. Nil leaves the setting as it is.
  private static func guessesChoice(in context: Context) -> Bool? {
    if context[noGuesses] { return false }
    if context[guesses] { return true }
    return nil
  }
}

extension GenresSummary {
  /// Such as "38 of 40 books have a genre (2 guessed from the title and author)."
  var sentence: String {
    let verb = booksWithGenres == 1 ? "has" : "have"
    var sentence = "\(booksWithGenres.grouped) of \(books.counting("book")) \(verb) a genre"
    if guessed > 0 { sentence += " (\(guessed.grouped) guessed from the title and author)" }
    if let rulesName { sentence += ", with the rules from \(rulesName)" }
    return sentence + "."
  }
}
