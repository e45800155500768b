import Arguments
import Books
import Pipeline

enum TagPrivateCommand: Command {
  static let usage: Usage = Usage(
    "private", "Keep a tag's books out of every output for others",
    details: """
      It holds for the books that later imports bring, and through renames and sync. A tag named private is so from the
      start.
      """,
    parameters: [TagCommand.name], examples: ["shelfie tag private diary"])

  static func run(_ context: Context) throws {
    let marking = try Tags(context.library(creating: true)).mark(context[TagCommand.name], asPrivate: true)
    let tag = marking.tag
    context.print(
      "The tag \(tag.name, .bold) is \(marking.isChange ? "now" : "already") private (\(tag.books.counting("book"))).")
    if tag.books == 0 { context.warn("no book has the tag '\(tag.name)' yet") }
    context.printJSON(["tag": tag.name, "private": true, "books": tag.books])
  }
}

enum TagPublicCommand: Command {
  static let usage: Usage = Usage(
    "public", "Make a private tag an ordinary one",
    details: "A book that is private for another reason stays so.", parameters: [TagCommand.name],
    examples: ["shelfie tag public diary"])

  static func run(_ context: Context) throws {
    let marking = try Tags(context.library(creating: true)).mark(context[TagCommand.name], asPrivate: false)
    let tag = marking.tag
    context.print(
      "The tag \(tag.name, .bold) is \(marking.isChange ? "now" : "already") public (\(tag.books.counting("book"))).")
    if marking.privateBooks > 0 {
      context.note(
        "Still private for another reason: \(marking.privateBooks.counting("book")). `shelfie list --private` shows them."
      )
    }
    context.printJSON(["tag": tag.name, "private": false, "books": tag.books])
  }
}
