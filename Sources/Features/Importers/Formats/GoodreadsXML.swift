import Books

/// Reads saved replies of the Goodreads API, and shelf feeds.
///
/// Entries are picked by their whole path, so the similar books and strangers' reviews inside a book are never taken.
struct GoodreadsXML {
  /// Columns, each with the path of the element that feeds it.
  private typealias Parts = [(column: Column, path: String)]

  /// What an entry is. The raw value is the default name of its source.
  private enum EntryKind: String {
    case review = "goodreads-xml"
    case feedItem = "goodreads-rss"
    case searchResult = "goodreads-search"
    case book = "goodreads-books"
  }

  private static let kindsByPath: [String: EntryKind] = [
    "GoodreadsResponse/reviews/review": .review, "GoodreadsResponse/review": .review,
    "GoodreadsResponse/search/results/work": .searchResult, "GoodreadsResponse/book": .book,
    "GoodreadsResponse/books/book": .book, "GoodreadsResponse/author/books/book": .book,
    "rss/channel/item": .feedItem,
  ]
  /// The lists that those entries are in. A reply that has none of them is about something else.
  private static let listPaths: Set<String> = [
    "GoodreadsResponse/reviews", "GoodreadsResponse/search", "GoodreadsResponse/books",
    "GoodreadsResponse/author/books", "rss/channel",
  ]
  private static let feedTitlePath: String = "rss/channel/title"
  private static let errorPaths: Set<String> = ["error", "GoodreadsResponse/error"]

  private static let bookParts: Parts = [
    (.ownID, "id"), (.title, "title"), (.year, "work/original_publication_year"), (.isbn13, "isbn13"), (.isbn, "isbn"),
    (.publisher, "publisher"), (.editionYear, "publication_year"), (.pages, "num_pages"), (.language, "language_code"),
    (.format, "format"), (.goodreadsID, "id"), (.goodreadsWorkID, "work/id"), (.asin, "asin"), (.asin, "kindle_asin"),
    (.averageRating, "average_rating"), (.description, "description"), (.kept, "edition_information"),
  ]
  private static let reviewParts: Parts = [
    (.rating, "rating"), (.review, "body"), (.isSpoiler, "spoiler_flag"), (.finished, "read_at"),
    (.started, "started_at"), (.plain(.added), "date_added"), (.modified, "date_updated"),
    (.plain(.readCount), "read_count"), (.kept, "recommended_for"), (.kept, "recommended_by"), (.kept, "owned"),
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
    // The shelf that a feed's title names, as in "Ann's bookshelf: read".
    var feedShelf: String?
    var kindIfEmpty = EntryKind.review
    var hasList = false

    try XMLStream.read(text) { path in
      if path == "rss" {
        kindIfEmpty = .feedItem
      }
      hasList = hasList || listPaths.contains(path)
      return try isWanted(path)
    } handleElement: { element, path in
      if let kind = kindsByPath[path] {
        try readEntry(element, as: kind, feedShelf: feedShelf, into: collector)
      } else if errorPaths.contains(path) {
        throw Refusal("this is an error message from Goodreads: \(element.text.quotedForMessage)")
      } else {
        feedShelf = element.text.cut(at: "bookshelf: ")?.after
      }
    }

    guard !collector.hasDetected else { return }
    guard hasList else {
      throw Refusal("this reply from Goodreads is no list of reviews or books, no search and no shelf's feed")
    }
    try collector.detect(Detection(format: Format.xml.name, source: kindIfEmpty.rawValue))
    try collector.warn("this Goodreads file holds no books")
  }

  /// Whether the element at a path is an entry, a feed's title or an error. Throws for a root that is not Goodreads'.
  private static func isWanted(_ path: String) throws -> Bool {
    if kindsByPath[path] != nil || path == feedTitlePath || errorPaths.contains(path) { return true }

    let isRoot = !path.has("/")
    if isRoot, path != "GoodreadsResponse", path != "rss" {
      throw Refusal(
        "this XML is not from Goodreads: its root is \(path.quotedForMessage), not GoodreadsResponse or rss")
    }
    return false
  }

