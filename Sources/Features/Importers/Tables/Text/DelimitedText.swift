import Books
import CSV

/// Reads CSV and TSV of every dialect, and passes the rows that are well formed to a `TableReader`.
///
/// Under "title,author", the row `Emma,Jane Austen` is passed on, `-----` is filler, and `Emma,Austen, Jane` is rejected
/// for having a cell too many.
struct DelimitedText {
  /// The places of the two columns that show whether shelfie wrote a row in Goodreads' format for others.
  private struct AudienceColumns {
    let spoiler: Int
    let copies: Int

    init?(in header: TableHeader) {
      guard header.dialect.format == "goodreads-csv",
        let spoiler = header.headings.firstIndex(of: "Spoiler"),
        let copies = header.headings.firstIndex(of: "Owned Copies")
      else { return nil }
      self.spoiler = spoiler
      self.copies = copies
    }
  }

  /// This many rows show how many cells a row usually has.
  private static let rowsSampledForWidth: Int = 50
  private static let tab: UInt8 = UInt8(ascii: "\t")

  /// The number of cells that most of the first rows have.
  private let usualWidth: Int?
  private let audienceColumns: AudienceColumns?
  /// What separates the cells in the file. Nil for spaces, which arrive in `rows` as tabs.
  private let delimiter: UInt8?
  private let collector: Collector
  private var rows: CSVReader
  /// One for each of the tables that stand side by side.
  private var tables: [TableReader]
  /// The lines after an unclosed quote may be the rest of its cell, so they must be whole rows to count.
  private var followsBrokenRow: Bool = false
  private var hasRows: Bool = false

  /// The header that the current row is under.
  private var header: TableHeader { tables[0].header }

  static func read(_ text: TextStream, as dialect: Dialect?, into collector: Collector) throws {
    let start = try TextTableStart(text.head, dialect: dialect, mapped: collector.mappedColumns)
    let tables = try TableReader.all(
      under: start.headers, at: TableReader.Site(), sample: start.sample, collector: collector)
    try skipLines(before: start, in: text, reportingTo: collector)
    if start.headers[0].defiesLetters {
      try collector.warn(
        "the letters in --map were not used, since its headings say otherwise; name columns by heading")
    }

    var reader = DelimitedText(tables: tables, start: start, text: text, collector: collector)
    do {
      while try reader.rows.advance() {
        guard reader.rows.line > start.headers[0].line else { continue }
        try reader.readRow()
      }
    } catch let error as CSVReader.RowTooLong {
      throw Limits.lineTooLong(error.line)
    }

    for index in reader.tables.indices {
      try reader.tables[index].finish()
    }
    if !reader.hasRows, reader.tables[0].ownRowCount == 0 {
      try collector.warn("this file has a header, but no books below it")
    }
  }

  /// `text` starts at the table's first line.
  private init(tables: [TableReader], start: TextTableStart, text: TextStream, collector: Collector) {
    self.tables = tables
    self.collector = collector
    delimiter = start.delimiter
    audienceColumns = AudienceColumns(in: tables[0].header)

    let source: CSVReader.Source
    if let delimiter {
      usualWidth = Self.usualWidth(in: text.head, delimiter: delimiter)
      source = text.read(into:)
    } else {
      usualWidth = nil
      source = SpacedColumns.source(text)
    }
    rows = CSVReader(delimiter: delimiter ?? Self.tab, limits: Limits.csv, firstLine: start.firstLine, source: source)
  }

  /// Takes the lines before the table out of the stream, and warns if they hold words.
  private static func skipLines(before start: TextTableStart, in text: TextStream, reportingTo collector: Collector)
    throws
  {
    let lines = text.head.split(separator: .lineFeed, maxSplits: start.firstLine - 1, omittingEmptySubsequences: false)
      .dropLast()

    // A line such as "sep=;" only names the delimiter for Excel.
    let aboveHeader = lines.prefix(max(0, start.headers[0].firstLine - 1))
    let note = aboveHeader.first { !$0.starts(with: "sep=".utf8) && $0.contains(where: \.isLetter) }
    if let note, start.headers.count == 1 {
      let quoted = String(decoding: note, as: UTF8.self).quotedForMessage
      try collector.warn(
        "this is the header; the text above it, from \(quoted), was left out", at: .line(start.firstLine))
    }

    let byteCount = lines.reduce(0) { total, line in total + line.count + 1 }
    text.head.removeFirst(byteCount)
  }

  private static func usualWidth(in head: [UInt8], delimiter: UInt8) -> Int? {
    var sample = CSVReader(bytes: head, delimiter: delimiter, limits: Limits.csv)
    var widths: [Int] = []
    while widths.count < rowsSampledForWidth, (try? sample.advance()) == true {
      if sample.count > 1 {
        widths.append(sample.count)
      }
    }

    return widths.first { width in
      let rowsBelowHeader = widths.dropFirst().count { $0 == width }
      return 2 * rowsBelowHeader >= widths.count
    }
  }

  // MARK: One row

  private mutating func readRow() throws {
    if rows.spansLines, !header.dialect.isShelfie, hasSwallowedRows {
      rows.keepFirstLine()
    }

    let fault = fault
    let isOdd = fault != nil || rows.count == 1
    if isOdd, isFiller() {
      for index in tables.indices {
        tables[index].noteBlankRow()
      }
      return
    }

    if let fault {
      try reject(because: fault)
      return
    }
    followsBrokenRow = false

    for index in tables.indices {
      guard try tables[index].admit(rows) else { continue }
      try add(toTable: index)
    }
  }

