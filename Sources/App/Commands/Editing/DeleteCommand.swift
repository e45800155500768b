import Arguments
import Books
import Pipeline

/// `shelfie delete` hides books until they are restored.
enum DeleteCommand: Command {
  static let books = Operand.oneOrMore(.book, "The books to delete, or - for ids on standard input")

  static let usage: Usage = Usage(
    "delete", "Delete books",
    details: """
      A deleted book stays deleted, whichever source brings it again, until `restore` brings it back. Deleting several
      asks first.
      """,
    parameters: [books, Context.yes],
    examples: ["shelfie delete emma", "shelfie delete 12 13 14 --yes"],
    synonyms: ["rm", "remove"])

  static func run(_ context: Context) throws {
    guard let (library, names) = try context.library(withBooks: context[books]) else { return }
    let books = try library.books(named: names)
    if books.count > 1 {
      try context.confirm("Delete these \(books.count.counting("book"))?", about: BookTable(books).table)
    }

    try BookDeleter(library).delete(books)
    if books.count == 1 {
      context.print("Deleted \(books[0].mention). `shelfie restore \(books[0].id)` brings it back.")
    } else {
      context.print("Deleted \(books.count.counting("book")). `shelfie undo` brings them back.")
    }
    context.printJSON(["deleted": books])
  }
}
