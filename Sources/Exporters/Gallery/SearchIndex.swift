import Books
import JSON
import Platform

/// Every book of a gallery, for site.js. The files are scripts, since a page on `file://` may load nothing else.
package struct SearchIndex {
  private static let partBytes: Int = 400_000

  package private(set) var parts: Int = 0
  private var bytes: [UInt8] = []

  package init() {}

  /// `shelves` are the first pages of the lists that hold the book. Returns a file once one is full.
  package mutating func add(_ book: Book, cover: Gallery.Image?, shelves: [String]) -> (bytes: [UInt8], path: String)? {
    let row = Gallery.Row(book)
    var words = book.tags + book.genres + book.series.map(\.name) + book.lists.map(\.name)
    words +=
      book.editions.compactMap { $0.isbn?.description }
      + book.contributors.map(\.name).filter { row.byline?.contains($0) != true }
    if row.title != book.displayTitle { words.append(book.displayTitle) }
    // The order is that of `FIELDS` in site.js.
    bytes.json("[", literal: book.id)
    let texts = [
      row.title, row.byline, cover?.path, TitleKey.sortKey(row.title, language: book.editions.first?.language),
      book.authors.first.map { PersonName.sortKey($0).shortened(to: 100) }, book.status?.rawValue,
      words.joined(separator: " ").shortened(to: 5000),
    ]
    for text in texts { bytes.json(",", string: text) }
    bytes.json(",", literal: book.rating)
    bytes.json(",", literal: book.year)
    for date in [book.lastRead, book.added] { bytes.json(",", literal: date?.packed) }
    bytes.json(",", literal: book.favorite)
    bytes.json(",", strings: shelves)
    bytes.put("],\n")
    return bytes.count >= Self.partBytes ? finish() : nil
  }

  /// The file of the books that are in none yet.
  package mutating func finish() -> (bytes: [UInt8], path: String)? {
    guard !bytes.isEmpty else { return nil }
    defer { bytes = [] }
    parts += 1
    return (Array("shelfieBooks[\(parts - 1)] = [\n".utf8) + bytes + "];\n".utf8, "assets/shelfie-books-\(parts).js")
  }
}