  private mutating func add(toTable index: Int) throws {
    hasRows = true
    let place = Place.line(rows.line)
    if lacksNamedCells, !isTabSeparated {
      try collector.warn("\(widthReport); the rest are taken as empty", at: place)
    }
    if rows.lacksFinalLineBreak, tables.count == 1 {
      try collector.send(.unendedRow(unendedRow(at: place)))
    }
    tables[index].style.isForOthers = isForOthers
    try tables[index].add(rows, text: rows.text)
  }

  private mutating func reject(because fault: String) throws {
    // A line typed by hand may be the heading of a section, or of another table, with any number of cells. But the
    // last line of a file may have been cut off.
    let isTypedLine = header.dialect.isPlain && rows.flaw == nil && !followsBrokenRow && !rows.lacksFinalLineBreak
    if isTypedLine, tables.count == 1, try !tables[0].admit(rows) { return }

    hasRows = true
    if rows.flaw == .unclosedQuote {
      followsBrokenRow = true
    }
    try collector.reject(fault, at: .line(rows.line), text: rows.text)
  }

  /// Goodreads always fills in the copies, and hardly ever the spoiler. For others, shelfie does the reverse.
  private var isForOthers: Bool {
    guard let columns = audienceColumns, max(columns.spoiler, columns.copies) < rows.count else { return false }
    return rows.isEmpty(at: columns.copies) && !rows.isEmpty(at: columns.spoiler)
  }

  /// Whether the row is blank, a comment, a row of dashes, or the header again where two files were joined.
  private mutating func isFiller() -> Bool {
    guard let first = rows.whole.cells.first else { return rows.flaw == nil }
    if tables[0].isSeparator(rows) { return true }

    let isLoneCell = rows.count == 1 && header.headings.count > 1
    return isLoneCell && !header.dialect.isShelfie && first.text.hasPrefix("# ")
  }

  // MARK: Malformed rows

  private var isTabSeparated: Bool { delimiter == Self.tab }

  /// Whether the row ends before a column that has a heading.
  private var lacksNamedCells: Bool {
    rows.count < header.headings.count && header.headings[rows.count...].contains { !$0.isEmpty }
  }

  private var widthReport: String {
    let noun = rows.count == 1 ? "cell" : "cells"
    return "\(rows.count) \(noun) where the header has \(header.headings.count)"
  }

  /// Why the row is rejected, or nil if it can be read.
  private var fault: String? {
    let width = header.headings.count
    switch rows.flaw {
    case .cellTooLong:
      return "a cell is longer than the limit of \(Limits.spelled(Limits.cellBytes))"
    case .tooManyColumns:
      return "more than \(Limits.columns) cells"
    // Tab-separated exports often quote nothing, so there a lone mark is text.
    case .unclosedQuote where !isTabSeparated || rows.count != width:
      return "a quotation mark is never closed"
    default:
      break
    }

    if rows.count > width, !isPadded {
      return widthReport + "; does a cell lack its quotation marks?"
    }
    if rows.count < width, !mayBeShort {
      return widthReport
    }
    return nil
  }

  /// Whether the cells beyond the header are only padding. An empty one may be a shifted row, unless most rows have it.
  private var isPadded: Bool {
    rows.count == usualWidth && rows.cells[header.headings.count...].allSatisfy(\.stripped.isEmpty)
  }

  /// Whether the row may lack cells. People leave out the empty ones at its end, and editors trim tabs there.
  private var mayBeShort: Bool {
    let isTypedByHand = header.dialect.isPlain && delimiter != nil
    guard isTabSeparated || isTypedByHand, !followsBrokenRow else { return false }
    return rows.count > 1 || header.headings.count == 2
  }

  /// Whether a stray quote met another further down, so that the rows between them look like one cell.
  private var hasSwallowedRows: Bool {
    let hasRightWidth = rows.count == header.headings.count
    let proseIndices = header.slots.filter(\.column.holdsProse).map(\.index)
    for index in 0..<rows.count where !rows.isEmpty(at: index) {
      // A review may have line breaks and commas of its own.
      if hasRightWidth, proseIndices.contains(index) { continue }
      if rows.cell(at: index).withBytes(holdsWholeRow) { return true }
    }
    return false
  }

  /// Whether a cell has a line break, and as many delimiters as a row needs.
  private func holdsWholeRow(_ bytes: UnsafeBufferPointer<UInt8>) -> Bool {
    guard bytes.contains(.lineFeed) else { return false }
    let delimiters = bytes.count { $0 == delimiter ?? Self.tab }
    return delimiters >= max(header.headings.count - 1, 1)
  }

  // MARK: A file that ends without a line break

  private func unendedRow(at place: Place) -> UnendedRow {
    // A closing quotation mark shows that the last cell is whole.
    let isLastCellWhole = rows.flaw == nil && rows.text.hasSuffix("\"")
    let firstInDoubt = isLastCellWhole ? rows.count : rows.count - 1
    let reason = "the file ends in the middle of this row. If the row is whole, put a line break after it"
    return UnendedRow(
      fields: fields(from: firstInDoubt),
      lastCell: rows.cell(at: rows.count - 1),
      missingFields: fields(from: rows.count),
      rejection: Rejection(place: place.description, reason: reason, text: rows.text))
  }

  /// The fields that the cells from this place on feed.
  private func fields(from firstIndex: Int) -> FieldSet {
    var fields: FieldSet = []
    for slot in header.slots where slot.index >= firstIndex && slot.column != .ignored {
      if slot.column.lacksField {
        fields.add(.extras)
      } else {
        fields.formUnion(slot.column.fields)
      }
    }
    return fields
  }
}
