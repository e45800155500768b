import Books
import Platform
import SQLite

/// Reads the books of a Calibre library from its metadata.db.
struct CalibreLibrary {
  private let root: String
  /// A private copy, so that Calibre is kept from saving only for a moment and not while covers are taken in.
  private let database: Database
  private let tables: Set<String>

  /// Nil for any other file.
  init?(path: String, head: [UInt8]) throws {
    guard head.starts(with: "SQLite format 3".utf8), head.count > 18, Files.isRegular(path) else { return nil }
    root = Path.folder(of: Path.absolute(path))
    // Opening a database in write-ahead mode makes two files beside it, unless its program already has.
    let makesFiles = head[18] == 2 && !Files.exists(path + "-shm")
    do {
      let original = try Database(
        path: path, access: !makesFiles ? .readOnly : Files.exists(path + "-wal") ? .unlocked : .immutable)
      original.waitWhenBusy(seconds: 30)
      tables = Set(
        try original.all("SELECT name FROM sqlite_master WHERE type = 'table' AND rootpage > 0") { $0.text(0) })
      guard tables.isSuperset(of: ["books", "books_authors_link", "authors"]) else { return nil }
      database = try Database(path: "", access: .create)
      try original.copyPages(to: database)
    } catch let error as SQLiteError {
      throw Self.refusal(error)
    }
  }

  func read(into collector: Collector) throws {
    var detection = Detection(format: "calibre-library", source: Dialect.calibre.source, root: root)
    do {
      let parts = try CalibrePart.all(in: database, tables: tables, mapped: collector.mappedColumns)
      detection.unknownColumns = parts.filter { $0.column == .unknown }.map(\.heading)
      try collector.detect(detection)
      collector.headings = Set(parts.map(\.heading))
      try readBooks(parts, into: collector)
    } catch let error as SQLiteError {
      throw Self.refusal(error)
    }
    try collector.finish(notice: nil)
  }

  /// Calibre's "Unknown", in its main languages.
  private static let nobodies: Set<String> = wordSet(
    "Unbekannt Inconnu(e) Inconnu Desconocido Sconosciuto Desconhecido Onbekend Nieznany Неизвестный 未知 不明")

  private static func refusal(_ error: SQLiteError) -> Refusal {
    Refusal(
      error.isBusy
        ? "Calibre is saving to this library; try again when it is done"
        : "the database cannot be read (\(error.message))")
  }

  private func readBooks(_ parts: [CalibrePart], into collector: Collector) throws {
    var style = Style(stated: parts.reduce([]) { $0.union($1.column.fields) }, isAllHTML: false)
    style.stated.subtract(FieldSet(.coverURL))
    let total = Double(max(1, try database.integer("SELECT count(*) FROM books") ?? 0))
    var (book, cells, size, done) = (Int?.none, [Cell](), 0, 0.0)
    collector.progress = { min(1, done / total) }
    func finishBook() throws {
      // A link may be left over from a book that is gone.
      guard let book, cells.contains(where: { $0.heading == "title" }) else { return }
      done += 1
      try collector.add(
        cells.sorted { $0.column < $1.column }, style: style, at: .book(book),
        text: TableHeader.line(of: cells.map(\.text)))
    }
    let union = parts.enumerated().map { "SELECT book, \($0), place, value FROM (\($1.query))" }.joined(
      separator: " UNION ALL ")
    try database.forEach(union + " ORDER BY 1, 2, 3") { row in
      if row.int(0) != book {
        try finishBook()
        (book, cells, size) = (row.int(0), [], 0)
      }
      size += row.bytes(3).count + MemoryLayout<Cell>.stride
      guard size <= Limits.entryBytes else {
        throw Refusal("a book is larger than the limit of \(Limits.spelled(Limits.entryBytes))", at: .book(row.int(0)))
      }
      let part = parts[row.int(1)]
      guard
        let text = try text(row.text(3).withLineFeeds.stripped, of: part, at: .book(row.int(0)), telling: collector),
        !text.isEmpty
      else { return }
      if part.isList, part.column >= .kept, let last = cells.last, last.heading == part.heading {
        cells[cells.count - 1] = last.moved(to: last.column, text: last.text + ", " + text)
      } else {
        cells.append(Cell(column: part.column, heading: part.heading, text: text, isOneItem: part.isList))
      }
    }
    try finishBook()
  }

  private func text(_ stored: String, of part: CalibrePart, at place: Place, telling collector: Collector) throws
    -> String?
  {
    switch part.value {
    case .text: return part.column == .authors && Self.nobodies.contains(stored) ? nil : stored
    case .number: return SheetCell.number(stored)
    case .html: return Review(marked: HTML.text(of: stored)).plain
    case .time: return Self.localDay(of: stored)
    case .path:
      let path = Path.join(root, stored)
      guard !stored.hasPrefix("/"), ZipArchive.path(stored, from: "") != nil,
        !Files.exists(path) || Path.isInside(path, folder: root)
      else {
        try collector.warn("the path \(stored.cited) leads outside the library, and was not followed", at: place)
        return nil
      }
      return path
    }
  }

  /// Calibre stores a time in UTC and shows it in local time, so midnight of a day may be stored as the day before.
  private static func localDay(of time: String) -> String? {
    guard !time.isNoDate else { return nil }
    let clock = String(time.dropFirst(11).prefix(5)).pieces(between: ":").compactMap { Int($0) }
    guard let day = PartialDate(String(time.prefix(10))), clock.count == 2,
      time.hasSuffix("+00:00") || time.utf8.count == 19
    else { return time }
    return PartialDate.day(at: day.dayNumber * 86400 + clock[0] * 3600 + clock[1] * 60)?.description
  }
}
