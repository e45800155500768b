import Arguments
import Books
import JSON
import Pipeline

enum HistoryCommand: Command {
  static let number = Operand.optional(.integer(in: 1 ... .max), "One entry, to see it with each edit that it made")
  static let book = Option.optional("book", .book, "Only the entries that concern this book")
  static let limit = Option.optional("limit", .integer(in: 1 ... .max), "At most this many entries")

  static let usage: Usage = Usage(
    "history", "List the imports, merges and edits, newest first", parameters: [number, book, limit],
    exclusive: [[number, book], [number, limit]],
    examples: ["shelfie history --limit 10", "shelfie history --book emma"])

  static func run(_ context: Context) throws {
    let library = try context.library()
    if let number = context[number] {
      let (entry, changes) = try Browser(library).entry(number)
      return show(entry, changes, context)
    }
    let all = try context[book].map(Browser(library).history(ofBook:)) ?? library.history()
    let entries = Array(all.reversed().prefix(context[limit] ?? .max))
    context.printJSON(["entries": entries.map(\.json)])
    guard !entries.isEmpty else { return context.print("Nothing has happened yet. Start with `shelfie import FILE`.") }
    var table = Table([
      .init("N", alignRight: true), .init("When", dropOrder: 2), .init("Kind", dropOrder: 3),
      .init("Device", shrinksTo: 8, dropOrder: 1), .init("What", shrinksTo: 36),
    ])
    for entry in entries {
      table.add([
        Text(String(entry.number)), Text(entry.localTime, .dim), Text(entry.kind.rawValue), Text(entry.device ?? ""),
        entry.text,
      ])
    }
    context.print(table)
    context.hint("`shelfie history N` shows an entry in full, and `shelfie undo N` takes it back.")
  }

  private static func show(_ entry: JournalEntry, _ changes: [ListedChange], _ context: Context) {
    let listed = changes.map { JSONObject(["book": $0.book, "change": $0.change.description]) }
    context.printJSON(entry.json + ["changes": listed])
    context.print("Entry \(entry.number), \(entry.localTime)\(entry.device.map { ", from \($0)" } ?? "")")
    context.print(entry.text)
    for listed in changes {
      let book = listed.book.map { "\(listed.title ?? "Withdrawn") (book \($0)): " } ?? ""
      context.print("  \(book, .dim)\(lines: listed.change.description)")
    }
  }
}
