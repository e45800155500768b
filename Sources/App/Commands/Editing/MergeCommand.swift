import Arguments
import Books
import Pipeline

/// `shelfie merge` joins books that the user names.
enum MergeCommand: Command {
  static let books = Operand.oneOrMore(.book, "The books that are the same work")

  static let usage: Usage = Usage(
    "merge", "Make several books one",
    details: """
      The book keeps every edition, tag, reading and review, and the lowest id; the other ids lead to it. The merge
      lasts through every later import, dedupe and rebuild, until `split` or `undo`. With one book that dedupe has
      merged, it confirms that merge.
      """,
    parameters: [books],
    examples: ["shelfie merge 12 40"])

  static func run(_ context: Context) throws {
    let library = try context.library()
    let books = try library.books(named: context[books].map(BookName.words))
    var book = books[0]
    if context[Self.books].count > 1 {
      book = try Merger(library).merge(books)
      context.print("Merged \(books.count.counting("book")) into \(book.mention).")
    } else {
      guard book.sources.count > 1 else { throw CommandError.usage("name at least two books to merge") }
      try Merger(library).confirm(book)
      context.print("Confirmed that \(book.mention) is one book.")
    }
    context.hint("`shelfie undo` takes it back.")
    context.printJSON(["merged": books.map(\.id), "book": book])
  }
}
