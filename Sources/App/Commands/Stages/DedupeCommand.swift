import Arguments
import Books
import JSON
import Pipeline

enum DedupeCommand: Command {
  static let dryRun = Option.flag("dry-run", "Show what would be merged and why, and change nothing")
  static let review = Option.flag("review", "Then go through the doubtful matches")

  static let usage: Usage = Usage(
    "dedupe", "Make one book of the records that are one work",
    details: """
      Sure matches merge, and the book keeps every edition, tag, reading and review. Doubtful ones wait for `--review`,
      which on a terminal shows each pair and takes one key, and elsewhere lists them. Nothing is destroyed: `explain`
      tells why records were joined, `split` parts them for good, and `undo` takes back the whole run.
      """,
    parameters: [dryRun, review], examples: ["shelfie dedupe --dry-run", "shelfie dedupe", "shelfie dedupe --review"])

  /// A real run names this many of its merges; a dry run names all.
  private static let mostShown: Int = 10

  static func run(_ context: Context) throws {
    let library = try context.library()
    let isDryRun = context[dryRun]
    let summary = try DedupeStage(library).run(dryRun: isDryRun)
    if context.wantsJSON { return try context.printJSON(json(summary, in: library, isDryRun: isDryRun)) }
    guard !context.isQuiet else { return }
    try isDryRun ? preview(summary, in: library, context) : show(summary, in: library, context)
    context.print(Text(summary.sentence(isDryRun: isDryRun)))
    if context[review] {
      let review = DoubtReview(doubts: summary.doubts, library: library, context: context)
      try !isDryRun && Keyboard.isTerminal && context.output.terminal.isInteractive ? review.ask() : review.list()
    } else if !summary.doubts.isEmpty {
      context.print("\(summary.doubts.count.counting("doubtful pair")) to look at with `shelfie dedupe --review`.")
    }
    if !isDryRun, !summary.merges.isEmpty, !context[review] {
      context.hint("`shelfie explain BOOK` tells why; `shelfie undo` takes it all back.")
    }
  }

  private static func preview(_ summary: DedupeSummary, in library: Library, _ context: Context) throws {
    let books = try library.booksByID(summary.merges.flatMap(\.books))
    for merge in summary.merges {
      let merged = merge.books.compactMap { books[$0] }
      if let first = merged.first,
        merged.allSatisfy({
          $0.title?.folded == first.title?.folded && $0.authors.first?.folded == first.authors.first?.folded
        })
      {
        let (ids, byline) = (
          merge.books.map(String.init).joined(separator: ", "), first.authors.first.map { " by \($0)" } ?? ""
        )
        context.print(
          "\(first.displayTitle, .bold)\(byline) \("(books \(ids))", .dim): \(merge.rules.map(\.explanation).joined(separator: "; "), .cyan)"
        )
        continue
      }
      for book in merged { context.print(book.mention) }
      context.print("  \("Same book: " + merge.rules.map(\.explanation).joined(separator: "; "), .cyan)\n")
    }
  }

  private static func show(_ summary: DedupeSummary, in library: Library, _ context: Context) throws {
    for merge in summary.merges.prefix(mostShown) {
      guard let book = try library.currentBook(merge.books[0]) else { continue }
      context.print("\(book.mention), from \(merge.books.count) books")
    }
    if summary.merges.count > mostShown { context.print("and \((summary.merges.count - mostShown).grouped) more") }
  }

  private static func json(_ summary: DedupeSummary, in library: Library, isDryRun: Bool) throws -> JSONObject {
    let books = try library.booksByID(summary.doubts.flatMap { [$0.left, $0.right] })
    let doubts = summary.doubts.map { doubt in
      let pair = [doubt.left, doubt.right].map {
        JSONObject(["id": $0, "title": books[$0]?.title, "authors": books[$0]?.authors])
      }
      return JSONObject(["books": pair, "reason": doubt.reason.rawValue])
    }
    return [
      "dry_run": isDryRun, "books_before": summary.booksBefore, "books": summary.booksAfter,
      "merged": summary.duplicates,
      "divided": summary.divided, "deleted": summary.deleted, "author_spellings": summary.spellingsUnited,
      "merges": summary.merges.map { JSONObject(["books": $0.books, "rules": $0.rules.map(\.rawValue)]) },
      "doubtful": doubts,
    ]
  }
}

extension DedupeSummary {
  /// "Merged 3 duplicates: 40 books became 37."
  func sentence(isDryRun: Bool) -> String {
    var deeds: [String] = []
    if duplicates > 0 { deeds.append("\(isDryRun ? "merge" : "merged") \(duplicates.counting("duplicate"))") }
    if divided > 0 {
      deeds.append("\(isDryRun ? "divide" : "divided") \(divided.counting("book")) whose records no longer match")
    }
    if deleted > 0 {
      deeds.append("\(isDryRun ? "hide" : "hid") \(deleted.counting("book")) that you had deleted before")
    }
    if spellingsUnited > 0 {
      deeds.append("\(isDryRun ? "unite" : "united") \(spellingsUnited.counting("spelling")) of authors' names")
    }
    guard !deeds.isEmpty else { return "Nothing to merge among \(booksAfter.counting("book"))." }
    let all = (isDryRun ? "would " : "") + deeds.joined(separator: " and ")
    return
      "\(all.prefix(1).uppercased())\(all.dropFirst()), leaving \(booksAfter.counting("book")) of \(booksBefore.grouped)."
  }
}
