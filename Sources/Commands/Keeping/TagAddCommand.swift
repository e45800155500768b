import Arguments
import Books
import Pipeline

enum TagAddCommand: Command {
  static let books = Operand.zeroOrMore(.book, "Books to give the tag")

  static let usage: Usage = Usage(
    "add", "Add a tag, or give it to books", parameters: [TagCommand.name, books],
    examples: ["shelfie tag add book-club", "shelfie tag add book-club emma 12"])

  static func run(_ context: Context) throws {
    let name = context[TagCommand.name]
    guard !context[books].isEmpty else { return try declare(name, context) }
    let (tag, tagged, isNew) = try context.library().tag(context[books], with: name)
    for book in tagged { context.print("Gave \(book.mention) the tag \(tag, .bold).") }
    if tagged.isEmpty { context.print("Each of those books already has the tag \(tag, .bold).") }
    context.printJSON(["tag": tag, "added": isNew, "tagged": tagged.map(\.id)])
  }

  private static func declare(_ name: String, _ context: Context) throws {
    let (tag, isNew) = try context.library(creating: true).declare(.tag, name)
    context.print(
      isNew
        ? "Added the tag \(tag, .bold). Give it to books with `shelfie tag add TAG BOOK...`."
        : "The tag \(tag, .bold) is already there.")
    context.printJSON(["tag": tag, "added": isNew, "tagged": [Int]()])
  }
}
