import Books
import CSV
import Platform

/// Goodreads' own 24-column export, which Goodreads, StoryGraph and BookWyrm all import.
///
/// It has no byte order mark: BookWyrm would take one for a part of the first heading.
package struct GoodreadsExport: BookEncoder {
  private static let header: String = """
    Book Id,Title,Author,Author l-f,Additional Authors,ISBN,ISBN13,My Rating,Average Rating,Publisher,Binding,\
    Number of Pages,Year Published,Original Publication Year,Date Read,Date Added,Bookshelves,\
    Bookshelves with positions,Exclusive Shelf,My Review,Spoiler,Private Notes,Read Count,Owned Copies\r\n
    """

  package private(set) var losses: Losses = Losses()
  private var writer: CSVWriter = CSVWriter(formulaGuard: .space)

  package init() {}

  package func start(_ output: inout [UInt8]) { output.put(text: Self.header) }

  package mutating func add(_ shown: ShownBook, to output: inout [UInt8]) {
    let book = shown.book
    addIDAndNames(of: book, to: &output)
    addEditionAndRatings(of: book, to: &output)
    addDates(of: book, to: &output)
    addShelves(of: book, to: &output)
    addReviewAndNotes(of: book, to: &output)
    addCounts(of: book, to: &output)
    writer.endRow(to: &output)
    losses.count(book)
  }

  /// Whether a file starts as this export does. Goodreads' own file has no carriage returns, and one that a spreadsheet
  /// has saved has no `="…"` around its ISBNs.
  static func recognizes(start: [UInt8]) -> Bool {
    guard start.starts(with: header.utf8) else { return false }
    let hasNoBooks = start.count == header.utf8.count
    return hasNoBooks || start.contains(#","="""#.utf8)
  }

  /// Goodreads splits its shelf cell at spaces as well as at commas.
  static func separatesShelves(_ byte: UInt8) -> Bool { byte == UInt8(ascii: " ") || byte == UInt8(ascii: ",") }

  /// Whether the extra is the count that an import of Goodreads' file has kept.
  static func isOwnedCopies(_ extra: Record.Extra) -> Bool { extra.name == "Owned Copies" && extra.value.isDigits }

  // MARK: Columns

  /// From "Book Id" to "Additional Authors".
  private mutating func addIDAndNames(of book: Book, to output: inout [UInt8]) {
    let goodreadsID = book.identifiers.first { $0.scheme == .goodreads }
    let author = book.contributors.first?.name
    let others = book.contributors.dropFirst().map(\.name)
    writer.text(goodreadsID?.value, to: &output)
    writer.text(Self.titleWithSeries(book), to: &output)
    writer.text(author, to: &output)
    writer.text(author.map(PersonName.surnameFirst), to: &output)
    writer.text(others.joined(separator: ", "), to: &output)
  }

  /// From "ISBN" to "Original Publication Year".
  private mutating func addEditionAndRatings(of book: Book, to output: inout [UInt8]) {
    // The other sites look a book up by its ISBN.
    let firstWithISBN = book.editions.first { $0.isbn != nil }
    let edition = firstWithISBN ?? book.editions.first ?? Edition()
    writer.literal(Self.formula(for: edition.isbn?.isbn10), to: &output)
    writer.literal(Self.formula(for: edition.isbn?.description), to: &output)
    writer.literal(String(Self.wholeStars(of: book.rating)), to: &output)
    writer.literal(book.averageRating?.description, to: &output)
    writer.text(edition.publisher, to: &output)
    writer.text(edition.format.map(Self.binding), to: &output)
    writer.literal(edition.pages?.description, to: &output)
    writer.literal(edition.year?.description, to: &output)
    writer.literal(book.year?.description, to: &output)
  }

  /// "Date Read" and "Date Added".
  private mutating func addDates(of book: Book, to output: inout [UInt8]) {
    // The other sites take any date read for a finished reading.
    let dateRead = book.status == .abandoned ? nil : book.lastRead
    writer.literal(Self.text(of: dateRead), to: &output)
    writer.literal(Self.text(of: book.added), to: &output)
  }

  /// From "Bookshelves" to "Exclusive Shelf".
  private mutating func addShelves(of book: Book, to output: inout [UInt8]) {
    let status = book.status ?? Self.likelyStatus(of: book)
    let exclusiveShelf = Self.shelf(for: status)
    var shelves = Self.ordinaryShelves(of: book)
    if status != .read {
      shelves.append(exclusiveShelf)
    }
    let positions = book.lists.map { place in "\(Self.shelf(named: place.name)) (#\(place.rank))" }

    writer.text(shelves.joined(separator: ", "), to: &output)
    writer.text(positions.joined(separator: ", "), to: &output)
    writer.literal(exclusiveShelf, to: &output)
  }

  /// From "My Review" to "Private Notes".
  private mutating func addReviewAndNotes(of book: Book, to output: inout [UInt8]) {
    let review = book.wholeReview
    writer.text(Self.html(of: review), to: &output)
    if review?.isSpoiler == true {
      writer.literal("true", to: &output)
    } else if book.isForOthers {
      // An import recognizes an export for others by a filled "Spoiler" beside an empty "Owned Copies".
      writer.literal("false", to: &output)
    } else {
      writer.literal(nil, to: &output)
    }
    writer.text(book.notes, to: &output)
  }

  /// "Read Count" and "Owned Copies".
  private mutating func addCounts(of book: Book, to output: inout [UInt8]) {
    let leastReadCount = book.lastRead == nil ? 0 : 1
    writer.literal(String(max(book.readCount, leastReadCount)), to: &output)
    writer.literal(Self.ownedCopies(of: book), to: &output)
  }

  // MARK: Cells

  /// Goodreads writes an ISBN as `="0140268863"`, which keeps a spreadsheet from taking it for a number.
  private static func formula(for isbn: String?) -> String { "=\"\(isbn ?? "")\"" }

  /// The nearest whole star, but at least one, since 0 stands for no rating.
  private static func wholeStars(of rating: Rating?) -> Int {
    guard let rating else { return 0 }
    return max(1, (rating.hundredths + 50) / 100)
  }

  /// The status for a book that has none. Some sites would take an empty shelf for "read".
  private static func likelyStatus(of book: Book) -> Status {
    if book.readCount > 0 || book.rating != nil { return .read }
    return .toRead
  }

  /// The shelves that stand for the book's tags, lists and flags, each once.
  private static func ordinaryShelves(of book: Book) -> [String] {
    var names = book.tags + book.lists.map(\.name)
    if book.favorite {
      names.append("favorites")
    }
    // The format has no column for privacy, and a new catalog takes this shelf for private.
    if book.isPrivate, !book.tags.map(\.caseFolded).contains(TagRules.privateTag) {
      names.append(TagRules.privateTag)
    }

    var shelves: [String] = []
    for name in names {
      let shelf = shelf(named: name)
      if !shelves.contains(shelf) {
        shelves.append(shelf)
      }
    }
    return shelves
  }

  /// Turns "book club" into "book-club".
  private static func shelf(named name: String) -> String {
    guard name.utf8.contains(where: separatesShelves) else { return name }
    let words = Array(name.utf8).split(whereSeparator: separatesShelves)
    let hyphenated = Array(words.joined(separator: [UInt8(ascii: "-")]))
    return String(decoding: hyphenated, as: UTF8.self)
  }

  private static func shelf(for status: Status) -> String {
    switch status {
    case .toRead: "to-read"
    case .reading: "currently-reading"
    case .read: "read"
    case .abandoned: "did-not-finish"
    }
  }

  /// Nil in an export for others. By the empty cell and a filled "Spoiler", an import knows that notes and books may
  /// have been left out.
  private static func ownedCopies(of book: Book) -> String? {
    guard !book.isForOthers else { return nil }
    if let imported = book.extras.first(where: isOwnedCopies) { return imported.value }
    return book.acquired == nil ? "0" : "1"
  }

  /// An edition's format in Goodreads' own letter case, which some sites compare exactly.
  private static func binding(_ format: String) -> String {
    if let known = bindings[format] { return known }
    return format.pieces(between: " ").map(\.withInitialCapital).joined(separator: " ")
  }

  private static let bindings: [String: String] = wordTable([
    ("ebook", "ebook, e-book, digital, epub"), ("Audiobook", "audio, audio book"), ("Audio CD", "audio cd"),
    ("MP3 CD", "mp3 cd"), ("Hardcover", "hardback"), ("Kindle Edition", "kindle"), ("Board book", "board book"),
  ])

  /// "The Odyssey (Epic Cycle, #2)". A series in which the book has no number is left out.
  private static func titleWithSeries(_ book: Book) -> String? {
    guard let title = book.title else { return nil }

    let places = book.series.compactMap { place -> String? in
      guard let number = place.number else { return nil }
      return "\(place.name), #\(number)"
    }
    guard !places.isEmpty else { return title }
    return "\(title) (\(places.joined(separator: "; ")))"
  }

  /// "2019/03/04". Nil for a date without a day, which the format could hold only by inventing one.
  private static func text(of date: PartialDate?) -> String? {
    guard let date, date.day != nil else { return nil }
    let withSlashes = date.description.utf8.map { byte in
      byte == UInt8(ascii: "-") ? UInt8(ascii: "/") : byte
    }
    return String(decoding: withSlashes, as: UTF8.self)
  }

  /// The review in the little HTML that Goodreads reads.
  private static func html(of review: Review?) -> [UInt8] {
    guard let review else { return [] }

    var html: [UInt8] = []
    for passage in review.passages {
      if passage.isSpoiler {
        html.put("<spoiler>")
        html.put(reviewText: passage.text)
        html.put("</spoiler>")
      } else {
        html.put(reviewText: passage.text)
      }
    }
    return html
  }
}

extension [UInt8] {
  fileprivate mutating func put(reviewText text: String) {
    func needsEscaping(_ byte: UInt8) -> Bool {
      byte == UInt8(ascii: "\n") || byte == UInt8(ascii: "<") || byte == UInt8(ascii: "&")
    }

    put(text: text, where: needsEscaping) { output, byte in
      switch byte {
      case UInt8(ascii: "\n"): output.put("<br/>")
      case UInt8(ascii: "<"): output.put("&lt;")
      default: output.put("&amp;")
      }
    }
  }
}
