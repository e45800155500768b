import Books

/// The year that a list's dates lack.
struct ListYear {
  let period: PartialDate
  /// The list has no dates at all, and the reader says that its books were read in this year.
  let isForAllBooks: Bool
}

/// Finds the year for a log whose dates are such as "March" or "Jan 5", and completes them.
///
/// The year is that of the row, of its section or sheet, of `--read-in`, or in the name of the sheet or the file,
/// whichever is found first. So "March" in `books 2023.csv` is March 2023. With no year anywhere, the reader is asked.
struct YearSurvey: Survey {
  /// From `--read-in`.
  let given: Int?

  func decide(from entries: [Entry]) -> [ImportEvent] {
    var remarks: [ImportEvent] = []
    for sample in ColumnSample.ofNewLists(in: entries) where sample.isHomemade && !sample.isNamedAsWishList {
      remarks += decide(for: sample)
    }
    return remarks
  }

  func apply(to entry: inout Entry) {
    guard entry.style.isHomemade else { return }

    if let year = entry.list.year, !entry.hasCell(in: .listYear), Self.takes(year, entry) {
      entry.cells.add(period: year.period)
    }
    entry.cells = YearlessDates.completed(entry.cells)
  }

  private func decide(for sample: ColumnSample) -> [ImportEvent] {
    let list = sample.list
    let columns = list.columns.filter { Self.mayHoldDatesOfReading($0, in: sample) }
    let years = Set(columns.flatMap { sample.dates(in: $0).dates.map(\.year) })

    guard let yearless = Self.firstYearlessCell(in: sample, columns: columns) else {
      if let given, let period = PartialDate(year: given), years.isEmpty {
        list.year = ListYear(period: period, isForAllBooks: true)
      }
      return []
    }

    // A name does not give the year of a log that has dates of other years.
    let namedYear = (SheetName.year(mentionedIn: list.name) ?? list.namedYear).flatMap { year in
      years.isSubset(of: [year - 1, year]) ? year : nil
    }
    guard let year = given ?? namedYear, let period = PartialDate(year: year) else {
      list.doubts.append(Self.doubt(about: yearless))
      return []
    }

    list.year = ListYear(period: period, isForAllBooks: false)
    return Self.remarks(on: year, isGiven: given != nil, cell: yearless, in: sample)
  }

  private static func takes(_ year: ListYear, _ entry: Entry) -> Bool {
    guard year.isForAllBooks else { return entry.cells.contains(where: YearlessDates.lacksYear) }

    // Where the books that were read are ticked, one without a tick was not read.
    let hasTicks = entry.list.columns.contains { $0.meaning == .isRead }
    if hasTicks, !entry.hasCell(in: .isRead) { return false }
    return entry.style.listStatus == nil || entry.style.listStatus == .read
  }

  /// Beside a publisher, a bare "Month" is that of publication, unless the list is about reading.
  private static func mayHoldDatesOfReading(_ column: ListColumn, in sample: ColumnSample) -> Bool {
    guard column.meaning == .month || column.meaning == .date else {
      return YearlessDates.mayHoldStartOrFinish(column.meaning)
    }
    return sample.isAboutReading || HeadingWords(column.heading).isAboutReading || !sample.stated.has(.publisher)
  }

  /// The first date without a year, in a row that does not give one by other means.
  private static func firstYearlessCell(in sample: ColumnSample, columns: [ListColumn]) -> Cell? {
    // `LayoutSurvey` joins a month with a column of recent years.
    let hasYears = sample.columns(meaning: [.year]).contains { column in
      HeadingWords(column.heading).isJustYear && !column.isMapped && sample.dates(in: column).areRecent
    }

    for cells in sample.rows where YearlessDates.year(of: cells) == nil {
      for cell in cells where columns.contains(where: { $0 === cell.source }) && YearlessDates.lacksYear(cell) {
        if cell.column != .month || !hasYears { return cell }
      }
    }
    return nil
  }

  // MARK: Messages

  private static func doubt(about cell: Cell) -> EntryList.Doubt {
    let lastYear = (PartialDate.today?.year ?? 2001) - 1
    return EntryList.Doubt(
      field: .readings,
      message: "no book has a date, since \(cell.heading) \(cell.text.quotedForMessage) lacks its year; "
        + "put the year in the file's name, or give it to `shelfie import` once, as in --read-in \(lastYear)")
  }

  private static func remarks(on year: Int, isGiven: Bool, cell: Cell, in sample: ColumnSample) -> [ImportEvent] {
    if let column = cell.source, startsAgain(sample.texts(in: column)) {
      return [
        .warning(
          "the months under \(cell.heading) start again after December, and are all taken to be in \(year); "
            + "if the log runs into another year, add a column headed \"Year read\"")
      ]
    }
    guard !isGiven else { return [] }
    return [.note("\(cell.heading) has no years, so the name's \(year) is taken; --read-in YEAR gives another")]
  }

  /// Whether the months are in order, but for a step from the end of a year back to its start.
  private static func startsAgain(_ texts: [String]) -> Bool {
    let months = texts.compactMap(DatePartColumns.month(in:))
    let steps = zip(months, months.dropFirst()).map { month, next in next - month }
    let stepsBack = steps.filter { $0 < 0 }
    let halfYear = 6
    return !stepsBack.isEmpty && 2 * stepsBack.count < steps.count && stepsBack.allSatisfy { $0 <= -halfYear }
  }
}
