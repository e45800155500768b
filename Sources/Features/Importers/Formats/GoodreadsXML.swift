import Books

/// Saved replies of the Goodreads API, and shelf feeds.
///
/// Entries are picked by their whole path, so the similar books and strangers' reviews inside a book are never taken.
struct GoodreadsXML {
  private typealias Parts = [(Column, String)]

  private enum Entry: String {
    case review = "goodreads-xml"
    case feedItem = "goodreads-rss"
    case searchResult = "goodreads-search"
    case book = "goodreads-books"
  }

  private static let entries: [String: Entry] = [
    "GoodreadsResponse/reviews/review": .review, "GoodreadsResponse/review": .review,
    "GoodreadsResponse/search/results/work": .searchResult, "GoodreadsResponse/book": .book,
    "GoodreadsResponse/books/book": .book, "GoodreadsResponse/author/books/book": .book,
    "rss/channel/item": .feedItem,
  ]
  private static let feedTitle: String = "rss/channel/title"
  private static let errors: Set<String> = ["error", "GoodreadsResponse/error"]

  private static let bookParts: Parts = [
    (.ownID, "id"), (.title, "title"), (.year, "work/original_publication_year"), (.isbn13, "isbn13"), (.isbn, "isbn"),
    (.publisher, "publisher"), (.editionYear, "publication_year"), (.pages, "num_pages"), (.language, "language_code"),
    (.format, "format"), (.goodreadsID, "id"), (.goodreadsWorkID, "work/id"), (.asin, "asin"), (.asin, "kindle_asin"),
    (.averageRating, "average_rating"), (.description, "description"), (.kept, "edition_information"),
  ]
  private static let reviewParts: Parts = [
    (.rating, "rating"), (.review, "body"), (.isSpoiler, "spoiler_flag"), (.finished, "read_at"),
    (.started, "started_at"),
    (.plain(.added), "date_added"),
    (.modified, "date_updated"), (.plain(.readCount), "read_count"), (.kept, "recommended_for"),
    (.kept, "recommended_by"),
    (.kept, "owned"),
  ]
  private static let workParts: Parts = [
    (.year, "original_publication_year"), (.goodreadsWorkID, "id"), (.averageRating, "average_rating"),
  ]
  private static let feedParts: Parts = [
    (.ownID, "book_id"), (.title, "title"), (.author, "author_name"), (.year, "book_published"), (.isbn13, "isbn13"),
    (.isbn, "isbn"), (.pages, "book/num_pages"), (.goodreadsID, "book_id"), (.shelves, "user_shelves"),
    (.rating, "user_rating"), (.averageRating, "average_rating"), (.review, "user_review"),
    (.description, "book_description"), (.finished, "user_read_at"),
    // "Added" is when the book last changed shelves; "created" is when the reader first saved it.
    (.plain(.added), "user_date_created"), (.modified, "user_date_added"),
  ]

  private var builder: RecordBuilder = RecordBuilder()

  static func read(_ text: TextStream, into collector: Collector) throws {
    var feedShelf: String?
    var emptyKind = Entry.review
    try XMLStream.read(text) { path in
      guard path.has("/") || errors.contains(path) || path == "GoodreadsResponse" || path == "rss" else {
        throw Refusal("this XML is not from Goodreads: its root is \(path.cited), not GoodreadsResponse or rss")
      }
      if path == "rss" { emptyKind = .feedItem }
      return entries[path] != nil || path == feedTitle || errors.contains(path)
    } _: { element, path in
      if errors.contains(path) { throw Refusal("this is an error message from Goodreads: \(element.text.cited)") }
      guard let entry = entries[path] else { return feedShelf = element.text.cut(at: "bookshelf: ")?.after }
      guard entry != .feedItem || element["book_id"] != nil || collector.hasDetected else {
        throw Refusal("this feed is not a Goodreads shelf: its items have no book_id", at: .line(element.line))
      }
      try collector.detect(Detection(format: Format.xml.name, source: entry.rawValue))
      var reader = GoodreadsXML()
      reader.add(element, as: entry, feedShelf: feedShelf)
      try collector.add(&reader.builder, at: .line(element.line), text: element.markup)
    }
    guard !collector.hasDetected else { return }
    try collector.detect(Detection(format: Format.xml.name, source: emptyKind.rawValue))
    try collector.warn("this Goodreads file holds no books")
  }

  private mutating func add(_ element: XMLElement, as entry: Entry, feedShelf: String?) {
    switch entry {
    case .book: add(book: element)
    case .searchResult:
      if let book = element["best_book"] { add(book: book) }
      add(Self.workParts, of: element)
    case .review:
      if let book = element["book"] { add(book: book) }
      add(shelves: element["shelves"])
      add(Self.reviewParts, of: element)
      builder.record.stated.add(.extras)
    case .feedItem: add(feedItem: element, shelf: feedShelf)
    }
  }

  private mutating func add(_ parts: Parts, of element: XMLElement) {
    for (column, path) in parts {
      // Publishers' blurbs are often escaped twice.
      builder.add(column, column == .description ? element.text(path).map(HTML.text) : element.text(path), from: path)
    }
  }

  private mutating func add(book: XMLElement) {
    add(Self.bookParts, of: book)
    // In lists, `published` is the edition's year, or the work's when the edition has none.
    if builder.record.edition.year == nil { builder.add(.editionYear, book.text("published"), from: "published") }
    for author in book.all("authors/author") + book.all("author") {
      let name = builder.line(author.text("name") ?? "")
      builder.add(person: Contributor(name: name, role: author.text("role").flatMap(Names.role)))
      builder.record.stated.add(.contributors)
    }
    for place in builder.record.series.isEmpty ? book.all("series_works/series_work") : [] {
      guard let name = place.text("series/title").map(builder.line), !name.isEmpty else { continue }
      let number = place.text("user_position").flatMap { $0.isEmpty ? nil : $0 }
      builder.record.series.append(SeriesPlace(name: name, number: number))
    }
    for shelf in book.all("popular_shelves/shelf") {
      builder.add(.subjects, shelf.attribute("name"), from: "popular_shelves", isOneItem: true)
    }
    add(coverAmong: ["large_image_url", "image_url"], of: book)
  }

  private mutating func add(shelves: XMLElement?) {
    guard let shelves else { return }
    builder.record.stated.formUnion(Column.shelves.fields)
    for shelf in shelves.children.filter(\.isExclusive) + shelves.children.filter({ !$0.isExclusive }) {
      builder.add(shelf.isExclusive ? .status : .shelves, shelf.attribute("name"), from: "shelf", isOneItem: true)
    }
  }

  /// An item lists every shelf but "read", so that one shows only in the feed's title or by the others' absence.
  private mutating func add(feedItem item: XMLElement, shelf: String?) {
    add(Self.feedParts, of: item)
    add(coverAmong: ["book_large_image_url", "book_medium_image_url", "book_image_url"], of: item)
    let record = builder.record
    builder.record.added = record.added ?? record.modified
    guard record.status == nil else { return }
    let seemsRead = record.tags.isEmpty || record.rating != nil || !record.readings.isEmpty
    builder.record.status = shelf.flatMap { Shelf($0).status } ?? (seemsRead ? .read : nil)
  }

  private mutating func add(coverAmong paths: [String], of element: XMLElement) {
    let url = paths.lazy.compactMap(element.text).first { $0.hasPrefix("http") && !$0.includes("/nophoto/") }
    builder.add(.cover, url, from: "image_url")
  }
}

extension XMLElement {
  fileprivate var isExclusive: Bool { attribute("exclusive") == "true" }
}
