import Books
import CSV

/// Reads CSV and TSV of every dialect.
struct TableReader {
  private let header: TableHeader
  private let slots: [TableHeader.Slot]
  private let proseIndices: [Int]
  /// The number of cells that most of the first rows have.
  private let usualWidth: Int?
  /// In Goodreads' format, the places of "Spoiler" and "Owned Copies".
  private let audienceColumns: (spoiler: Int, copies: Int)?
  private let style: Style
  private let collector: Collector
  private var rows: CSVReader
  private var cells: [Cell] = []
  private var strays: StrayRows
  /// The lines after an unclosed quote may be the rest of its cell, so they must be whole rows to count.
  private var followsBrokenRow: Bool = false
  private var hasRows: Bool = false

  static func read(_ text: TextStream, as dialect: Dialect?, into collector: Collector) throws {
    let header = try TableHeader.find(in: text.head, dialect: dialect, mapped: collector.mappedColumns)
    try header.announce(to: collector)
    if let note = linesAbove(header, in: text).first(where: {
      !$0.starts(with: "sep=".utf8) && $0.contains(where: \.isLetter)
    }) {
      try collector.warn(
        "this is the header; the text above it, from \(String(decoding: note, as: UTF8.self).cited), was left out",
        at: .line(header.line))
    }
    var reader = TableReader(header: header, text: text, collector: collector)
    do {
      _ = try reader.rows.advance()
      while try reader.rows.advance() { try reader.readRow() }
    } catch let error as CSVReader.RowTooLong {
      throw Limits.lineTooLong(error.line)
    }
    try reader.strays.finish(telling: collector)
    if !reader.hasRows { try collector.warn("this file has a header, but no books below it") }
  }

  private init(header: TableHeader, text: TextStream, collector: Collector) {
    self.header = header
    self.collector = collector
    slots = header.slots.filter { $0.column != .ignored }
    proseIndices = header.slots.filter(\.column.holdsProse).map(\.index)
    style = header.style
    if header.dialect.format == "goodreads-csv", let spoiler = header.headings.firstIndex(of: "Spoiler"),
      let copies = header.headings.firstIndex(of: "Owned Copies")
    {
      audienceColumns = (spoiler, copies)
    } else {
      audienceColumns = nil
    }
    strays = StrayRows(header: header)
    text.head.removeFirst(Self.linesAbove(header, in: text).reduce(0) { $0 + $1.count + 1 })
    usualWidth = header.delimiter.flatMap { Self.usualWidth(in: text.head, delimiter: $0) }
    let source = header.delimiter == nil ? SpacedColumns.source(text) : text.read(into:)
    rows = CSVReader(delimiter: header.delimiter ?? 9, limits: Limits.csv, firstLine: header.line, source: source)
  }

  private static func linesAbove(_ header: TableHeader, in text: TextStream) -> [ArraySlice<UInt8>] {
    text.head.split(separator: 10, maxSplits: header.line - 1, omittingEmptySubsequences: false).dropLast()
  }

  private static func usualWidth(in head: [UInt8], delimiter: UInt8) -> Int? {
    var sample = CSVReader(bytes: head, delimiter: delimiter, limits: Limits.csv)
    var widths: [Int] = []
    while widths.count < 50, (try? sample.advance()) == true { if sample.count > 1 { widths.append(sample.count) } }
    return widths.first { width in 2 * widths.dropFirst().count { $0 == width } >= max(widths.count, 1) }
  }

  private mutating func readRow() throws {
    if rows.count == 1, rows.isEmpty(at: 0) { return strays.noteBlankRow() }
    if rows.spansLines, !style.isVerbatim, hasSwallowedRows { rows.keepFirstLine() }
    cells.removeAll(keepingCapacity: true)
    for index in slots.indices where !rows.isEmpty(at: slots[index].index) {
      let text = rows.cell(at: slots[index].index, decode: Self.text(of:))
      if !text.isEmpty { cells.append(Cell(column: slots[index].column, heading: slots[index].heading, text: text)) }
    }
    guard !isFiller else { return strays.noteBlankRow() }
    hasRows = true
    let place = Place.line(rows.line)
    if let fault {
      followsBrokenRow = followsBrokenRow || rows.flaw == .unclosedQuote
      return try collector.reject(fault, at: place, text: rows.text)
    }
    followsBrokenRow = false
    var style = style
    style.isForOthers = isForOthers
    guard try cells.isEmpty || strays.admit(&cells, style: &style, at: place, telling: collector) else { return }
    if rows.count < header.headings.count, header.delimiter != 9,
      header.headings[rows.count...].contains(where: { !$0.isEmpty })
    {
      try collector.warn("\(widthReport); the rest are taken as empty", at: place)
    }
    if rows.isUnended { try collector.send(.unendedRow(ending(at: place))) }
    try collector.add(cells, style: style, at: place, text: rows.text)
  }

