import Arguments
import Books
import JSON
import Pipeline

/// `shelfie dedupe` merges the records of one work, and can go through the doubtful pairs.
enum DedupeCommand: Command {
  static let dryRun = Option.flag("dry-run", "Show what would be merged and why, and change nothing").reaching(.section)
  static let review = Option.flag("review", "Then go through the doubtful matches")

  static let usage: Usage = Usage(
    "dedupe", "Make one book of the records that are one work",
    details: """
      Sure matches merge, and the book keeps every edition, tag, reading and review. Doubtful ones wait for `--review`,
      which on a terminal shows each pair and takes one key, and elsewhere lists them. Nothing is destroyed: `explain`
      tells why records were joined, `split` parts them for good, and `undo` takes back the whole run.
      """,
    parameters: [dryRun, review],
    examples: ["shelfie dedupe --dry-run", "shelfie dedupe", "shelfie dedupe --review"])

  /// A real run names this many of its merges; a dry run names all.
  private static let mostShown: Int = 10

  static func run(_ context: Context) throws {
    let library = try context.library()
    let isDryRun = context[dryRun]
    let summary = try DedupeStage(library).run(dryRun: isDryRun)
    try context.printJSON(json(summary, in: library, isDryRun: isDryRun))
    guard context.showsText else { return }

    if isDryRun {
      try previewMerges(of: summary, in: library, context)
    } else {
      try showMerges(of: summary, in: library, context)
    }
    context.print(Text(summary.sentence(isDryRun: isDryRun)))

    if context[review] {
      try reviewDoubts(of: summary, in: library, context)
      return
    }
    context.printDoubtCount(of: summary)
    if !isDryRun, !summary.merges.isEmpty {
      context.hint("`shelfie explain BOOK` tells why; `shelfie undo` takes it all back.")
    }
  }

  private static func reviewDoubts(of summary: DedupeSummary, in library: Library, _ context: Context) throws {
    let review = DoubtReview(doubts: summary.doubts, library: library, context: context)
    let canAsk = !context[dryRun] && Keyboard.isTerminal && context.output.terminal.isInteractive
    if canAsk {
      try review.ask()
    } else {
      try review.list()
    }
  }

  /// Books with the same title and first author share a line. Others get a line each.
  private static func previewMerges(of summary: DedupeSummary, in library: Library, _ context: Context) throws {
    let booksByID = try library.booksByID(summary.merges.flatMap(\.books))
    for merge in summary.merges {
      let books = merge.books.compactMap { booksByID[$0] }
      let reasons = merge.rules.map(\.explanation).joined(separator: "; ")

      if let first = books.first, books.allSatisfy({ hasSameTitleAndAuthor($0, as: first) }) {
        let ids = "(books " + merge.books.map(String.init).joined(separator: ", ") + ")"
        var name = Text(first.displayTitle, .bold)
        if let author = first.authors.first { name += " by \(author)" }
        context.print("\(name) \(ids, .dim): \(reasons, .cyan)")
      } else {
        for book in books {
          context.print(book.mention)
        }
        context.print("  \("Same book: " + reasons, .cyan)\n")
      }
    }
  }

  private static func hasSameTitleAndAuthor(_ book: Book, as other: Book) -> Bool {
    book.title?.folded == other.title?.folded && book.authors.first?.folded == other.authors.first?.folded
  }

  private static func showMerges(of summary: DedupeSummary, in library: Library, _ context: Context) throws {
    for merge in summary.merges.prefix(mostShown) {
      guard let book = try library.currentBook(merge.books[0]) else { continue }
      context.print("\(book.mention), from \(merge.books.count) books")
    }
    let unlisted = summary.merges.count - mostShown
    if unlisted > 0 { context.print("and \(unlisted.grouped) more") }
  }

  private static func json(_ summary: DedupeSummary, in library: Library, isDryRun: Bool) throws -> JSONObject {
    let books = try library.booksByID(summary.doubts.flatMap { [$0.left, $0.right] })
    func json(ofBook id: Int) -> JSONObject { ["id": id, "title": books[id]?.title, "authors": books[id]?.authors] }

    let doubts = summary.doubts.map { doubt -> JSONObject in
      ["books": [json(ofBook: doubt.left), json(ofBook: doubt.right)], "reason": doubt.reason.rawValue]
    }
    return [
      "dry_run": isDryRun,
      "books_before": summary.booksBefore,
      "books": summary.booksAfter,
      "merged": summary.duplicates,
      "divided": summary.divided,
      "deleted": summary.deleted,
      "author_spellings": summary.spellingsUnited,
      "merges": summary.merges.map { JSONObject(["books": $0.books, "rules": $0.rules.map(\.rawValue)]) },
      "doubtful": doubts,
    ]
  }
}
