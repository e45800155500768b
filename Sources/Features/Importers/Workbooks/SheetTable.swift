import Books

/// Turns the rows of one table in a sheet into entries for a `Collector`.
///
/// Each row's cells are matched to the header's columns and made into text, much as a CSV file would have them. Under
/// "Title | Date Read | Rating", a row whose cells are all dates gives the title "11/22/63" as it is shown, the date
/// "2024-03-04", and the rating "4/5" that the spreadsheet took for 5 April. Rows that are no books, such as totals and
/// section headings, are left to `StrayRows`. If a new header follows a gap, the table starts again under it.
struct SheetTable {
  /// How many rows have one problem, and the first of them.
  private struct Tally {
    let firstRow: Int
    var count: Int = 0
  }

  private static let errorProblem: String = "with an error such as #VALUE! in a cell, which was not read"
  private static let formulaProblem: String =
    "with a formula that has no saved result; open the workbook, save it, and import it again"
  private static let ratingProblem: String =
    "with a rating such as 4/5 or 4.5 that the spreadsheet took for a date; it is read as a rating"

  private(set) var bookCount: Int = 0
  /// The number of rows of totals and statistics, which were left out.
  var statisticsRowCount: Int { earlierStatisticsRowCount + strays.statisticsRowCount }

  private let header: TableHeader
  private let sheet: SheetName
  /// The workbook's day number for 1 January 1970.
  private let epoch: Int
  private let collector: Collector
  /// The slots that are read, in the order of `Column`.
  private let slots: [TableHeader.Slot]
  private let style: Style
  private let ratings: RatingsAsDates
  /// Whether rows are left out if their type is "Podcast" or the like.
  private let skipsOtherTypes: Bool
  /// The index of the column of types. Nil if no row is left out for its type.
  private let typeIndex: Int?

  private var strays: StrayRows
  private var lastRow: Int
  /// The rows of statistics under earlier headers of this sheet.
  private var earlierStatisticsRowCount: Int = 0
  /// The problems that are reported once a sheet, by the words that follow the count in the warning.
  private var tallies: [String: Tally] = [:]

  // These two are reused from row to row.
  /// For each column, the position of its cell among the current row's cells.
  private var positions: [Int?]
  /// The current row's cells, as the collector takes them.
  private var cells: [Cell] = []

  /// `rows` are the sheet's first rows. They only show what the columns hold, and are not read here.
  init(
    header: TableHeader, sheet: SheetName, caption: SheetName?, skipsOtherTypes: Bool, rows: [SheetRow], epoch: Int,
    collector: Collector
  ) {
    self.header = header
    self.sheet = sheet
    self.epoch = epoch
    self.collector = collector
    self.skipsOtherTypes = skipsOtherTypes

    slots = Self.slots(of: header, in: sheet)
    style = header.style
    ratings = RatingsAsDates(header: header, rows: rows)
    typeIndex = skipsOtherTypes && header.dialect.isPlain ? header.typeIndex : nil
    strays = StrayRows(header: header, sheet: caption ?? sheet)
    lastRow = header.line
    positions = Array(repeating: nil, count: header.headings.count)
  }

  private static func slots(of header: TableHeader, in sheet: SheetName) -> [TableHeader.Slot] {
    // Sheets such as "2023" and "2024" may each number their rows from 1, so those numbers are no ids.
    let idsAreRowNumbers = header.dialect.isPlain && sheet.isOneOfSeveral

    var slots: [TableHeader.Slot] = []
    for slot in header.slots where slot.column != .ignored {
      if idsAreRowNumbers, slot.column == .ownID {
        slots.append(TableHeader.Slot(index: slot.index, column: .kept, heading: slot.heading))
      } else {
        slots.append(slot)
      }
    }
    return slots.sorted { $0.column < $1.column }
  }

  mutating func read(_ row: SheetRow) throws {
    guard row.number > header.line else { return }

    if let next = newHeader(in: row) {
      try restart(under: next)
      return
    }

    var style = self.style
    let faultyCells = loadCells(of: row, style: &style)

    if followsGap(row) {
      strays.noteBlankRow()
    }
    lastRow = row.number

    let place = Place.row(row.number, sheet: sheet.text)
    let isOneWideCell = row.cells.count == 1 && row.cells[0].span.columns > 1
    let isBook = try strays.admit(&cells, style: &style, isMerged: isOneWideCell, at: place, reportingTo: collector)
    guard isBook || faultyCells.contains(where: isUncalculatedTitle) else { return }

    if let heading = headingOfOtherType(in: row) {
      tally("left out, as \(heading.quotedForMessage) says that they are not books", in: row.number)
      return
    }

    for cell in faultyCells {
      let problem = cell.kind == .error ? Self.errorProblem : Self.formulaProblem
      tally(problem, in: row.number)
    }
    bookCount += 1
    try collector.add(cells, style: style, at: place, text: csvLine(of: row))
  }

  /// Gives one warning for each kind of problem that the rows had.
  func finish() throws {
    for (problem, tally) in tallies.sorted(by: { $0.key < $1.key }) {
      let place = Place.row(tally.firstRow, sheet: sheet.text)
      try collector.warn("\(tally.count.counting("row")) from here on \(problem)", at: place)
    }
  }

