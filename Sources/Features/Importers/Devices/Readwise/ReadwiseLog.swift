import Books

/// Readwise's CSV, which has a row for each highlight.
///
/// Articles are mixed in with the books, and no column says which is which. A book has an ASIN, or a highlight at a
/// location or on a page.
final class ReadwiseLog: DeviceLog {
  static let dialect: Dialect = Dialect(
    log: .readwise, knownBy: ["Highlight, Book Title, Book Author, Location Type"],
    [(.title, "Book Title"), (.authors, "Book Author")])
  static let headings: [String] = [
    "Highlight", "Book Title", "Book Author", "Amazon Book ID", "Note", "Location Type", "Location", "Highlighted at",
  ]

  private var shelf: DeviceShelf<[String]> = DeviceShelf()
  /// The indexes of those that are books.
  private var books: Set<Int> = []

  func add(_ cells: [String], at place: Place, collector: Collector) throws {
    let text = cells[0]
    let title = cells[1]
    let author = cells[2]
    let asin = cells[3]
    let note = cells[4]
    let locationType = cells[5].lowercased()
    let number = cells[6]
    let time = cells[7]

    guard !title.isEmpty else {
      shelf.passOver("highlight with no title")
      return
    }

    let index = try shelf.index(of: [title, author]) {
      var book = DeviceBook(title: title, at: place)
      book.builder.add(.authors, author.replacing("(Goodreads Author)", with: ""), from: "Book Author")
      return book
    }
    if !asin.isEmpty, shelf.books[index].builder.record.identifiers.isEmpty {
      shelf.books[index].builder.add(.asin, asin, from: "Amazon Book ID")
    }

    let location = Self.location(number, ofType: locationType)
    if !asin.isEmpty || location != nil {
      books.insert(index)
    }

    guard !text.isEmpty || !note.isEmpty else { return }
    let highlight = Highlight(
      text: text.composed, note: note.isEmpty ? nil : note.composed, location: location,
      date: PartialDate(timeOnDevice: time))
    try shelf.add(highlight, toBookAt: index)
  }

  /// Nil for a number that only counts the highlights.
  private static func location(_ number: String, ofType type: String) -> String? {
    guard number.isDigits else { return nil }
    switch type {
    case "location": return number
    case "page": return "page " + number
    default: return nil
    }
  }

  func send(to collector: Collector) throws {
    try shelf.send(to: collector) { [books] index, _ in books.contains(index) ? nil : "article" }
  }
}
