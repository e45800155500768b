import Arguments
import Books
import Pipeline

enum AddCommand: Command {
  static let title = Option.required("title", .line("TITLE"), Fields.title.declaration.help)
  static let author = Option.oneOrMore("author", .line("NAME"), Fields.author.declaration.help)
  static let force = Option.flag("force", "Add it even if it seems to be there already, and keep the two apart")

  static let usage: Usage = Usage(
    "add", "Add a book by hand",
    details: "A book that is already there, by its ISBN or by its title and author, is named and not added again.",
    parameters: [title, author, force], groups: [Fields.group], exclusive: Fields.exclusive,
    examples: [
      "shelfie add --title Emma --author 'Jane Austen' --status to-read --acquired today",
      "shelfie add --title Kim --author 'Rudyard Kipling' --id B-17 --genre Adventure --rating 4.25",
    ])

  static func run(_ context: Context) throws {
    let revision = try Fields.revision(in: context)
    let book = try context.library(creating: true).add(revision, force: context[force])
    context.print("Added \(book.mention).")
    context.printJSON(value: book)
  }
}
