import Books
import CSV

/// Reads CSV and TSV of every dialect.
///
/// After `HeaderSearch` has found the header, each row is skipped as filler, rejected as malformed, left out by
/// `StrayRows`, or handed to the `Collector` as cells. Under "title,author", the row `Emma,Jane Austen` gives two
/// cells, `-----,-----` is filler, and `Emma,Austen, Jane` is rejected for having a cell too many.
struct TableReader {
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

  private let header: TableHeader
  /// The slots that are not ignored.
  private let slots: [TableHeader.Slot]
  /// The places of the cells that may run over several lines.
  private let proseIndices: [Int]
  /// The number of cells that most of the first rows have.
  private let usualWidth: Int?
  private let audienceColumns: AudienceColumns?
  /// What separates the cells in `rows`. Columns that only spaces keep apart arrive there with tabs.
  private let delimiter: UInt8
  private let style: Style
  private let collector: Collector
  private var rows: CSVReader
  /// The cells of the current row. The array is reused.
  private var cells: [Cell] = []
  private var strays: StrayRows
  /// The lines after an unclosed quote may be the rest of its cell, so they must be whole rows to count.
  private var followsBrokenRow: Bool = false
  private var hasRows: Bool = false

  static func read(_ text: TextStream, as dialect: Dialect?, into collector: Collector) throws {
    let header = try HeaderSearch.find(in: text.head, dialect: dialect, mapped: collector.mappedColumns)
    try header.announce(to: collector)
    try skipLines(above: header, in: text, reportingTo: collector)

    var reader = TableReader(header: header, text: text, collector: collector)
    do {
      // The first row is the header.
      _ = try reader.rows.advance()
      while try reader.rows.advance() {
        try reader.readRow()
      }
    } catch let error as CSVReader.RowTooLong {
      throw Limits.lineTooLong(error.line)
    }

    try reader.strays.endStatistics(reportingTo: collector)
    if !reader.hasRows {
      try collector.warn("this file has a header, but no books below it")
    }
  }

  /// `text` starts at the header.
  private init(header: TableHeader, text: TextStream, collector: Collector) {
    self.header = header
    self.collector = collector
    slots = header.slots.filter { $0.column != .ignored }
    proseIndices = header.slots.filter(\.column.holdsProse).map(\.index)
    style = header.style
    audienceColumns = AudienceColumns(in: header)
    strays = StrayRows(header: header)

    let source: CSVReader.Source
    if let delimiter = header.delimiter {
      self.delimiter = delimiter
      usualWidth = Self.usualWidth(in: text.head, delimiter: delimiter)
      source = text.read(into:)
    } else {
      delimiter = UInt8(ascii: "\t")
      usualWidth = nil
      source = SpacedColumns.source(text)
    }
    rows = CSVReader(delimiter: delimiter, limits: Limits.csv, firstLine: header.line, source: source)
  }

