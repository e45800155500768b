import Arguments
import Books
import Pipeline

/// `shelfie add` adds one book from its options.
enum AddCommand: Command {
  static let force = Option.flag("force", "Add it even if it seems to be there already, and keep the two apart")
    .reaching(.section)

  static let usage: Usage = Usage(
    "add", "Add a book by hand",
    details: """
      Give a title and an author, or just an ISBN, from which `shelfie enrich` completes the book. A book that is \
      already there, by its ISBN or by its title and author, is named and not added again.
      """,
    parameters: [force],
    groups: [BookOptions.group],
    exclusive: BookOptions.exclusive,
    examples: [
      "shelfie add --title Emma --author 'Jane Austen' --status to-read --acquired today",
      "shelfie add --title Kim --author 'Rudyard Kipling' --id B-17 --genre Adventure --rating 4.25",
      "shelfie add --isbn 9780141439518",
    ])

  static func run(_ context: Context) throws {
    if context[BookOptions.isbn] == nil {
      guard context[BookOptions.title] != nil else { throw CommandError.usage("missing --title TITLE, or --isbn ISBN") }
      guard !context[BookOptions.author].isEmpty else {
        throw CommandError.usage("missing --author NAME, or --isbn ISBN")
      }
    }

    let revision = try BookOptions.revision(in: context)
    let library = try context.library(creating: true)
    let book = try BookAdder(library).add(revision, force: context[force])

    context.print("Added \(book.mention).")
    if book.title == nil { context.hint("`shelfie enrich` looks up the rest.") }
    context.printJSON(value: book)
  }
}
