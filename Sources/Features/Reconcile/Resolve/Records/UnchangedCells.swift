import Books

/// The ambiguous cells of a row whose text is the same as in the previous import.
///
/// Such a cell keeps its value, whatever the rest of its column suggests: an old "4" stays four stars when a new row
/// brings an "8" and the column is read as out of ten. If the reader says how to read the column, the cell is read
/// again, but even that is no change of mind.
struct UnchangedCells {
  /// As the new row has them.
  private var cells: [Field: Record.WrittenCell] = [:]

  init(from record: Record, to row: Record) {
    guard !record.writtenCells.isEmpty || !row.writtenCells.isEmpty else { return }
    let before = Self.cellsAsWritten(in: record)
    cells = Self.cellsAsWritten(in: row).filter { field, cell in
      before[field]?.text == cell.text
    }
  }

  func contains(_ field: Field) -> Bool { cells[field] != nil }

  /// Whether the field's cell is unchanged, and its new value is only a guess.
  func keepsValue(of field: Field) -> Bool {
    guard let cell = cells[field] else { return false }
    return cell.isGuess
  }

  private static func cellsAsWritten(in record: Record) -> [Field: Record.WrittenCell] {
    var cells: [Field: Record.WrittenCell] = [:]
    // A rating with no written cell is a plain number that was read as out of five.
    if let rating = record.rating {
      cells[.rating] = Record.WrittenCell(.rating, text: String(rating.stars), isGuess: true)
    }
    for cell in record.writtenCells {
      cells[cell.field] = cell
    }
    return cells
  }
}
