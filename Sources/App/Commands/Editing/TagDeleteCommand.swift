import Arguments
import Books
import Pipeline

/// `shelfie tag delete` takes a tag from every book, and can delete the books too.
enum TagDeleteCommand: Command {
  static let withBooks = Option.flag("with-books", "Delete its books too, after showing them and asking").reaching(
    .nowhere)
  static let all = Option.flag("all", "With --with-books, spare no book").reaching(.nowhere)

  static let usage: Usage = Usage(
    "delete", "Take a tag from every book",
    details: """
      Later imports do not bring the tag back. --with-books spares the books that have another tag, that you have
      edited or that you added by hand. The books of a private tag stay private.
      """,
    parameters: [TagCommand.name, withBooks, all, Context.yes],
    examples: ["shelfie tag delete owned", "shelfie tag delete giveaways --with-books"])

  static func run(_ context: Context) throws {
    if context[withBooks] {
      try deleteWithBooks(context)
    } else if context[all] {
      throw CommandError.usage("--all needs --with-books")
    } else {
      try deleteTagAlone(context)
    }
  }

  private static func deleteTagAlone(_ context: Context) throws {
    let library = try context.library()
    let tag = try Labels(library).discard(.tag, context[TagCommand.name])
    context.print("Deleted the tag \(tag.name, .bold) from \(tag.books.counting("book")).")
    if tag.books > 0, try Tags(library).rules().isPrivate(tag.name) {
      context.note(
        "Its books stay private, until `shelfie tag public` names it or `shelfie edit --no-private` names them.")
    }
    context.printJSON(["tag": tag.name, "deleted": [Int](), "kept": tag.books])
  }

  private static func deleteWithBooks(_ context: Context) throws {
    let tags = Tags(try context.library())
    let plan = try tags.planRemoval(ofTag: context[TagCommand.name], keepingBooksInUse: !context[all])
    let preview = table(of: plan)
    if plan.booksToDelete.isEmpty {
      context.print(preview)
    } else {
      let books = plan.booksToDelete.count.counting("book")
      try context.confirm("Delete the tag \(plan.tag, .bold) and \(books)?", about: preview)
    }

    let removal = try tags.applyRemoval(plan, keepingBooksInUse: !context[all])
    let deleted = removal.booksToDelete.map(\.id)
    let kept = removal.withOtherTags.count + removal.withOwnWork.count
    context.print(
      "Deleted the tag \(removal.tag, .bold) and \(deleted.count.counting("book")). `shelfie undo` takes that back.")
    context.printJSON(["tag": removal.tag, "deleted": deleted, "kept": kept])
  }

  /// The books that would be deleted, and then how many would be kept for each reason.
  private static func table(of plan: TagRemoval) -> Table {
    var table = BookTable(plan.booksToDelete).table
    func addKept(_ books: [Book], reason: String) {
      guard !books.isEmpty else { return }
      table.add(heading: "Sparing \(books.count.counting("book")) with \(reason); --all spares none.")
    }
    addKept(plan.withOtherTags, reason: "other tags")
    addKept(plan.withOwnWork, reason: "your own edits")
    return table
  }
}