  /// Takes the lines above the header out of the stream, and warns if they hold words.
  private static func skipLines(above header: TableHeader, in text: TextStream, reportingTo collector: Collector) throws
  {
    let lines = text.head.split(separator: .lineFeed, maxSplits: header.line - 1, omittingEmptySubsequences: false)
      .dropLast()

    // A line such as "sep=;" only names the delimiter for Excel.
    let note = lines.first { !$0.starts(with: "sep=".utf8) && $0.contains(where: \.isLetter) }
    if let note {
      let quoted = String(decoding: note, as: UTF8.self).quotedForMessage
      try collector.warn("this is the header; the text above it, from \(quoted), was left out", at: .line(header.line))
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
    if rows.count == 1, rows.isEmpty(at: 0) {
      strays.noteBlankRow()
      return
    }
    if rows.spansLines, !style.isVerbatim, hasSwallowedRows {
      rows.keepFirstLine()
    }

    readCells()
    if isFiller {
      strays.noteBlankRow()
      return
    }
    hasRows = true

    let place = Place.line(rows.line)
    if let fault {
      if rows.flaw == .unclosedQuote {
        followsBrokenRow = true
      }
      try collector.reject(fault, at: place, text: rows.text)
      return
    }
    followsBrokenRow = false

    var style = style
    style.isForOthers = isForOthers
    if !cells.isEmpty {
      guard try strays.admit(&cells, style: &style, at: place, reportingTo: collector) else { return }
    }

    if lacksNamedCells, !isTabSeparated {
      try collector.warn("\(widthReport); the rest are taken as empty", at: place)
    }
    if rows.lacksFinalLineBreak {
      try collector.send(.unendedRow(unendedRow(at: place)))
    }
    try collector.add(cells, style: style, at: place, text: rows.text)
  }

  private mutating func readCells() {
    cells.removeAll(keepingCapacity: true)
    for index in slots.indices where !rows.isEmpty(at: slots[index].index) {
      let text = rows.cell(at: slots[index].index, decode: Self.text(of:))
      if !text.isEmpty {
        cells.append(Cell(column: slots[index].column, heading: slots[index].heading, text: text))
      }
    }
  }

  /// A cell's text, without what keeps a spreadsheet from taking it for a number or a formula.
  private static func text(of cell: UnsafeBufferPointer<UInt8>) -> String {
    var bytes = cell[...].stripped
    if isQuotingFormula(bytes) {
      bytes = bytes.dropFirst(2).dropLast().stripped
    } else if hasFormulaGuard(bytes) {
      bytes = bytes.dropFirst().stripped
    }
    return String(utf8: bytes)
  }

  /// Such as `="0141439580"`.
  private static func isQuotingFormula(_ bytes: Slice<UnsafeBufferPointer<UInt8>>) -> Bool {
    guard bytes.first == UInt8(ascii: "="), bytes.count >= 3 else { return false }
    return bytes.starts(with: "=\"".utf8) && bytes.last == UInt8(ascii: "\"")
  }

  /// Such as the apostrophe in `'=1+1`.
  private static func hasFormulaGuard(_ bytes: Slice<UnsafeBufferPointer<UInt8>>) -> Bool {
    let apostrophe = UInt8(ascii: "'")
    guard bytes.first == apostrophe, let next = bytes.first(where: { $0 != apostrophe }) else { return false }
    return "=+-@\t\n".utf8.contains(next)
  }

  /// Goodreads always fills in the copies, and hardly ever the spoiler. For others, shelfie does the reverse.
  private var isForOthers: Bool {
    guard let columns = audienceColumns, max(columns.spoiler, columns.copies) < rows.count else { return false }
    return rows.isEmpty(at: columns.copies) && !rows.isEmpty(at: columns.spoiler)
  }

  /// Whether the row is blank, a comment, a row of dashes, or the header again where two files were joined.
  private var isFiller: Bool {
    guard let first = cells.first else { return rows.flaw == nil && rows.cells.allSatisfy(\.stripped.isEmpty) }
    if strays.isSeparator(cells) { return true }

    let isLoneCell = rows.count == 1 && header.headings.count > 1
    return isLoneCell && !style.isVerbatim && first.text.hasPrefix("# ")
  }

  // MARK: Malformed rows

  private var isTabSeparated: Bool { header.delimiter == UInt8(ascii: "\t") }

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
    let isTypedByHand = header.dialect.isPlain && header.delimiter != nil
    guard isTabSeparated || isTypedByHand, !followsBrokenRow else { return false }
    return rows.count > 1 || header.headings.count == 2
  }

  /// Whether a stray quote met another further down, so that the rows between them look like one cell.
  private var hasSwallowedRows: Bool {
    let hasRightWidth = rows.count == header.headings.count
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
    let delimiters = bytes.count { $0 == delimiter }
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
    for slot in slots where slot.index >= firstIndex {
      if slot.column.lacksField {
        fields.add(.extras)
      } else {
        fields.formUnion(slot.column.fields)
      }
    }
    return fields
  }
}
