import Arguments
import Books
import Pipeline

/// `shelfie undo` takes back one entry of the journal.
enum UndoCommand: Command {
  static let number = Operand.optional(
    .integer(in: 1 ... .max), "The entry, as `history` numbers them; by default the last made on this device")

  static let usage: Usage = Usage(
    "undo", "Take back an import, a merge or an edit",
    details: """
      Only that entry is taken back: what you did later stays. Without a number, each `undo` goes one entry further back.
      An undo is an entry too, and undoing it brings the change back.
      """,
    parameters: [number],
    examples: ["shelfie undo", "shelfie undo 14"])

  private static let mostShown: Int = 10

  static func run(_ context: Context) throws {
    let result = try History(context.library()).undo(context[number])
    var entry = result.undone
    entry.isUndone = true

    var heading = "Undid entry \(entry.number)"
    if let device = entry.device { heading += ", from the device \(device)" }
    context.print("\(heading): \(entry.summary)")
    showKept(result.kept, in: context)
    context.hint("`shelfie undo \(result.number)` brings it back.")
    context.printJSON(["undone": entry.json, "entry": result.number, "kept": result.kept.map(\.id)])
  }

  private static func showKept(_ books: [Book], in context: Context) {
    guard !books.isEmpty else { return }
    context.print("Kept \(books.count.counting("book")) for your later edits; `shelfie delete` removes a book:")
    for book in books.prefix(mostShown) {
      context.print("  \(book.mention)")
    }
    let unlisted = books.count - mostShown
    if unlisted > 0 { context.print("  and \(unlisted.grouped) more") }
  }
}
