import Books

/// Turns the rows of one table into entries for a `Collector`, whether it is in a workbook or in a text file.
///
/// Each row's cells are matched to the header's columns and made into text. Under "Title | Date Read | Rating", a row
/// whose cells are all dates gives the title "11/22/63" as it is shown, the date "2024-03-04", and the rating "4/5" that
/// the spreadsheet took for 5 April. Rows that are no books, such as totals and section headings, are left to
/// `StrayRows`. If a new header follows, the table starts again under it.
///
/// Each row is first offered to `admit`. If that says that it is a book, `add` passes it on.
struct TableReader {
  /// Where a table is.
  struct Site {
    /// Nil in a text file.
    var sheet: SheetName?
    /// The workbook's day number for 1 January 1970.
    var epoch: Int = WorkbookReader.epochOf1900
    /// The reader chose the sheet although it seems to list other things than books.
    var keepsOtherTypes: Bool = false

    func place(ofRow number: Int) -> Place {
      guard let sheet else { return .line(number) }
      return .row(number, sheet: sheet.text)
    }
  }

  private static let errorProblem: String = "with an error such as #VALUE! in a cell, which was not read"
  private static let formulaProblem: String =
    "with a formula that has no saved result; open the workbook, save it, and import it again"
  private static let ratingProblem: String =
    "with a rating such as 4/5 or 4.5 that the spreadsheet took for a date; it is read as a rating"

  private(set) var header: TableHeader
  /// One for each different header that the table has had. The last is the current one.
  private(set) var lists: [EntryList] = []
  /// The number of rows of totals and statistics, which were left out.
  var statisticsRowCount: Int { strays.statisticsRowCount }
  /// The number of rows that were taken by their keys or by a `DeviceLog`, and so are no entries.
  private(set) var ownRowCount: Int = 0
  /// How the current row is to be read.
  var style: Style

  private let site: Site
  private let collector: Collector
  private let ownRows: OwnRowReader?
  private let deviceLog: DeviceLogReader?
  private var columns: TableColumns
  private var ratings: RatingsAsDates
  private var strays: StrayRows
  /// The current row's cells. The array is reused.
  private var cells: [Cell] = []

  /// A reader for each of the tables that stand side by side. `sample` is the first rows, with those above the header.
  static func all(under headers: [TableHeader], at site: Site, sample: [TableRow], collector: Collector) throws
    -> [TableReader]
  {
    try headers.map { header in
      try TableReader(
        header: header, site: site, isOneOfSeveral: headers.count > 1, sample: sample, collector: collector)
    }
  }

  private init(header: TableHeader, site: Site, isOneOfSeveral: Bool, sample: [TableRow], collector: Collector) throws {
    self.header = header
    self.site = site
    self.collector = collector
    try header.announce(to: collector)

    ownRows = OwnRowReader(of: header, options: collector.options)
    deviceLog = try DeviceLogReader(of: header)
    columns = TableColumns(of: header, at: site, collector: collector)
    lists = [columns.list]
    style = columns.style
    ratings = RatingsAsDates(header: header, rows: sample)

    let caption = HeaderSearch.caption(of: header, in: sample)
    if let year = caption.flatMap(SheetName.year(mentionedIn:)) {
      columns.list.namedYear = year
    }
    let name = Self.name(of: site, caption: caption, isOneOfSeveral: isOneOfSeveral, fileName: collector.listName)
    strays = StrayRows(header: header, name: name, isSheet: site.sheet != nil)
  }

  /// What says when the table's books were read, or what their status is: its sheet's name, or the line above it.
  ///
  /// A period in the sheet's name counts for more than that line. The title of a text file says nothing of the kind.
  private static func name(of site: Site, caption: String?, isOneOfSeveral: Bool, fileName: String) -> SheetName? {
    let readsCaption = isOneOfSeveral || (site.sheet != nil && site.sheet?.period == nil)
    guard readsCaption, let caption else { return site.sheet }

    let name = SheetName(caption, year: SheetName.year(mentionedIn: fileName))
    return name.period != nil || name.status != nil ? name : site.sheet
  }

  mutating func noteBlankRow() {
    strays.noteBlankRow()
  }

  /// Whether the row is made of dashes, or is the header again where two files were joined.
  mutating func isSeparator(_ row: some RowCells) -> Bool {
    _ = loadCells(of: row)
    return strays.isSeparator(cells)
  }

