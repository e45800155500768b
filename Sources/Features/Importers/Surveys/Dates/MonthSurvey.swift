import Books

/// Carries a month down to the rows below it, in a log that names each month only once.
///
///     Month    Title
///     January  Emma
///              Dune       was read in January too
///     March    Beloved
struct MonthSurvey: Survey {
  func decide(from entries: [Entry]) -> [ImportEvent] {
    var notes: [ImportEvent] = []
    for sample in ColumnSample.ofNewLists(in: entries) where sample.isHomemade {
      guard let column = sample.list.columns.first, Self.namesEachMonthOnce(column, in: sample) else { continue }
      sample.list.monthsAbove = MonthsAbove(column: column)
      notes.append(.note("A row that is empty under \(column.heading) has the month of the row above"))
    }
    return notes
  }

  func apply(to entry: inout Entry) {
    guard let months = entry.list.monthsAbove else { return }

    if let own = entry.cells.first(where: { $0.source === months.column }) {
      entry.list.monthsAbove?.last = own
    } else if let last = months.last {
      entry.cells.append(last)
      entry.sortCells()
    }
  }

  /// Such a column comes first, starts in the first row, and has gaps between its months.
  private static func namesEachMonthOnce(_ column: ListColumn, in sample: ColumnSample) -> Bool {
    guard column.meaning == .month else { return false }
    let isFilled = sample.rows.map { cells in cells.contains { $0.source === column } }
    guard isFilled.first == true, let last = isFilled.lastIndex(of: true) else { return false }

    let months = sample.texts(in: column)
    let repeatsMonth = zip(months, months.dropFirst()).contains { month, next in month == next }
    return !repeatsMonth && isFilled[..<last].contains(false)
  }
}

/// The column whose months are carried down, and its latest cell.
struct MonthsAbove {
  let column: ListColumn
  var last: Cell?
}
