import Arguments
import Books
import Pipeline

/// `shelfie tag add` adds a tag, gives it to books, or fills it with books from Open Library.
enum TagAddCommand: Command {
  static let books = Operand.zeroOrMore(.book, "Books to give the tag, or - for ids on standard input")
  static let fetch = Option.flag("fetch", "Fill the tag with Open Library's books on that subject")
  static let limit = Option.optional("limit", .integer(in: 1...1000), "How many books to fetch; at first 20")
  static let reroll = Option.flag("reroll", "Swap the fetched books for a random other page of the subject")

  static let usage: Usage = Usage(
    "add", "Add a tag, or give it to books",
    details: """
      Fetched books come with covers, synopses and average ratings, ready for `shelfie collage`. A reroll never \
      removes a book that you imported, added or edited.
      """,
    parameters: [TagCommand.name, books, fetch, limit, reroll],
    examples: [
      "shelfie tag add book-club",
      "shelfie tag add book-club emma 12",
      "shelfie tag add pirates --fetch --limit 12",
    ])

  static func run(_ context: Context) throws {
    let name = context[TagCommand.name]
    if context[fetch] || context[reroll] {
      try fetchBooks(for: name, context)
    } else if context[limit] != nil {
      throw CommandError.usage("--limit goes with --fetch")
    } else if context[books].isEmpty {
      try declare(name, context)
    } else {
      try tagBooks(with: name, context)
    }
  }

  private static func tagBooks(with name: String, _ context: Context) throws {
    guard let (library, names) = try context.library(withBooks: context[books]) else { return }
    let (tag, tagged, isNew) = try Tags(library).tag(names, with: name)
    for book in tagged {
      context.print("Gave \(book.mention) the tag \(tag, .bold).")
    }
    if tagged.isEmpty { context.print("Each of those books already has the tag \(tag, .bold).") }
    context.printJSON(["tag": tag, "added": isNew, "tagged": tagged.map(\.id)])
  }

  /// Fills the tag with Open Library's books on that subject.
  private static func fetchBooks(for name: String, _ context: Context) throws {
    guard context[books].isEmpty else { throw CommandError.usage("name books or give --fetch, not both") }
    let network = try context.requireNetwork(for: "--fetch")
    let library = try context.library(creating: true)
    let fetched = try SubjectStage(library).run(
      tag: name, limit: context[limit], reroll: context[reroll], over: network)
    let job = fetched.enrichment
    let report = try context.enrich(job) { try EnrichStage(library).run($0, over: network) }

    let replaced = fetched.summary.departures.count
    var contents = "\(job.books.count.counting("book")) from Open Library"
    if replaced > 0 { contents += ", in place of \(replaced.grouped) others" }
    context.print("The tag \(fetched.tag, .bold) has \(contents).")

    let deleted = fetched.summary.counts.deleted
    if deleted > 0 {
      context.print("\(deleted.counting("book")) that you deleted stayed deleted; --reroll finds others.")
    }
    if report.found > 0 { context.print(report) }
    context.printJSON([
      "tag": fetched.tag,
      "added": fetched.isNewTag,
      "tagged": job.books,
      "removed": replaced,
      "enrich": report.json,
    ])
  }

  /// Adds the tag without giving it to any book.
  private static func declare(_ name: String, _ context: Context) throws {
    let (tag, isNew) = try Labels(context.library(creating: true)).declare(.tag, name)
    if isNew {
      context.print("Added the tag \(tag, .bold). Give it to books with `shelfie tag add TAG BOOK...`.")
    } else {
      context.print("The tag \(tag, .bold) is already there.")
    }
    context.printJSON(["tag": tag, "added": isNew, "tagged": [Int]()])
  }
}
