/// Finds the cells of one row in a buffer that may end before the row does.
struct RowScanner {
  typealias Bytes = UnsafeBufferPointer<UInt8>

  struct Cell {
    var range: Range<Int>
    var hasDoubledQuotes: Bool = false
  }

  private enum Quoted {
    /// `next` is the delimiter or line end after the cell.
    case closed(Cell, next: Int, lineEnds: Int)
    /// Text follows the closing mark on the same line, so the marks are text.
    case literal(through: Int)
    case unclosed
    case needsMore
  }

  static let quote: UInt8 = UInt8(ascii: "\"")
  private static let lineFeed: UInt8 = 10

  let delimiter: UInt8
  let limits: CSVReader.Limits
  /// No more bytes will follow the buffer's.
  var isAtEnd: Bool = false
  private(set) var cells: [Cell] = []
  private(set) var flaw: CSVReader.Flaw?
  private(set) var innerLineEnds: Int = 0
  /// The row's line feed, or the end of the input.
  private(set) var end: Int = 0

  /// False if the row cannot be told without more bytes.
  mutating func scan(_ bytes: Bytes, from start: Int, oneLine: Bool) -> Bool {
    cells.removeAll(keepingCapacity: true)
    (flaw, innerLineEnds) = (nil, 0)
    var index = start
    while true {
      var cell = Cell(range: index..<index)
      var next = skipSpaces(bytes, from: index)
      var isQuoted = false
      if next < bytes.count, bytes[next] == Self.quote, flaw == nil {
        switch scanQuoted(bytes, from: next + 1, oneLine: oneLine) {
        case .closed(let quoted, let after, let lineEnds):
          (cell, next, isQuoted) = (quoted, after, true)
          innerLineEnds += lineEnds
        case .literal(let through): next = through
        case .unclosed: flaw = .unclosedQuote
        case .needsMore: return false
        }
      }
      if !isQuoted {
        while next < bytes.count, bytes[next] != delimiter, bytes[next] != Self.lineFeed { next += 1 }
        cell.range = index..<next
      }
      if next == bytes.count, !isAtEnd { return false }
      add(cell)
      end = next
      if next == bytes.count || bytes[next] == Self.lineFeed { return true }
      index = next + 1
    }
  }

  @inline(__always)
  private mutating func add(_ cell: Cell) {
    if cell.range.count > limits.cellBytes { flaw = flaw ?? .cellTooLong }
    if cells.count < limits.columns { cells.append(cell) } else { flaw = flaw ?? .tooManyColumns }
  }

  private func scanQuoted(_ bytes: Bytes, from start: Int, oneLine: Bool) -> Quoted {
    var (index, lineEnds, hasDoubledQuotes) = (start, 0, false)
    while index < bytes.count {
      let byte = bytes[index]
      index += 1
      if byte == Self.lineFeed {
        if oneLine || index - start > limits.cellBytes { return .unclosed }
        lineEnds += 1
      } else if byte == Self.quote {
        if index < bytes.count, bytes[index] == Self.quote {
          index += 1
          hasDoubledQuotes = true
          continue
        }
        let next = skipSpaces(bytes, from: index)
        if next == bytes.count || bytes[next] == delimiter || bytes[next] == Self.lineFeed {
          let cell = Cell(range: start..<index - 1, hasDoubledQuotes: hasDoubledQuotes)
          return .closed(cell, next: next, lineEnds: lineEnds)
        }
        return lineEnds == 0 ? .literal(through: index) : .unclosed
      }
    }
    return isAtEnd ? .unclosed : .needsMore
  }

  private func skipSpaces(_ bytes: Bytes, from start: Int) -> Int {
    var index = start
    while index < bytes.count, bytes[index] == UInt8(ascii: " ") { index += 1 }
    return index
  }
}
