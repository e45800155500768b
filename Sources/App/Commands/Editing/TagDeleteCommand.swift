import Arguments
import Books
import Pipeline

enum TagDeleteCommand: Command {
  static let withBooks = Option.flag("with-books", "Delete its books too, after showing them and asking")
  static let all = Option.flag("all", "With --with-books, spare no book")

  static let usage: Usage = Usage(
    "delete", "Take a tag from every book",
    details: """
      Later imports do not bring the tag back. --with-books spares the books that have another tag, that you have
      edited or that you added by hand. The books of a private tag stay private.
      """,
    parameters: [TagCommand.name, withBooks, all, Context.yes],
    examples: ["shelfie tag delete owned", "shelfie tag delete giveaways --with-books"])

  static func run(_ context: Context) throws {
    guard !context[withBooks] else { return try deleteWithBooks(context) }
    guard !context[all] else { throw CommandError.usage("--all needs --with-books") }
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
    let library = try context.library()
    let plan = try Tags(library).planRemoval(ofTag: context[TagCommand.name], sparing: !context[all])
    var table = BookTable(plan.doomed).table
    for (spared, reason) in [(plan.withOtherTags, "other tags"), (plan.withOwnWork, "your own edits")]
    where !spared.isEmpty {
      table.add(heading: "Sparing \(spared.count.counting("book")) with \(reason); --all spares none.")
    }
    if plan.doomed.isEmpty {
      context.print(table)
    } else {
      try context.confirm("Delete the tag \(plan.tag, .bold) and \(plan.doomed.count.counting("book"))?", about: table)
    }
    let done = try Tags(library).carryOut(plan, sparing: !context[all])
    context.print(
      "Deleted the tag \(done.tag, .bold) and \(done.doomed.count.counting("book")). `shelfie undo` takes that back.")
    context.printJSON([
      "tag": done.tag, "deleted": done.doomed.map(\.id), "kept": done.withOtherTags.count + done.withOwnWork.count,
    ])
  }
}
