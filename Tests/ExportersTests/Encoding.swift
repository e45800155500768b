import Books
import Exporters

extension BookEncoder {
  /// The whole file for these books.
  func bytes(of books: [Book], for audience: Audience = .reader()) -> [UInt8] {
    var encoder = self
    var output: [UInt8] = []
    encoder.start(&output)
    for book in books.shown(to: audience) {
      encoder.add(book, to: &output)
    }
    encoder.finish(&output)
    return output
  }

  func text(of books: [Book], for audience: Audience = .reader()) -> String {
    String(decoding: bytes(of: books, for: audience), as: UTF8.self)
  }
}

extension [Book] {
  func shown(to audience: Audience = .others()) -> [ShownBook] { compactMap { audience.show($0) } }
}

extension Book {
  /// A book with a value in most fields, several of which some format has to escape or cannot hold.
  static var odyssey: Book {
    var book = Book(id: 7, title: "The Odyssey")
    book.contributors = [Contributor(name: "Homer"), Contributor(name: "Samuel Butler", role: "translator")]
    book.year = -700
    book.series = [SeriesPlace(name: "Epic Cycle", number: "2")]
    book.status = .read
    book.rating = Rating("4.5")
    book.review = "Long <voyage>.\n- Worth it."
    book.notes = "Lent to a neighbour"
    book.favorite = true
    book.added = PartialDate("2019-02")
    book.readCount = 2
    book.readings = [
      Reading(finished: PartialDate("2001")),
      Reading(started: PartialDate("2019-02-01"), finished: PartialDate("2019-03-04")),
    ]
    book.tags = ["book club", "greek"]
    book.lists = [ListPlace(name: "reading", position: 3)]
    book.editions = [
      Edition(isbn: ISBN("9780140268867"), publisher: "Penguin", year: 1999, pages: 541),
      Edition(publisher: "A|B", language: "de"),
    ]
    book.identifiers = [Identifier(.goodreads, "1381")]
    book.sources = [RecordKey(source: "goodreads-csv", id: "1381")]
    return book
  }
}
