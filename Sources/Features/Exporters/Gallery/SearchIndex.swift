import Books
import JSON
import Platform

/// Every book of a gallery, for site.js. The files are scripts, since a page on `file://` may load nothing else.
package struct SearchIndex {
  package static let pathStart: String = "assets/shelfie-books-"
  private static let partBytes: Int = 400_000

  package private(set) var parts: Int = 0
  private var bytes: [UInt8] = []
  private var books: [Int] = []

  package init() {}

  /// `shelves` are the first pages of the lists that hold the book. Returns a file once one is full.
  package mutating func add(_ shown: ShownBook, shelves: [String], in gallery: Gallery) -> Gallery.File? {
    let book = shown.book
    let row = Gallery.Row(shown)
    let cover = gallery.covers[book.id]
    books.append(book.id)
    var words = book.tags + book.knownGenres + book.series.map(\.name) + book.lists.map(\.name)
    words +=
      book.editions.compactMap { $0.isbn?.description }
      + book.contributors.map(\.name).filter { row.byline?.contains($0) != true }
    if row.title != book.displayTitle { words.append(book.displayTitle) }
    // The order is that of `FIELDS` in site.js.
    bytes.json("[", string: gallery.address(ofBook: book.id))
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
  package mutating func finish() -> Gallery.File? {
    guard !bytes.isEmpty else { return nil }
    let script = Array("shelfieBooks[\(parts)] = [\n".utf8) + bytes + "];\n".utf8
    parts += 1
    let file = Gallery.File(path: "\(Self.pathStart)\(parts).js", bytes: script, books: books)
    bytes = []
    books = []
    return file
  }
}
