import Books
import JSON
import Platform

/// Every book of a gallery, for site.js. The files are scripts, since a page on `file://` may load nothing else.
///
/// Each file is a part of the index, with one array for each book: `shelfieBooks[0] = [["k3x9qa7b2m","Emma",…],…];`
package struct SearchIndex {
  package static let pathStart: String = "assets/shelfie-books-"
  /// A part ends with the book that brings it to this size.
  private static let partBytes: Int = 400_000
  private static let longestAuthorKey: Int = 100
  private static let longestSearchText: Int = 5000

  /// How many parts are finished.
  package private(set) var parts: Int = 0
  /// The arrays of the part that is being filled, and the ids of their books.
  private var bytes: [UInt8] = []
  private var books: [Int] = []

  package init() {}

  /// `shelves` are the first pages of the lists that hold the book. Returns a file once one is full.
  package mutating func add(_ shown: ShownBook, shelves: [String], in gallery: Gallery) -> Gallery.File? {
    let book = shown.book
    let row = Gallery.Row(shown)
    let titleKey = TitleKey.sortKey(row.title, language: book.editions.first?.language)
    let authorKey = book.authors.first.map { PersonName.sortKey($0).shortened(to: Self.longestAuthorKey) }
    books.append(book.id)

    // The order is that of `FIELDS` in site.js.
    bytes.json("[", string: gallery.address(ofBook: book.id))
    bytes.json(",", string: row.title)
    bytes.json(",", string: row.byline)
    bytes.json(",", string: gallery.covers[book.id]?.path)
    bytes.json(",", string: titleKey)
    bytes.json(",", string: authorKey)
    bytes.json(",", string: book.status?.rawValue)
    bytes.json(",", string: Self.searchText(of: book, beyond: row))
    bytes.json(",", literal: book.rating)
    bytes.json(",", literal: book.year)
    bytes.json(",", literal: book.lastRead?.packed)
    bytes.json(",", literal: book.added?.packed)
    bytes.json(",", literal: book.favorite)
    bytes.json(",", strings: shelves)
    bytes.put("],\n")

    guard bytes.count >= Self.partBytes else { return nil }
    return finish()
  }

  /// Ends the present part, and returns its file. Nil if it has no books.
  package mutating func finish() -> Gallery.File? {
    guard !bytes.isEmpty else { return nil }

    // The script counts the parts from 0, and the files' names count them from 1.
    let script = Array("shelfieBooks[\(parts)] = [\n".utf8) + bytes + "];\n".utf8
    parts += 1
    let file = Gallery.File(path: "\(Self.pathStart)\(parts).js", bytes: script, books: books)
    bytes = []
    books = []
    return file
  }

  /// The words by which the book can be found, other than the title and the byline that its row shows.
  private static func searchText(of book: Book, beyond row: Gallery.Row) -> String {
    var words = book.tags + book.knownGenres
    words += book.series.map(\.name)
    words += book.lists.map(\.name)
    words += book.editions.compactMap { $0.isbn?.description }
    for person in book.contributors {
      if row.byline?.includes(text: person.name) == true { continue }
      words.append(person.name)
    }
    if row.title != book.displayTitle {
      words.append(book.displayTitle)
    }
    return words.joined(separator: " ").shortened(to: longestSearchText)
  }
}