  private mutating func tally(_ problem: String, in row: Int) {
    tallies[problem, default: Tally(firstRow: row)].count += 1
  }

  // MARK: Tables below this one

  private func followsGap(_ row: SheetRow) -> Bool {
    row.number > lastRow + 1
  }

  /// The header of the next table, if this row is one. Tables that stand side by side are never followed by another.
  private func newHeader(in row: SheetRow) -> TableHeader? {
    guard header.dialect.isPlain, !header.headings.contains(TableHeader.outside) else { return nil }
    guard strays.isAtBreak || followsGap(row) else { return nil }
    return SheetHeader.laterHeader(in: row, mapped: collector.mappedColumns, hidden: header.hiddenColumns)
  }

  /// Becomes the next table of the sheet, whose columns may differ. The counts and the current section carry over.
  private mutating func restart(under next: TableHeader) throws {
    var table = SheetTable(
      header: next, sheet: sheet, caption: nil, skipsOtherTypes: skipsOtherTypes, rows: [], epoch: epoch,
      collector: collector)
    table.strays.resume(after: strays)
    table.bookCount = bookCount
    table.tallies = tallies
    table.earlierStatisticsRowCount = statisticsRowCount

    if next.headings != header.headings {
      try collector.endList()
    }
    try next.announce(to: collector)
    self = table
  }

  // MARK: Cells

  /// Fills `positions` and `cells` from a row. Returns the cells that should have fed a field but have no value.
  private mutating func loadCells(of row: SheetRow, style: inout Style) -> [SheetCell] {
    for index in positions.indices {
      positions[index] = nil
    }
    for (position, cell) in row.cells.enumerated() where cell.index < positions.count {
      positions[cell.index] = position
    }

    cells.removeAll(keepingCapacity: true)
    var faultyCells: [SheetCell] = []
    for slot in slots {
      guard let position = positions[slot.index] else { continue }
      let cell = row.cells[position]

      if cell.lacksValue {
        // The value is unknown rather than empty, so it must not clear the field.
        style.stated.subtract(slot.column.fields)
        if slot.column.group != .extras {
          faultyCells.append(cell)
        }
      } else {
        let text = text(of: cell, in: slot.column, row: row.number)
        cells.append(Cell(column: slot.column, heading: slot.heading, text: text))
      }
    }

    loadCellsWithoutHeadings(of: row)
    return faultyCells
  }

  /// Adds the cells to the right of the last heading, unless another table stands there.
  private mutating func loadCellsWithoutHeadings(of row: SheetRow) {
    for cell in row.cells where cell.index >= positions.count && !cell.lacksValue {
      guard header.headings.last != TableHeader.outside else { return }
      cells.append(Cell(column: .unknown, heading: "column \(cell.index + 1)", text: cell.shown))
    }
  }

  /// The cell's text for its column, which undoes what the spreadsheet has wrongly made a date or a number.
  private mutating func text(of cell: SheetCell, in column: Column, row: Int) -> String {
    switch cell.kind {
    case .date:
      if let rating = ratings.rating(in: cell) {
        tally(Self.ratingProblem, in: row)
        return rating
      }
      return Self.holdsTitles(column) ? cell.shown : cell.text
    case .number where Self.mayHoldDates(column):
      return date(fromDayCount: cell.text)?.description ?? cell.text
    default:
      return cell.text
    }
  }

  /// A date that has lost its format is a count of five digits, such as 45355, from the workbook's first day.
  private func date(fromDayCount text: String) -> PartialDate? {
    guard text.prefix(while: \.isNumber).count == 5, let days = Double(text) else { return nil }
    return PartialDate(dayNumber: Int(days) - epoch)
  }

  private static func holdsTitles(_ column: Column) -> Bool {
    column.group == .title || column == .series
  }

  private static func mayHoldDates(_ column: Column) -> Bool {
    column.holdsDates || column.isUndecided || column == .isRead
  }

  /// A row whose title is a formula without a result counts as a book, so that it is reported.
  private func isUncalculatedTitle(_ cell: SheetCell) -> Bool {
    cell.kind == .uncalculated && slots.contains { $0.index == cell.index && $0.column == .title }
  }

  /// The heading of the column of types, if the current row's cell there says that it is not a book.
  private func headingOfOtherType(in row: SheetRow) -> String? {
    guard let typeIndex, let position = positions[typeIndex] else { return nil }
    guard SheetKind.isOtherType(row.cells[position].text) else { return nil }
    return header.headings[typeIndex]
  }

  /// The row as CSV under the workbook's first header, so that the rejected rows of all sheets can be mended and
  /// imported as one file. Cells of other columns come last.
  private func csvLine(of row: SheetRow) -> String {
    let firstHeadings = collector.firstHeadings
    var texts = Array(repeating: "", count: firstHeadings.count)

    for cell in row.cells {
      let heading = cell.index < header.headings.count ? header.headings[cell.index] : ""
      guard heading != TableHeader.outside else { continue }

      let freeColumn = firstHeadings.indices.first { index in
        texts[index].isEmpty && firstHeadings[index].lowercased() == heading.lowercased()
      }
      if let freeColumn {
        texts[freeColumn] = cell.text
      } else {
        texts.append(cell.text)
      }
    }
    return TableHeader.csvLine(of: texts)
  }
}
