/// A row of any table. A line of text is decoded only as its cells are asked for.
protocol RowCells {
  /// The number of the row or the line, from 1.
  var number: Int { get }
  /// The number of its cells, with the empty ones that the file spells out.
  var width: Int { get }
  /// Nil for an empty cell. Columns are counted from 0.
  func value(at index: Int) -> TableCell?
  /// A quicker test than `value(at:)`, for a cell that is not read.
  func hasValue(at index: Int) -> Bool
  /// All cells that are not empty.
  var whole: TableRow { get }
}

/// A row that is held in memory.
struct TableRow: RowCells {
  let number: Int
  /// From left to right, without the empty ones.
  var cells: [TableCell]
  /// The number of cells that a line of text has.
  var statedWidth: Int?

  var width: Int { statedWidth ?? (cells.last?.index ?? -1) + 1 }
  var whole: TableRow { self }

  func hasValue(at index: Int) -> Bool { value(at: index) != nil }

  func value(at index: Int) -> TableCell? {
    // A cell is at the position of its column, or to the left of that if some are empty.
    var position = min(index, cells.count - 1)
    while position >= 0, cells[position].index > index {
      position -= 1
    }
    guard position >= 0, cells[position].index == index else { return nil }
    return cells[position]
  }
}
