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
    // The other sites look a book up by its ISBN.
    let edition = book.editions.first { $0.isbn != nil } ?? book.editions.first ?? Edition()
    addNames(of: book, to: &output)
    writer.literal("=\"\(edition.isbn?.isbn10 ?? "")\"", to: &output)
    writer.literal("=\"\(edition.isbn?.description ?? "")\"", to: &output)
    writer.literal(String(book.rating.map { max(1, ($0.hundredths + 50) / 100) } ?? 0), to: &output)
    writer.literal(book.averageRating?.description, to: &output)
    writer.text(edition.publisher, to: &output)
    writer.text(edition.format.map(Self.binding), to: &output)
    for number in [edition.pages, edition.year, book.year] { writer.literal(number?.description, to: &output) }
    // The other sites take any date read for a finished reading.
    for date in [book.status == .abandoned ? nil : book.lastRead, book.added] {
      writer.literal(Self.text(of: date), to: &output)
    }
    addShelves(of: book, to: &output)
    let review = book.wholeReview
    writer.text(Self.html(of: review), to: &output)
    if review?.isSpoiler == true {
      writer.literal("true", to: &output)
    } else {
      writer.literal(book.isForOthers ? "false" : nil, to: &output)
    }
    writer.text(book.notes, to: &output)
    writer.literal(max(book.readCount, book.lastRead == nil ? 0 : 1).description, to: &output)
    writer.literal(Self.ownedCopies(of: book), to: &output)
    writer.endRow(to: &output)
    losses.count(book)
  }

  /// Goodreads' own file has no carriage returns, and one that a spreadsheet has saved has no `="…"`.
  static func recognizes(start: [UInt8]) -> Bool {
    start.starts(with: header.utf8) && (start.count == header.utf8.count || start.contains(#","="""#.utf8))
  }

  /// Goodreads splits its shelf cell at spaces as well as at commas.
  static func separatesShelves(_ byte: UInt8) -> Bool { byte == UInt8(ascii: " ") || byte == UInt8(ascii: ",") }

  private mutating func addNames(of book: Book, to output: inout [UInt8]) {
    let author = book.contributors.first?.name
    writer.text(book.identifiers.first { $0.scheme == .goodreads }?.value, to: &output)
    writer.text(Self.titleWithSeries(book), to: &output)
    writer.text(author, to: &output)
    writer.text(author.map(PersonName.surnameFirst), to: &output)
    writer.text(book.contributors.dropFirst().map(\.name).joined(separator: ", "), to: &output)
  }

  private mutating func addShelves(of book: Book, to output: inout [UInt8]) {
    var shelves: [String] = []
    var names = book.tags + book.lists.map(\.name)
    if book.favorite { names.append("favorites") }
    // The format has no column for it, and a new catalog takes this shelf for private.
    if book.isPrivate, !book.tags.map(\.caseFolded).contains(TagRules.privateTag) { names.append(TagRules.privateTag) }
    for name in names {
      let shelf = Self.shelf(named: name)
      if !shelves.contains(shelf) { shelves.append(shelf) }
    }
    // Some sites take an empty shelf for "read", so a book with no status gets the likelier one.
    let status = book.status ?? (book.readCount > 0 || book.rating != nil ? .read : .toRead)
    let exclusive = Self.shelf(for: status)
    if status != .read { shelves.append(exclusive) }
    writer.text(shelves.joined(separator: ", "), to: &output)
    writer.text(book.lists.map { "\(Self.shelf(named: $0.name)) (#\($0.rank))" }.joined(separator: ", "), to: &output)
    writer.literal(exclusive, to: &output)
  }

  private static func shelf(named name: String) -> String {
    guard name.utf8.contains(where: separatesShelves) else { return name }
    let words = Array(name.utf8).split(whereSeparator: separatesShelves)
    return String(decoding: Array(words.joined(separator: [UInt8(ascii: "-")])), as: UTF8.self)
  }

  private static func shelf(for status: Status) -> String {
    switch status {
    case .toRead: "to-read"
    case .reading: "currently-reading"
    case .read: "read"
    case .abandoned: "did-not-finish"
    }
  }

  /// Empty for others. Beside a filled "Spoiler", that tells an import that notes and books may have been left out.
  private static func ownedCopies(of book: Book) -> String? {
    guard !book.isForOthers else { return nil }
    return book.extras.first(where: isOwnedCopies)?.value ?? (book.acquired == nil ? "0" : "1")
  }

  static func isOwnedCopies(_ extra: Record.Extra) -> Bool { extra.name == "Owned Copies" && extra.value.isDigits }

  /// In Goodreads' own letter case, which some sites compare exactly.
  private static func binding(_ format: String) -> String {
    bindings[format]
      ?? format.pieces(between: " ").map { $0.prefix(1).uppercased() + $0.dropFirst() }.joined(separator: " ")
  }

  private static let bindings: [String: String] = wordTable([
    ("ebook", "ebook, e-book, digital, epub"), ("Audiobook", "audio, audio book"), ("Audio CD", "audio cd"),
    ("MP3 CD", "mp3 cd"), ("Hardcover", "hardback"), ("Kindle Edition", "kindle"), ("Board book", "board book"),
  ])

  private static func titleWithSeries(_ book: Book) -> String? {
    let places = book.series.compactMap { place in place.number.map { "\(place.name), #\($0)" } }
    guard let title = book.title, !places.isEmpty else { return book.title }
    return "\(title) (\(places.joined(separator: "; ")))"
  }

  /// Nil for a date without a day, which the format could hold only by inventing one.
  private static func text(of date: PartialDate?) -> String? {
    guard let date, date.day != nil else { return nil }
    return String(decoding: date.description.utf8.map { $0 == UInt8(ascii: "-") ? 0x2F : $0 }, as: UTF8.self)
  }

  private static func html(of review: Review?) -> [UInt8] {
    var html: [UInt8] = []
    for passage in review?.passages ?? [] {
      if passage.isSpoiler { html.put("<spoiler>") }
      html.put(text: passage.text, where: { $0 == 0x0A || $0 == UInt8(ascii: "<") || $0 == UInt8(ascii: "&") }) {
        $0.put($1 == 0x0A ? "<br/>" : $1 == UInt8(ascii: "<") ? "&lt;" : "&amp;")
      }
      if passage.isSpoiler { html.put("</spoiler>") }
    }
    return html
  }
}
