import Books

/// What the columns of a list hold where their headings do not say enough. `LayoutRules` works it out.
///
/// Applying it to a row moves each such cell into a column that `RecordBuilder` knows. If "Date" was found to be the
/// date finished, its cells go to `.finished`, and otherwise to the extras.
struct ListLayout {
  /// The headings that may be over dates, and had a value in the first rows.
  let sampledHeadings: Set<String>
  /// What was decided, by heading.
  var meanings: [String: Column] = [:]
  /// The headings that are taken for the date finished without saying so themselves.
  var guessedHeadings: Set<String> = []
  /// The headings over bare years of reading, in a list that also has a column of more exact dates.
  var yearHeadings: Set<String> = []
  var dateParts: DatePartColumns?
  /// Whether the list has a column in which a book can be marked as finished, even if none is.
  var canSayFinished: Bool = false
  /// Whether one of those columns is for the date finished.
  var hasColumnOfFinishes: Bool = false

  /// The row with each cell in its decided column, and in the order of `Column`.
  func applied(to cells: [Cell]) -> [Cell] {
    guard !meanings.isEmpty || !yearHeadings.isEmpty || cells.contains(where: \.column.isUndecided) else {
      return cells
    }

    let isUnread = cells.contains(where: Self.saysUnread)
    let endDates = ColumnDates(cells.filter(holdsEndOfReading).map(\.text)).dates

    var result = cells
    if endDates.isEmpty, let dateParts {
      result = dateParts.joined(in: cells)
    }

    for index in result.indices where result[index].column != .partOfDate {
      let cell = result[index]
      if isUnread, guessedHeadings.contains(cell.heading) {
        // For a book that is not read yet, a bare date is some other date.
        result[index] = cell.moved(to: .kept)
      } else {
        result[index] = cell.moved(to: column(for: cell, besideEndDates: endDates))
      }
    }

    // The year of the list is the date finished, unless the book is unread or has a date of its own.
    if let index = result.firstIndex(where: { $0.column == .listYear }) {
      // A start is such a date only where its finish could have stood beside it.
      let hasOwnDate =
        !endDates.isEmpty
        || result.contains { $0.column.datesReading && ($0.column != .started || hasColumnOfFinishes) }
      let column: Column = hasOwnDate || isUnread ? .ignored : .finished
      result[index] = result[index].moved(to: column)
    }
    return result.sorted { $0.column < $1.column }
  }

  /// The fields that the decided columns feed, so that an emptied cell clears its field.
  var stated: FieldSet {
    let hasDates = dateParts != nil || meanings.values.contains(where: \.datesReading)
    return hasDates ? FieldSet(.readings) : []
  }

  /// The column that was decided for the cell's heading, or else its own.
  func meaning(of cell: Cell) -> Column { meanings[cell.heading] ?? cell.column }

  /// Whether the cell says that the book is still to be read, or is being read.
  private static func saysUnread(_ cell: Cell) -> Bool {
    if cell.column == .isRead, cell.text.flag == false { return true }
    guard cell.column == .status || cell.column == .shelves || cell.column == .isRead else { return false }
    let status = Shelf(cell.text).status
    return status == .toRead || status == .reading
  }

  /// Whether the cell may say when a reading ended, by more than a bare year that belongs to another column.
  private func holdsEndOfReading(_ cell: Cell) -> Bool {
    switch meaning(of: cell) {
    case .finished, .readings, .abandoned, .isRead:
      !yearHeadings.contains(cell.heading) && cell.heading != dateParts?.year
    default:
      false
    }
  }

  private func column(for cell: Cell, besideEndDates dates: [PartialDate]) -> Column {
    if let column = column(forYear: cell, besideEndDates: dates) { return column }
    if let column = meanings[cell.heading] { return column }
    guard cell.column.isUndecided, cell.column != .listYear else { return cell.column }
    return column(forUndecided: cell)
  }

  /// Where a bare year goes in a row that also has a date. Nil for any other cell.
  private func column(forYear cell: Cell, besideEndDates dates: [PartialDate]) -> Column? {
    guard yearHeadings.contains(cell.heading), let year = LooseNumber.year(cell.text) else { return nil }
    guard let distance = dates.map({ abs($0.year - year) }).min() else { return nil }

    // The same year is the same reading.
    if distance == 0 { return .partOfDate }
    // So is one that is off by one, as when a book runs into January.
    if distance == 1 { return .kept }
    // Any other year is another reading, if the heading says that it is a year of reading.
    return guessedHeadings.contains(cell.heading) ? .kept : .finished
  }

  /// A column that got no meaning goes to the extras. One that was empty in the first rows is judged cell by cell.
  private func column(forUndecided cell: Cell) -> Column {
    guard !sampledHeadings.contains(cell.heading), ColumnDates([cell.text]).areDates else { return .kept }
    switch cell.column {
    case .mayBeFinished: return .finished
    case .mayBeStarted: return .started
    default: return .kept
    }
  }
}
