import Arguments
import Pipeline

enum MergeCommand: Command {
  static let first = Operand.required(.book, "A book")
  static let others = Operand.oneOrMore(.book, "The books that are the same work")

  static let usage: Usage = Usage(
    "merge", "Make several books one",
    details: """
      The book keeps every edition, tag, reading and review, and the lowest id; the other ids lead to it. The merge
      lasts through every later import, dedupe and rebuild, until `split` or `undo`.
      """,
    parameters: [first, others], examples: ["shelfie merge 12 40"])

  static func run(_ context: Context) throws {
    let library = try context.library()
    let books = try library.books(named: [context[first]] + context[others])
    let book = try library.merge(books)
    context.print("Merged \(books.count.counting("book")) into \(book.mention).")
    context.hint("`shelfie undo` takes it back.")
    context.printJSON(["merged": books.map(\.id), "book": book])
  }
}