  private static func readEntry(
    _ element: XMLElement, as kind: EntryKind, feedShelf: String?, into collector: Collector
  ) throws {
    let isFirstEntry = !collector.hasDetected
    if kind == .feedItem, isFirstEntry, element["book_id"] == nil {
      throw Refusal("this feed is not a Goodreads shelf: its items have no book_id", at: .line(element.line))
    }
    try collector.detect(Detection(format: Format.xml.name, source: kind.rawValue))

    var reader = GoodreadsXML()
    switch kind {
    case .book: reader.add(book: element)
    case .searchResult: reader.add(searchResult: element)
    case .review: reader.add(review: element)
    case .feedItem: reader.add(feedItem: element, shelf: feedShelf)
    }
    try collector.add(&reader.builder, at: .line(element.line), text: element.markup)
  }

  // MARK: Kinds of entries

  private mutating func add(book: XMLElement) {
    add(Self.bookParts, of: book)

    // In lists, `published` is the edition's year, or the work's when the edition has none.
    if builder.record.edition.year == nil {
      builder.add(.editionYear, book.text("published"), from: "published")
    }
    addAuthors(of: book)

    // The title may have named the series already.
    if builder.record.series.isEmpty {
      addSeries(of: book)
    }
    for shelf in book.all("popular_shelves/shelf") {
      builder.add(.subjects, shelf.attribute("name"), from: "popular_shelves", isOneItem: true)
    }
    add(coverAmong: ["large_image_url", "image_url"], of: book)
  }

  private mutating func add(searchResult work: XMLElement) {
    if let book = work["best_book"] {
      add(book: book)
    }
    add(Self.workParts, of: work)
  }

  private mutating func add(review: XMLElement) {
    if let book = review["book"] {
      add(book: book)
    }
    if let shelves = review["shelves"] {
      add(shelves: shelves.children)
    }
    add(Self.reviewParts, of: review)
    builder.record.stated.add(.extras)
  }

  /// An item lists every shelf but "read", so that one shows only in the feed's title or by the others' absence.
  private mutating func add(feedItem item: XMLElement, shelf: String?) {
    add(Self.feedParts, of: item)
    add(coverAmong: ["book_large_image_url", "book_medium_image_url", "book_image_url"], of: item)

    let record = builder.record
    builder.record.added = record.added ?? record.modified
    guard record.status == nil else { return }

    let seemsRead = record.tags.isEmpty || record.rating != nil || !record.readings.isEmpty
    if let shelf, let status = Shelf(shelf).status {
      builder.record.status = status
    } else if seemsRead {
      builder.record.status = .read
    }
  }

  // MARK: Parts of an entry

  private mutating func add(_ parts: Parts, of element: XMLElement) {
    for (column, path) in parts {
      var text = element.text(path)
      if column == .description {
        // Publishers' blurbs are often escaped twice.
        text = text.map(HTML.text)
      }
      builder.add(column, text, from: path)
    }
  }

  private mutating func addAuthors(of book: XMLElement) {
    for author in book.all("authors/author") + book.all("author") {
      let name = builder.cleanLine(author.text("name") ?? "")
      let role = author.text("role").flatMap(Names.role)
      builder.add(person: Contributor(name: name, role: role))
      builder.record.stated.add(.contributors)
    }
  }

  private mutating func addSeries(of book: XMLElement) {
    for place in book.all("series_works/series_work") {
      guard let name = place.text("series/title").map(builder.cleanLine), !name.isEmpty else { continue }
      let position = place.text("user_position") ?? ""
      builder.record.series.append(SeriesPlace(name: name, number: position.isEmpty ? nil : position))
    }
  }

  /// An exclusive shelf is the book's status, and is added first.
  private mutating func add(shelves: [XMLElement]) {
    builder.record.stated.formUnion(Column.shelves.fields)

    for shelf in shelves where shelf.isExclusive {
      builder.add(.status, shelf.attribute("name"), from: "shelf", isOneItem: true)
    }
    for shelf in shelves where !shelf.isExclusive {
      builder.add(.shelves, shelf.attribute("name"), from: "shelf", isOneItem: true)
    }
  }

  /// Adds the first address at these paths that is not Goodreads' placeholder for a missing cover.
  private mutating func add(coverAmong paths: [String], of element: XMLElement) {
    let url = paths.lazy.compactMap(element.text).first { $0.hasPrefix("http") && !$0.includes("/nophoto/") }
    builder.add(.cover, url, from: "image_url")
  }
}

extension XMLElement {
  fileprivate var isExclusive: Bool { attribute("exclusive") == "true" }
}
