import Arguments
import Books
import Pipeline

enum ShowCommand: Command {
  static let book = Operand.oneOrMore(.book, "The book; the words of a title need no quotes")
  static let picture = Option.optional(
    "picture", ValueType<PictureProtocol>.choice("WAY"), "How to draw the cover, where the terminal is not recognized")

  static let usage: Usage = Usage(
    "show", "Show all about one book", details: "In a terminal that can draw pictures, the cover comes first.",
    parameters: [book, Rating.emoji, picture],
    examples: ["shelfie show wizard of earthsea", "shelfie show 12 --emoji"])

  static func run(_ context: Context) throws {
    let library = try context.library()
    let book = try library.book(named: context[book].joined(separator: " "))
    context.printJSON(value: book)
    guard context.showsText else { return }
    let terminal = context.output.terminal
    let way = context[picture] ?? PictureProtocol(detectingOn: terminal)
    context.output.append(try way.drawing(of: book, columns: terminal.width ?? 80).utf8)
    let page = BookDetails(
      book: book, otherTexts: try Browser(library).otherTexts(of: book), emoji: context[Rating.emoji],
      width: terminal.width.map { min($0, 100) })
    for line in page.lines { context.print(line) }
  }
}
