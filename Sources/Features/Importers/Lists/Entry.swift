import Books

/// What a file has for one book, on its way through the surveys to `RecordBuilder`.
struct Entry {
  /// Why an entry gets no record.
  enum Omission {
    /// Its cells have joined those of the first sitting with the same book.
    case laterSitting
    /// This column says that it is a film, an article or the like.
    case otherType(ListColumn)
  }

  /// It counts the entries of the whole file.
  let number: Int
  let list: EntryList
  /// In the order of `Column`.
  var cells: [Cell]
  var style: Style
  let place: Place
  var omission: Omission?

  func hasCell(in column: Column) -> Bool {
    cells.contains { $0.column == column }
  }

  /// Restores the order of the cells, after some have moved to another column.
  mutating func sortCells() {
    cells.sort { $0.column < $1.column }
  }
}

extension [Cell] {
  /// Gives an entry's cells the year or the month that its sheet, its section or the reader names.
  mutating func add(period: PartialDate) {
    let index = firstIndex { $0.column > .listYear } ?? count
    insert(Cell(column: .listYear, heading: "year of the list", text: period.description), at: index)
  }
}
