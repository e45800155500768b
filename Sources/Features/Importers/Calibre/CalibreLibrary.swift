import Books
import Platform
import SQLite

/// Reads the books of a Calibre library from its metadata.db.
///
/// A book's values are spread over many tables. Each `CalibrePart` is a query for one kind of value, and one union of
/// them all, sorted by book, yields rows such as (book 7, title, "Emma") and (book 7, tags, "Classics"). The rows of one
/// book become its cells, as if they had come from Calibre's CSV.
struct CalibreLibrary {
  /// The book whose rows are being gathered.
  private struct PendingBook {
    /// Nil before the first row.
    var id: Int?
    var cells: [Cell] = []
    var byteCount: Int = 0

    mutating func add(_ text: String, of part: CalibrePart) {
      // The items of a list that becomes an extra are joined into one cell.
      if part.isList, part.column.group == .extras, let last = cells.last, last.heading == part.heading {
        cells[cells.count - 1] = last.moved(to: last.column, text: last.text + ", " + text)
      } else {
        cells.append(Cell(column: part.column, heading: part.heading, text: text, isOneItem: part.isList))
      }
    }
  }

  /// Calibre's "Unknown", in its main languages.
  static let unknownAuthors: Set<String> = wordSet(
    "Unbekannt Inconnu(e) Inconnu Desconocido Sconosciuto Desconhecido Onbekend Nieznany Неизвестный 未知 不明")

  /// The library's folder.
  private let root: String
  private let database: Database
  private let tables: Set<String>

  static func isLibrary(_ tables: Set<String>) -> Bool {
    tables.isSuperset(of: ["books", "books_authors_link", "authors"])
  }

  init(_ copy: DatabaseCopy, path: String) {
    root = Path.folder(of: Path.absolute(path))
    database = copy.database
    tables = copy.tables
  }

  func read(into collector: Collector) throws {
    let parts = try CalibrePart.all(in: database, tables: tables, mapped: collector.mappedColumns)

    try collector.detect(Detection(format: "calibre-library", source: Dialect.calibre.source, root: root))
    collector.headings = Set(parts.map(\.heading))
    try readBooks(parts, into: collector)
  }

  // MARK: Books

  private func readBooks(_ parts: [CalibrePart], into collector: Collector) throws {
    let style = Self.style(of: parts)
    let bookCount = try database.integer("SELECT count(*) FROM books") ?? 0
    var finishedCount = 0
    collector.progress = { min(1, Double(finishedCount) / Double(max(1, bookCount))) }

    var book = PendingBook()
    func finishBook() throws {
      // A link may be left over from a book that is gone.
      guard let id = book.id, book.cells.contains(where: { $0.heading == "title" }) else { return }
      finishedCount += 1

      let cells = book.cells
      let sortedCells = cells.sorted { $0.column < $1.column }
      try collector.add(sortedCells, style: style, at: .book(id), text: TableHeader.csvLine(of: cells.map(\.text)))
    }

    try database.forEach(Self.query(for: parts)) { row in
      let id = row.int(0)
      let part = parts[row.int(1)]
      if id != book.id {
        try finishBook()
        book = PendingBook(id: id)
      }

      book.byteCount += row.bytes(3).count + MemoryLayout<Cell>.stride
      guard book.byteCount <= Limits.entryBytes else {
        throw Refusal("a book is larger than the limit of \(Limits.spelled(Limits.entryBytes))", at: .book(id))
      }

      let stored = row.text(3).withLineFeeds.stripped
      if let text = try text(of: stored, in: part, at: .book(id), collector: collector), !text.isEmpty {
        book.add(text, of: part)
      }
    }
    try finishBook()
  }

  /// One query for all parts. Its columns are the book, the index of the part, the place and the value.
  private static func query(for parts: [CalibrePart]) -> String {
    let selections = parts.enumerated().map { index, part in
      "SELECT book, \(index), place, value FROM (\(part.query))"
    }
    return selections.joined(separator: " UNION ALL ") + " ORDER BY 1, 2, 3"
  }

  /// Every field that a part feeds is stated, but for the address of the cover, since Calibre's covers are files.
  private static func style(of parts: [CalibrePart]) -> Style {
    var style = Style(isAllHTML: false)
    for part in parts {
      style.stated.formUnion(part.column.fields)
    }
    style.stated.subtract(FieldSet(.coverURL))
    return style
  }

  // MARK: Values

  /// The cell's text for a stored value, or nil if the value stands for none.
  private func text(of stored: String, in part: CalibrePart, at place: Place, collector: Collector) throws -> String? {
    switch part.kind {
    case .text:
      let isUnknownAuthor = part.column == .authors && Self.unknownAuthors.contains(stored)
      return isUnknownAuthor ? nil : stored
    case .number:
      return TableCell.tidiedNumber(stored)
    case .html:
      return Review(marked: HTML.text(of: stored)).plain
    case .time:
      return Self.localDay(of: stored)
    case .path:
      if let path = pathInsideLibrary(stored) { return path }
      try collector.warn(
        "the path \(stored.quotedForMessage) leads outside the library, and was not followed", at: place)
      return nil
    }
  }

  /// The full path of a file, or nil if the stored one is absolute, climbs out with "..", or leaves through a link.
  private func pathInsideLibrary(_ stored: String) -> String? {
    guard !stored.hasPrefix("/"), ZipArchive.path(stored, from: "") != nil else { return nil }

    let path = Path.join(root, stored)
    if Files.exists(path), !Path.isInside(path, folder: root) { return nil }
    return path
  }

  /// The local day of a time such as "2024-03-03 23:00:00+00:00". A time in any other form is returned as it is.
  ///
  /// Calibre stores a time in UTC and shows it in local time, so midnight of a day may be stored as the day before.
  private static func localDay(of time: String) -> String? {
    guard !time.isNoDate else { return nil }

    let lacksZone = time.utf8.count == "YYYY-MM-DD hh:mm:ss".utf8.count
    guard let moment = UTCTime(lacksZone ? time + "Z" : time) else { return time }
    return moment.localDay?.description
  }
}
