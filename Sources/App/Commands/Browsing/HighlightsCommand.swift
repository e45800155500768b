import Arguments
import Books
import JSON
import Pipeline

/// `shelfie highlights` prints the passages that the reader has marked, book by book.
enum HighlightsCommand: Command {
  static let book = Operand.zeroOrMore(.book, "Only this book's; the words of a title need no quotes")

  static let usage: Usage = Usage(
    "highlights", "Show the passages that you marked on an e-reader",
    details: """
      Each has a number, which `year --quote` takes. The numbers run through the whole catalog, and so move when
      highlights are imported. With --search, a book whose highlights have the words shows only those.
      """,
    parameters: [book],
    groups: [Filters.group],
    examples: ["shelfie highlights piranesi", "shelfie highlights --read-in 2026 --search tide"],
    synonyms: ["quotes", "clippings"])

  private static let widestPage: Int = 100

  static let onlyShows: Bool = true

  static func run(_ context: Context) throws {
    let library = try context.library()
    var filter = context.filter
    if !context[book].isEmpty {
      filter.among = [try library.book(named: context[book].joined(separator: " ")).id]
    }

    var entries: [JSONObject] = []
    var count = 0
    try Browser(library).forEachBookWithHighlights(matching: filter) { book, highlights in
      if context.wantsJSON {
        entries += highlights.map { json(of: $0, in: book) }
      } else {
        show(highlights, of: book, isFirst: count == 0, in: context)
      }
      count += highlights.count
    }

    context.printJSON(["highlights": entries])
    if count == 0 {
      context.print("No highlights found. `shelfie import` takes them from a Kindle, a Kobo or Readwise.")
    }
  }

  private static func show(_ highlights: [NumberedHighlight], of book: Book, isFirst: Bool, in context: Context) {
    if !isFirst {
      context.print()
    }
    context.print(book.mention)

    let width = context.output.terminal.width.map { min($0, widestPage) }
    for numbered in highlights {
      for line in numbered.highlight.lines(number: numbered.number, width: width) {
        context.print(line)
      }
    }
  }

  private static func json(of numbered: NumberedHighlight, in book: Book) -> JSONObject {
    let highlight = numbered.highlight
    return [
      "number": numbered.number,
      "book": book.id,
      "title": book.displayTitle,
      "text": highlight.text,
      "note": highlight.note,
      "location": highlight.location,
      "date": highlight.date?.description,
    ]
  }
}
