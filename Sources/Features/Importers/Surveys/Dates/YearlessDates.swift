import Books

/// Completes dates such as "March 4" or "12/25" with the year that their row or their list gives.
///
/// In a row that has 2023 under "Year Read", "Jan 5" under "Finished" becomes "Jan 5 2023". "Dec 20" under "Started"
/// would then lie after the finish, so it becomes "Dec 20 2022".
enum YearlessDates {
  static func completed(_ cells: [Cell]) -> [Cell] {
    var cells = cells
    if cells.contains(where: { $0.column == .month }) {
      for index in cells.indices {
        readShortNumberBesideMonth(&cells[index])
      }
    }
    guard let year = year(of: cells) else { return cells }

    // The finishes come first, since each start is compared with the first date that was found.
    var firstDate: LooseDate?
    for index in cells.indices where mayHoldFinish(cells[index].column) {
      let date = complete(&cells[index], in: year, notAfter: nil)
      firstDate = firstDate ?? date
    }
    for index in cells.indices where mayHoldStart(cells[index].column) {
      let date = complete(&cells[index], in: year, notAfter: firstDate)
      firstDate = firstDate ?? date
    }
    return cells
  }

  /// Whether the cell is a date of reading but for its year.
  static func lacksYear(_ cell: Cell) -> Bool {
    if cell.column == .month { return DatePartColumns.month(in: cell.text) != nil }
    guard mayHoldStartOrFinish(cell.column), !cell.text.isDigits, LooseDate(cell.text) == nil else { return false }

    let leapYear = 2000
    guard let date = LooseDate(adding(leapYear, to: cell.text)) else { return false }
    return date != PartialDate(year: leapYear).map(LooseDate.certain)
  }

  static func mayHoldStartOrFinish(_ column: Column) -> Bool { mayHoldStart(column) || mayHoldFinish(column) }

  private static func mayHoldFinish(_ column: Column) -> Bool {
    switch column {
    case .finished, .mayBeFinished, .isRead, .date, .abandoned: true
    default: false
    }
  }

  private static func mayHoldStart(_ column: Column) -> Bool {
    column == .started || column == .mayBeStarted
  }

  // MARK: Numbers beside a month

  /// In a row that has a month, 24 is the year 2024 under a heading that names a year, and otherwise a day.
  private static func readShortNumberBesideMonth(_ cell: inout Cell) {
    guard cell.text.utf8.count <= 2, cell.text.isDigits else { return }
    guard [.year, .finished, .mayBeFinished, .isRead].contains(cell.column) else { return }

    if cell.column == .year || HeadingWords(cell.heading).hasYear {
      guard cell.text.utf8.count == 2 else { return }
      let century = cell.text < "50" ? "20" : "19"
      cell = cell.with(text: century + cell.text)
    } else if mayBeDay(cell) {
      cell = cell.moved(to: .day)
    }
  }

  /// Under "Read" a number is a tick or a count. Under "Finished" only 1 is a tick.
  private static func mayBeDay(_ cell: Cell) -> Bool {
    guard cell.column == .isRead else { return true }
    return cell.heading.folded == "finished" && cell.text != "1"
  }

  // MARK: Adding the year

  /// The year in which the row says that the book was read, or else the year of its list.
  static func year(of cells: [Cell]) -> Int? {
    let yearCell = cells.first(where: isYearRead) ?? cells.first { $0.column == .listYear }
    guard let yearCell else { return nil }
    return Int(yearCell.text.prefix(4))
  }

  private static func isYearRead(_ cell: Cell) -> Bool {
    guard cell.column == .finished || cell.column == .mayBeFinished else { return false }
    return cell.text.utf8.count == 4 && cell.text.isDigits
  }

  /// Adds the year to a cell that is a date only with one, or the year before if the date would lie after `finish`.
  ///
  /// Returns the cell's date, taking a missing year as `year`. Nil for a bare number, and for text that is no date.
  private static func complete(_ cell: inout Cell, in year: Int, notAfter finish: LooseDate?) -> LooseDate? {
    guard !cell.text.isDigits else { return nil }
    if let wholeDate = LooseDate(cell.text) { return wholeDate }
    guard let date = LooseDate(adding(year, to: cell.text)) else { return nil }

    // A book that was finished in January may have been begun in December.
    if let finish, isSurely(date, after: finish) {
      cell = cell.with(text: adding(year - 1, to: cell.text))
    } else {
      cell = cell.with(text: adding(year, to: cell.text))
    }
    return date
  }

  /// Writes the year in the style of the date: "March 4 2023", "4.3.2023", "3/4/2023" or "2023年3月4日".
  private static func adding(_ year: Int, to date: String) -> String {
    let date = date.hasSuffix(".") ? String(date.dropLast()) : date
    if date.contains(where: "月월".contains) { return "\(year)年" + date }
    if date.contains(where: \.isLetter) { return date + " \(year)" }
    if date.has(".") { return date + ".\(year)" }
    return date + "/\(year)"
  }

  /// Whether the start is the later date in every order of day and month in which both can be read.
  private static func isSurely(_ start: LooseDate, after finish: LooseDate) -> Bool {
    var canBeRead = false
    for order in DateOrder.allCases {
      guard let start = start.date(in: order), let finish = finish.date(in: order) else { continue }
      guard start > finish, !start.isCompatible(with: finish) else { return false }
      canBeRead = true
    }
    return canBeRead
  }
}
