import Arguments
import Books
import Pipeline

/// `shelfie show` prints one book's cover and details.
enum ShowCommand: Command {
  static let book = Operand.oneOrMore(.book, "The book; the words of a title need no quotes")
  static let picture = Option.optional(
    "picture", ValueType<PictureProtocol>.choice("WAY"), "How to draw the cover, where the terminal is not recognized")

  static let usage: Usage = Usage(
    "show", "Show all about one book",
    details: "In a terminal that can draw pictures, the cover comes first.",
    parameters: [book, Rating.emoji, picture],
    examples: ["shelfie show wizard of earthsea", "shelfie show 12 --emoji"])

  private static let widestPage: Int = 100

  static let onlyShows: Bool = true

  static func run(_ context: Context) throws {
    let library = try context.library()
    let book = try library.book(named: context[book].joined(separator: " "))
    context.printJSON(value: book)
    guard context.showsText else { return }

    let terminal = context.output.terminal
    let pictureProtocol = context[picture] ?? PictureProtocol(detectingOn: terminal)
    let drawing = try pictureProtocol.drawing(of: book, columns: terminal.width ?? Terminal.defaultWidth)
    context.output.append(drawing.utf8)

    let otherTexts = try Browser(library).otherTexts(of: book)
    let width = terminal.width.map { min($0, widestPage) }
    let firstNumber = try Browser(library).firstHighlightNumbers()[book.id] ?? 1
    let details = BookDetails(
      book: book, otherTexts: otherTexts, firstHighlightNumber: firstNumber, emoji: context[Rating.emoji], width: width)
    for line in details.lines {
      context.print(line)
    }
  }
}