  /// Goodreads always fills in the copies, and hardly ever the spoiler. For others, shelfie does the reverse.
  private var isForOthers: Bool {
    guard let columns = audienceColumns, max(columns.spoiler, columns.copies) < rows.count else { return false }
    return rows.isEmpty(at: columns.copies) && !rows.isEmpty(at: columns.spoiler)
  }

  private func ending(at place: Place) -> UnendedRow {
    // A closing quotation mark shows that the last cell is whole.
    let first = rows.count - (rows.flaw == nil && rows.text.hasSuffix("\"") ? 0 : 1)
    func fields(from first: Int) -> FieldSet {
      slots.filter { $0.index >= first }.reduce([]) {
        $0.union($1.column >= .mayBeFinished ? FieldSet(.extras) : $1.column.fields)
      }
    }
    let reason = "the file ends in the middle of this row. If the row is whole, put a line break after it"
    return UnendedRow(
      fields: fields(from: first), lastCell: rows.cell(at: rows.count - 1),
      missingFields: fields(from: rows.count),
      rejection: Rejection(place: place.description, reason: reason, text: rows.text))
  }

  /// Without a spreadsheet's `="…"` around it, or the apostrophe that keeps it from being a formula.
  private static func text(of cell: UnsafeBufferPointer<UInt8>) -> String {
    var bytes = cell[...].stripped
    if bytes.first == UInt8(ascii: "="), bytes.count >= 3, bytes.starts(with: "=\"".utf8),
      bytes.last == UInt8(ascii: "\"")
    {
      bytes = bytes.dropFirst(2).dropLast().stripped
    } else if bytes.first == UInt8(ascii: "'"), let next = bytes.first(where: { $0 != UInt8(ascii: "'") }),
      "=+-@\t\n".utf8.contains(next)
    {
      bytes = bytes.dropFirst().stripped
    }
    return String(utf8: bytes)
  }

  private var widthReport: String {
    "\(rows.count) \(rows.count == 1 ? "cell" : "cells") where the header has \(header.headings.count)"
  }

  private var fault: String? {
    let width = header.headings.count
    switch rows.flaw {
    case .cellTooLong: return "a cell is longer than the limit of \(Limits.spelled(Limits.cellBytes))"
    case .tooManyColumns: return "more than \(Limits.columns) cells"
    // Tab-separated exports often quote nothing, so there a lone mark is text.
    case .unclosedQuote where header.delimiter != 9 || rows.count != width: return "a quotation mark is never closed"
    default: break
    }
    if rows.count > width {
      // An empty cell too many may be a shifted row, unless most rows have it.
      let isPadding = rows.count == usualWidth && rows.cells[width...].allSatisfy(\.stripped.isEmpty)
      return isPadding ? nil : widthReport + "; does a cell lack its quotation marks?"
    }
    // People leave out the empty cells at the end of a row, and editors trim tabs there.
    let mayBeShort = header.delimiter == 9 || (header.dialect.isPlain && header.delimiter != nil)
    return rows.count == width || (mayBeShort && !followsBrokenRow && (rows.count > 1 || width == 2))
      ? nil : widthReport
  }

  /// A blank row, a comment, a row of dashes, or the header again where two files were joined.
  private var isFiller: Bool {
    guard let first = cells.first else { return rows.flaw == nil && rows.cells.allSatisfy(\.stripped.isEmpty) }
    return strays.isRule(cells)
      || (!style.isVerbatim && rows.count == 1 && header.headings.count > 1 && first.text.hasPrefix("# "))
  }

  /// Whether a stray quote met another further down, so that the rows between them look like one cell.
  private var hasSwallowedRows: Bool {
    let delimiter = header.delimiter ?? 9
    let needed = max(header.headings.count - 1, 1)
    return (0..<rows.count).contains { index in
      guard rows.count != header.headings.count || !proseIndices.contains(index), !rows.isEmpty(at: index) else {
        return false
      }
      return rows.cell(at: index).withBytes { $0.contains(10) && $0.count { $0 == delimiter } >= needed }
    }
  }
}