  /// Loads the row's cells, and returns whether it is meant as a book.
  mutating func admit(_ row: some RowCells) throws -> Bool {
    guard row.number > header.line else { return false }
    if let deviceLog {
      try deviceLog.take(row, at: site.place(ofRow: row.number), collector: collector)
      ownRowCount += 1
      return false
    }
    if let ownRows, try ownRows.take(row, at: site.place(ofRow: row.number), collector: collector) {
      ownRowCount += 1
      return false
    }

    style = columns.style
    let faultyCells = loadCells(of: row)
    if let next = newHeader(in: row) {
      try restart(under: next)
      return false
    }

    let place = site.place(ofRow: row.number)
    let isMerged = cells.count == 1 && row.whole.cells.count == 1 && row.whole.cells[0].span.columns > 1
    let verdict = try strays.judge(&cells, style: &style, isMerged: isMerged, at: place, reportingTo: collector)
    if case .stray(let problem) = verdict {
      collector.tally(problem, at: place, of: columns.list)
    }
    guard verdict == .book || faultyCells.contains(where: isUncalculatedTitle) else { return false }

    for cell in faultyCells {
      collector.tally(cell.kind == .error ? Self.errorProblem : Self.formulaProblem, at: place, of: columns.list)
    }
    columns.countIgnoredCells(of: row)
    return true
  }

  /// Passes on the row that was admitted last. `text` is the row as the file has it.
  func add(_ row: some RowCells, text: @autoclosure () -> String) throws {
    try collector.add(cells, to: columns.list, style: style, at: site.place(ofRow: row.number), text: text())
  }

  mutating func finish() throws {
    try strays.endStatistics(reportingTo: collector)
    try deviceLog?.finish(collector: collector)
  }

  // MARK: Tables below this one

  /// The header of the next table, if this row is one. Tables that stand side by side are never followed by another.
  private func newHeader(in row: some RowCells) -> TableHeader? {
    guard columns.style.isHomemade, !header.isBesideOthers else { return nil }
    guard strays.isAtBreak || columns.hasHeadingAsTitle(cells) else { return nil }
    return HeaderSearch.laterHeader(in: row.whole, below: header, mapped: collector.mappedColumns)
  }

  /// Becomes the next table, whose columns may differ. The current section carries over.
  private mutating func restart(under next: TableHeader) throws {
    try next.announce(to: collector)
    if next.headings != header.headings {
      columns = TableColumns(of: next, at: site, collector: collector)
      lists.append(columns.list)
      ratings = RatingsAsDates(header: next, rows: [])
    }
    header = next
    strays.restart(under: next)
  }

  // MARK: Cells

  /// Fills `cells` from a row. Returns the cells that should have fed a field but have no value.
  private mutating func loadCells(of row: some RowCells) -> [TableCell] {
    cells.removeAll(keepingCapacity: true)
    var faultyCells: [TableCell] = []
    for index in columns.read.indices {
      guard let cell = row.value(at: columns.read[index].index) else { continue }
      let source = columns.read[index].source
      let column = columns.read[index].column

      if cell.lacksValue, !style.isVerbatim {
        // The value is unknown rather than empty, so it must not clear the field.
        style.stated.subtract(column.fields)
        if column.group != .extras {
          faultyCells.append(cell)
        }
      } else {
        let text = cell.kind == .text ? cell.text : text(of: cell, in: column, row: row.number)
        cells.append(Cell(column: column, heading: source.heading, text: text, source: source))
      }
    }

    if row.width > header.headings.count, header.headings.last != TableHeader.outside {
      loadCellsWithoutHeadings(of: row.whole)
    }
    return faultyCells
  }

  /// Adds the cells to the right of the last heading.
  private mutating func loadCellsWithoutHeadings(of row: TableRow) {
    for cell in row.cells where cell.index >= header.headings.count && !cell.lacksValue {
      let source = columns.columnWithoutHeading(at: cell.index)
      cells.append(Cell(column: .unknown, heading: source.heading, text: cell.shown, source: source))
    }
  }

  /// The cell's text for its column, which undoes what the spreadsheet has wrongly made a date or a number.
  private func text(of cell: TableCell, in column: Column, row: Int) -> String {
    switch cell.kind {
    case .date:
      if let rating = ratings.rating(in: cell) {
        collector.tally(Self.ratingProblem, at: site.place(ofRow: row), of: columns.list)
        return rating
      }
      let holdsTitles = column.group == .title || column == .series
      return holdsTitles ? cell.shown : cell.text
    case .number where column.mayHoldDates:
      return date(fromDayCount: cell.text)?.description ?? cell.text
    default:
      return cell.text
    }
  }

  /// A date that has lost its format is a count of five digits, such as 45355, from the workbook's first day.
  private func date(fromDayCount text: String) -> PartialDate? {
    guard text.prefix(while: \.isNumber).count == 5, let days = Double(text) else { return nil }
    return PartialDate(dayNumber: Int(days) - site.epoch)
  }

  /// A row whose title is a formula without a result counts as a book, so that it is reported.
  private func isUncalculatedTitle(_ cell: TableCell) -> Bool {
    cell.kind == .uncalculated && columns.read.contains { $0.index == cell.index && $0.column == .title }
  }
}
