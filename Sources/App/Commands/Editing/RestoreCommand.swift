import Arguments
import Books
import JSON
import Pipeline

/// `shelfie restore` brings deleted books back, or lists them.
enum RestoreCommand: Command {
  static let books = Operand.zeroOrMore(.book, "The deleted books to bring back; with none, they are listed")

  static let usage: Usage = Usage(
    "restore", "List deleted books, or bring them back",
    details: "A book comes back with its id and all your edits. One that had left its source comes back for good.",
    parameters: [books],
    examples: ["shelfie restore", "shelfie restore 12"])

  static func run(_ context: Context) throws {
    guard !context[books].isEmpty else {
      try listDeleted(context)
      return
    }
    let restored = try BookDeleter(context.library()).restore(context[books])
    for book in restored {
      context.print("Restored \(book.mention).")
    }
    context.printJSON(["restored": restored])
  }

  /// Also what `list --deleted` does.
  static func listDeleted(_ context: Context) throws {
    let deleted = try BookDeleter(context.library()).deletedBooks()
    let objects = deleted.map { book -> JSONObject in
      ["id": book.id, "title": book.title, "authors": book.authors, "left_source": book.hasLeft]
    }
    context.printJSON(["deleted": objects])
    guard !deleted.isEmpty else {
      context.print("No book is deleted.")
      return
    }

    var table = Table([
      .init("ID", alignRight: true),
      .init("Title", shrinksTo: 26),
      .init("Author", shrinksTo: 14, dropOrder: 1),
      .init("Why", dropOrder: 2),
    ])
    for book in deleted {
      let reason = book.hasLeft ? "left its source" : "deleted"
      table.add([Text(String(book.id), .dim), Text(book.title), Text(book.authors), Text(reason, .dim)])
    }
    context.print(table)
    context.hint("`shelfie restore ID` brings one back.")
  }
}
