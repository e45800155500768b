import Arguments
import Books
import JSON
import Pipeline

/// `shelfie history` lists the journal's entries, or shows one in full.
enum HistoryCommand: Command {
  static let number = Operand.optional(.integer(in: 1 ... .max), "One entry, to see the books that it changed")
  static let book = Option.optional("book", .book, "Only the entries that concern this book")
  static let limit = Option.optional("limit", .integer(in: 1 ... .max), "At most this many entries")

  static let usage: Usage = Usage(
    "history", "List the imports, merges and edits, newest first",
    parameters: [number, book, limit],
    exclusive: [[number, book], [number, limit]],
    examples: ["shelfie history --limit 10", "shelfie history --book emma"])

  static let onlyShows: Bool = true

  static func run(_ context: Context) throws {
    let library = try context.library()
    if let number = context[number] {
      try showEntry(number, in: library, context)
    } else {
      try listEntries(in: library, context)
    }
  }

  private static func listEntries(in library: Library, _ context: Context) throws {
    let oldestFirst =
      if let name = context[book] {
        try Browser(library).history(ofBook: name)
      } else {
        try library.history()
      }
    let entries = Array(oldestFirst.reversed().prefix(context[limit] ?? .max))
    context.printJSON(["entries": entries.map(\.json)])
    guard !entries.isEmpty else {
      context.print("Nothing has happened yet. Start with `shelfie import FILE`.")
      return
    }

    var table = Table([
      .init("N", alignRight: true),
      .init("When", dropOrder: 2),
      .init("Kind", dropOrder: 3),
      .init("Device", shrinksTo: 8, dropOrder: 1),
      .init("What", shrinksTo: 36),
    ])
    for entry in entries {
      table.add([
        Text(String(entry.number)),
        Text(entry.localTime, .dim),
        Text(entry.kind.rawValue),
        Text(orEmpty: entry.device),
        entry.text,
      ])
    }
    context.print(table)
    context.hint("`shelfie history N` shows an entry in full, and `shelfie undo N` takes it back.")
  }

  private static func showEntry(_ number: Int, in library: Library, _ context: Context) throws {
    let listing = try Browser(library).entry(number)
    let entry = listing.entry
    context.printJSON(entry.json + ["changes": listing.changes.map(json), "books": listing.books.map(json)])

    var heading: Text = "Entry \(entry.number), \(entry.localTime)"
    if let device = entry.device { heading += ", from \(device)" }
    context.print(heading)
    context.print(entry.text)
    for line in listing.books + listing.changes {
      context.print("  \(bookPrefix(of: line), .dim)\(lines: line.text)")
    }
  }

  private static func json(of line: EntryListing.Line) -> JSONObject {
    ["book": line.book, "change": line.text, "title": line.title]
  }

  /// Such as "Emma (book 12): ". Empty for a change that concerns no single book.
  private static func bookPrefix(of line: EntryListing.Line) -> String {
    guard let id = line.book else { return "" }
    let title = line.title ?? "Withdrawn"
    return "\(title) (book \(id)): "
  }
}
