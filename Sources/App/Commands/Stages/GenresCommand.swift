import Arguments
import Books
import Pipeline
import Reconcile

enum GenresCommand: Command {
  static let rules = Option.optional("rules", .file(), "Lay these rules over the built-in ones, from now on")
  static let builtIn = Option.flag("built-in", "Go back to the built-in rules alone")
  static let noGuesses = Option.flag("no-guesses", "Give no genre to a book with no evidence, from now on")
  static let guesses = Option.flag("guesses", "Guess again from titles and authors, from now on")
  static let showRules = Option.flag("show-rules", "Print the built-in rules, which also describe the file's form")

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
      let text = GenreRules.builtInText
      return context.wantsJSON ? context.printJSON(["rules": text]) : context.output.append(text.utf8)
    }
    let library = try context.library()
    let summary = try GenresStage(library).run(
      rules: context[rules].map { .file(path: $0) } ?? (context[builtIn] ? .builtIn : .unchanged),
      guesses: context[noGuesses] ? false : context[guesses] ? true : nil)
    let tallies = try Labels(library).tallies(of: .genre).filter { $0.books > 0 && $0.name != Labels.genreAll }.sorted {
      $0.books > $1.books
    }
    context.printJSON([
      "books": summary.books, "with_genres": summary.booksWithGenres, "rules": summary.rulesName, "genres": tallies,
      "guessed": summary.guessed,
    ])
    if !tallies.isEmpty { context.print(tallies, titled: "Genre") }
    context.print(Text(summary.sentence))
    if summary.booksWithGenres - summary.guessed < summary.books {
      context.hint("`shelfie enrich` looks up subjects and synopses for the rest.")
    }
  }
}

extension GenresSummary {
  var sentence: String {
    "\(booksWithGenres.grouped) of \(books.counting("book")) \(booksWithGenres == 1 ? "has" : "have") a genre"
      + (guessed > 0 ? " (\(guessed.grouped) guessed from the title and author)" : "")
      + (rulesName.map { ", with the rules from \($0)." } ?? ".")
  }
}
