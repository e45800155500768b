import Arguments
import Books
import Pipeline

enum UndoCommand: Command {
  static let number = Operand.optional(
    .integer(in: 1 ... .max), "The entry, as `history` numbers them; by default the last made on this device")

  static let usage: Usage = Usage(
    "undo", "Take back an import, a merge or an edit",
    details: """
      Only that entry is taken back: what you did later stays. Without a number, each `undo` goes one entry further back.
      An undo is an entry too, and undoing it brings the change back.
      """,
    parameters: [number], examples: ["shelfie undo", "shelfie undo 14"])

  private static let mostShown: Int = 10

  static func run(_ context: Context) throws {
    var (entry, undo, kept) = try History(context.library()).undo(context[number])
    entry.isUndone = true
    context.print(
      "Undid entry \(entry.number)\(entry.device.map { ", from the device \($0)" } ?? ""): \(entry.summary)")
    if !kept.isEmpty {
      context.print("Kept \(kept.count.counting("book")) for your later edits; `shelfie delete` removes a book:")
      for book in kept.prefix(mostShown) { context.print("  \(book.mention)") }
      if kept.count > mostShown { context.print("  and \((kept.count - mostShown).grouped) more") }
    }
    context.hint("`shelfie undo \(undo)` brings it back.")
    context.printJSON(["undone": entry.json, "entry": undo, "kept": kept.map(\.id)])
  }
}
