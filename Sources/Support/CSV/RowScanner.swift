/// Finds the cells of one row in a buffer that may end before the row does.
///
/// It copies nothing: a cell is a range of the buffer, without its enclosing quotation marks. The row `a,"b ""c"""`
/// has the cells `a` and `b ""c""`, and the second is marked as having doubled quotes. If the buffer ends too early,
/// the caller adds bytes and scans the row again from its start.
struct RowScanner {
  typealias Bytes = UnsafeBufferPointer<UInt8>

  /// Where a cell's content is in the buffer.
  struct Cell {
    var range: Range<Int>
    var hasDoubledQuotes: Bool = false
  }

  /// What follows an opening quotation mark.
  private enum Quoted {
    /// A properly quoted cell. `end` is the delimiter or line end after it.
    case closed(Cell, end: Int, lineEnds: Int)
    /// Text follows the closing mark on the same line, as in `"No," he said`, so the marks are text.
    case literal(afterClosingMark: Int)
    case unclosed
    case needsMoreBytes
  }

  let delimiter: UInt8
  let limits: CSVReader.Limits
  /// Whether the input ends where the buffer does.
  var isAtEnd: Bool = false
  private(set) var cells: [Cell] = []
  private(set) var flaw: CSVReader.Flaw?
  /// How many line feeds the row's quoted cells hold.
  private(set) var innerLineEnds: Int = 0
  /// The index of the row's line feed, or the end of the input.
  private(set) var end: Int = 0

  /// Scans the row at `start`. False if that takes more bytes. With `oneLine`, no quoted cell may hold a line feed.
  mutating func scan(_ bytes: Bytes, from start: Int, oneLine: Bool) -> Bool {
    cells.removeAll(keepingCapacity: true)
    flaw = nil
    innerLineEnds = 0

    var cellStart = start
    while true {
      guard let (cell, cellEnd) = scanCell(bytes, from: cellStart, oneLine: oneLine) else { return false }
      if cellEnd == bytes.count, !isAtEnd { return false }

      add(cell)
      end = cellEnd
      if cellEnd == bytes.count || bytes[cellEnd] == CSVByte.lineFeed { return true }
      cellStart = cellEnd + 1
    }
  }

  /// The cell at `start`, and the index of the delimiter or line end after it. Nil if that takes more bytes.
  @inline(__always)
  private mutating func scanCell(_ bytes: Bytes, from start: Int, oneLine: Bool) -> (cell: Cell, end: Int)? {
    var index = skipSpaces(bytes, from: start)

    // Once a row has a flaw, its further quotation marks are text.
    if index < bytes.count, bytes[index] == CSVByte.quote, flaw == nil {
      switch scanQuoted(bytes, from: index + 1, oneLine: oneLine) {
      case .closed(let cell, let end, let lineEnds):
        innerLineEnds += lineEnds
        return (cell, end)
      case .literal(let afterClosingMark):
        index = afterClosingMark
      case .unclosed:
        flaw = .unclosedQuote
      case .needsMoreBytes:
        return nil
      }
    }

    while !isCellEnd(bytes, at: index) {
      index += 1
    }
    return (Cell(range: start..<index), index)
  }

  @inline(__always)
  private mutating func add(_ cell: Cell) {
    if cell.range.count > limits.cellBytes, flaw == nil {
      flaw = .cellTooLong
    }
    if cells.count < limits.columns {
      cells.append(cell)
    } else if flaw == nil {
      flaw = .tooManyColumns
    }
  }

  /// Looks for the closing mark. `start` is just after the opening one.
  private func scanQuoted(_ bytes: Bytes, from start: Int, oneLine: Bool) -> Quoted {
    var index = start
    var lineEnds = 0
    var hasDoubledQuotes = false

    while index < bytes.count {
      let byte = bytes[index]
      index += 1

      if byte == CSVByte.lineFeed {
        if oneLine || index - start > limits.cellBytes { return .unclosed }
        lineEnds += 1
      } else if byte == CSVByte.quote {
        if index < bytes.count, bytes[index] == CSVByte.quote {
          index += 1
          hasDoubledQuotes = true
          continue
        }

        let next = skipSpaces(bytes, from: index)
        if isCellEnd(bytes, at: next) {
          let cell = Cell(range: start..<index - 1, hasDoubledQuotes: hasDoubledQuotes)
          return .closed(cell, end: next, lineEnds: lineEnds)
        }
        // On a later line, a mark that text follows is more likely to open another cell than to close this one.
        if lineEnds > 0 { return .unclosed }
        return .literal(afterClosingMark: index)
      }
    }
    return isAtEnd ? .unclosed : .needsMoreBytes
  }

  @inline(__always)
  private func isCellEnd(_ bytes: Bytes, at index: Int) -> Bool {
    index >= bytes.count || bytes[index] == delimiter || bytes[index] == CSVByte.lineFeed
  }

  private func skipSpaces(_ bytes: Bytes, from start: Int) -> Int {
    var index = start
    while index < bytes.count, bytes[index] == UInt8(ascii: " ") {
      index += 1
    }
    return index
  }
}
