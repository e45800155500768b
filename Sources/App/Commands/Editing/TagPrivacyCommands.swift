import Arguments
import Books
import Pipeline

/// `shelfie tag private` keeps a tag's books out of outputs for others.
enum TagPrivateCommand: Command {
  static let usage: Usage = Usage(
    "private", "Keep a tag's books out of every output for others",
    details: """
      It holds for the books that later imports bring, and through renames and sync. A tag named private is so from the
      start.
      """,
    parameters: [TagCommand.name],
    examples: ["shelfie tag private diary"])

  static func run(_ context: Context) throws {
    let marking = try Tags(context.library(creating: true)).mark(context[TagCommand.name], asPrivate: true)
    let tag = marking.tag
    context.print(marking.sentence(state: "private"))
    if tag.books == 0 { context.warn("no book has the tag '\(tag.name)' yet") }
    context.printJSON(["tag": tag.name, "private": true, "books": tag.books])
  }
}

/// `shelfie tag public` reverses `shelfie tag private`.
enum TagPublicCommand: Command {
  static let usage: Usage = Usage(
    "public", "Make a private tag an ordinary one",
    details: "A book that is private for another reason stays so.",
    parameters: [TagCommand.name],
    examples: ["shelfie tag public diary"])

  static func run(_ context: Context) throws {
    let marking = try Tags(context.library(creating: true)).mark(context[TagCommand.name], asPrivate: false)
    let tag = marking.tag
    context.print(marking.sentence(state: "public"))
    if marking.privateBooks > 0 {
      let books = marking.privateBooks.counting("book")
      context.note("Still private for another reason: \(books). `shelfie list --private` shows them.")
    }
    context.printJSON(["tag": tag.name, "private": false, "books": tag.books])
  }
}

extension TagMarking {
  /// Such as "The tag diary is now private (3 books)."
  fileprivate func sentence(state: String) -> Text {
    let adverb = isChange ? "now" : "already"
    return "The tag \(tag.name, .bold) is \(adverb) \(state) (\(tag.books.counting("book")))."
  }
}
