import Books

/// A row of shelfie's own export that has come back to the catalog which has its book. It becomes no record.
package struct OwnRow: Sendable {
  package let key: RowKey
  package let book: Int
  /// Such as "line 12".
  package let place: String
  /// The headings of its table, without that of the key. Rows of one table share the array.
  package let headings: [String]
  /// For each heading, the name of the field that it would feed in any other file, such as "pages" for "Page count".
  package let usualFields: [String?]
  /// One for each heading.
  package let cells: [SavedCell]
}

/// Picks the `OwnRow`s out of a table that has the column `row_key`.
struct OwnRowReader {
  private static let headingKey: String = RowKey.heading.headingKey
  /// The columns whose cells are written as those of an export are.
  private static let columnsAsExported: Set<Column> = [
    .title, .authors, .year, .series, .isbn, .isbn13, .publisher, .editionYear, .pages, .language, .format, .status,
    .tags, .isFavorite, .lists, .rating, .averageRating, .review, .notes, .description, .readings, .finished, .subjects,
  ]

  private let placeOfKey: Int
  /// The places of the columns that have a heading.
  private let places: [Int]
  private let headings: [String]
  private let usualFields: [String?]
  private let findBook: @Sendable (RowKey) throws -> Int?

  /// Nil for a table without keys, and if no catalog is there to look them up in.
  init?(of header: TableHeader, options: ReadOptions) {
    guard let findBook = options.findBook, let placeOfKey = Self.placeOfKey(among: header.headings) else { return nil }
    self.findBook = findBook
    self.placeOfKey = placeOfKey
    places = header.headings.indices.filter { $0 != placeOfKey && !header.headings[$0].isEmpty }
    headings = places.map { Self.restored(heading: header.headings[$0]) }
    usualFields = places.map { place in
      header.slots.first { $0.index == place && Self.isWrittenAsExported($0.column) }?.column.fieldName
    }
  }

  private static func isWrittenAsExported(_ column: Column) -> Bool {
    if case .plain = column { return true }
    return columnsAsExported.contains(column)
  }

  static func placeOfKey(among headings: [String]) -> Int? {
    headings.firstIndex { $0.headingKey == headingKey }
  }

  /// Sends the row on or rejects it, and returns whether it did. Any other row is imported as a new book.
  func take(_ row: some RowCells, at place: Place, collector: Collector) throws -> Bool {
    guard let text = row.value(at: placeOfKey)?.text, text != RowKey.heading else { return false }
    guard let key = RowKey(text) else {
      let reason = "its \(RowKey.heading) has been changed. Export the book again, or empty that cell for a new book"
      try collector.reject(reason, at: place, text: TableHeader.csvLine(of: cellTexts(of: row)))
      return true
    }
    guard let book = try findBook(key) else { return false }

    let cells = places.map { SavedCell(row.value(at: $0)) }
    let ownRow = OwnRow(
      key: key, book: book, place: place.description, headings: headings, usualFields: usualFields, cells: cells)
    try collector.send(.ownRow(ownRow), size: cells.map(\.text.utf8.count).reduce(0, +))
    return true
  }

  private func cellTexts(of row: some RowCells) -> [String] {
    (0..<row.width).map { row.value(at: $0)?.text ?? "" }
  }

  /// A program that takes the file for Windows-1252 puts its byte order mark into the first heading.
  private static func restored(heading: String) -> String {
    let text = heading.rereadAsUTF8 ?? heading
    return SavedCell.withoutFormulaGuard(String(text.unicodeScalars.drop { $0 == "\u{FEFF}" }))
  }
}
