/// Reads delimited rows from a stream of UTF-8 whose lines end in a line feed.
///
/// Quoting follows RFC 4180, with two allowances: there may be spaces around a quoted cell, and a quotation mark that
/// cannot be quoting is text. A quote that is never properly closed spoils only its own line.
///
///     var reader = CSVReader(bytes: Array(#"Emma,"Austen, Jane""#.utf8), delimiter: UInt8(ascii: ","), limits: limits)
///     while try reader.advance() {
///       print(reader.cells)  // ["Emma", "Austen, Jane"]
///     }
package struct CSVReader {
  /// A row over `rowBytes` is an error. Going over one of the other limits is only a `Flaw`.
  package struct Limits: Sendable {
    package var cellBytes: Int
    package var rowBytes: Int
    package var columns: Int

    package init(cellBytes: Int, rowBytes: Int, columns: Int) {
      self.cellBytes = cellBytes
      self.rowBytes = rowBytes
      self.columns = columns
    }
  }

  /// What is wrong with a row that could still be read.
  package enum Flaw: Equatable, Sendable {
    /// The row is one line, with its quotation marks taken as text from the unclosed one on.
    case unclosedQuote
    case cellTooLong
    /// The cells past the limit are left out.
    case tooManyColumns
  }

  /// A row that is longer than `Limits.rowBytes`.
  package struct RowTooLong: Error, Equatable {
    package let line: Int
  }

  /// Appends more bytes, or returns false at the end.
  package typealias Source = (inout [UInt8]) throws -> Bool

  /// The line on which the current row starts.
  package private(set) var line: Int
  /// The first flaw in the current row.
  package var flaw: Flaw? { row.flaw }
  /// How many cells the current row has.
  package var count: Int { row.cells.count }
  /// Whether the input ends in this row, with no line break.
  package var lacksFinalLineBreak: Bool { row.end == buffer.count }
  /// Whether a quoted cell of this row holds a line break.
  package var spansLines: Bool { row.innerLineEnds > 0 }

  private let source: Source
  private var buffer: [UInt8] = []
  /// Where the current row starts in the buffer.
  private var start: Int = 0
  private var hasRow: Bool = false
  private var row: RowScanner

  package init(delimiter: UInt8, limits: Limits, firstLine: Int = 1, source: @escaping Source) {
    line = firstLine
    self.source = source
    row = RowScanner(delimiter: delimiter, limits: limits)
  }

  package init(bytes: [UInt8], delimiter: UInt8, limits: Limits) {
    self.init(delimiter: delimiter, limits: limits) { _ in false }
    buffer = bytes
  }

  /// Moves to the next row, which may be blank. False at the end.
  package mutating func advance() throws -> Bool {
    if hasRow {
      line += row.innerLineEnds + 1
      start = min(row.end + 1, buffer.count)
    }

    while !scanBufferedRow() {
      guard !row.isAtEnd else { return false }
      try refill()
    }

    guard row.end - start <= row.limits.rowBytes else { throw RowTooLong(line: line) }
    hasRow = true
    return true
  }

  /// Cuts the current row down to its first line, for a caller that can tell that a stray quote joined several.
  package mutating func keepFirstLine() { _ = scan(oneLine: true) }

  /// `decode` sees the cell's bytes without their quoting.
  package func cell(
    at index: Int, decode: (UnsafeBufferPointer<UInt8>) -> String = { String(decoding: $0, as: UTF8.self) }
  ) -> String {
    let cell = row.cells[index]
    return buffer.withUnsafeBufferPointer { bytes in
      let raw = UnsafeBufferPointer(rebasing: bytes[cell.range])
      guard cell.hasDoubledQuotes else { return decode(raw) }
      return withUnsafeTemporaryAllocation(of: UInt8.self, capacity: raw.count) { plain in
        var rawIndex = 0
        var count = 0
        while rawIndex < raw.count {
          let byte = raw[rawIndex]
          plain[count] = byte
          count += 1
          // The second mark of each pair is skipped.
          rawIndex += byte == CSVByte.quote ? 2 : 1
        }
        return decode(UnsafeBufferPointer(rebasing: plain[..<count]))
      }
    }
  }

  /// Also true past the end of the row.
  package func isEmpty(at index: Int) -> Bool { index >= row.cells.count || row.cells[index].range.isEmpty }

  package var cells: [String] { (0..<count).map { cell(at: $0) } }

  /// The current row as the file has it.
  package var text: String { String(decoding: buffer[start..<row.end], as: UTF8.self) }

  /// False if the buffer does not hold a whole row.
  private mutating func scanBufferedRow() -> Bool {
    start < buffer.count && scan(oneLine: false)
  }

  private mutating func scan(oneLine: Bool) -> Bool {
    buffer.withUnsafeBufferPointer { row.scan($0, from: start, oneLine: oneLine) }
  }

  /// Reads more input. It at least doubles the unfinished row, so that scanning a long row again and again stays linear.
  private mutating func refill() throws {
    buffer.removeFirst(start)
    start = 0
    hasRow = false
    guard buffer.count <= row.limits.rowBytes else { throw RowTooLong(line: line) }

    let wanted = min(buffer.count * 2, row.limits.rowBytes)
    repeat {
      let hasMore = try source(&buffer)
      row.isAtEnd = !hasMore
    } while !row.isAtEnd && buffer.count <= wanted
  }
}
