import Books
import Platform

/// Receives a workbook's rows, and reads the sheets that are lists of books as one file.
///
/// `ExcelWorkbook` and `OpenDocumentWorkbook` drive it. For each sheet they call `beginSheet`, `hideColumns`, `add` for
/// each row, and `endSheet`. The first rows are held as a sample, from which `HeaderSearch` finds the headings and
/// `SheetKind` judges the sheet. Of the sheets "2023", "Stats" and "TBR", the first and the last then get a
/// `TableReader` that reads their rows, and the second is reported as skipped.
final class WorkbookReader {
  /// The day number of 1 January 1970 in a workbook that counts its days from 1904.
  static let epochOf1904: Int = 24107
  /// The day number of 1 January 1970 in a workbook that counts its days from 1900, as most do.
  static let epochOf1900: Int = 25569

  /// A cell that is merged with those below it.
  private struct TallCell {
    let cell: TableCell
    let lastRow: Int
  }

  /// The day number that the workbook gives to 1 January 1970. Dates are stored as such numbers.
  var epoch: Int = WorkbookReader.epochOf1900
  /// How much has been read, from 0 to 1.
  var progress: Double = 0

  private let options: ReadOptions
  private let collector: Collector
  private let joiner: SheetJoiner
  /// The most text that all the cells together may have, in bytes.
  private let textLimit: Int
  private var textBytes: Int = 0
  /// The year in the name of the file, for sheets that are named after months.
  private let fileYear: Int?
  private var reports: [SheetReport] = []
  /// The lists of each sheet that was read, by its place in `reports`.
  private var lists: [Int: [EntryList]] = [:]
  /// The dialect of the sheets that have been read. Others are read only if their books come from the same source.
  private var dialect: Dialect?
  /// The names of the sheets whose books come from another source.
  private var sheetsOfOtherSources: [String] = []

  // The current sheet.
  private var sheetName: String = ""
  /// The sheet's first rows. Nil once the sheet has been judged.
  private var sample: [TableRow]?
  private var textBytesBeforeSheet: Int = 0
  private var hiddenColumns: Set<Int> = []
  /// Empty until the sheet has been judged, and for a sheet that is skipped.
  private var tables: [TableReader] = []
  private var lastRow: Int = 0
  private var tallCells: [TallCell] = []

  /// Reads one workbook. `rows` feeds its sheets to the reader.
  static func read(
    named name: String, storedSize: Int, options: ReadOptions, emit: @escaping (ImportEvent) throws -> Void,
    rows: (WorkbookReader) throws -> Void
  ) throws {
    var reader = try WorkbookReader(name: name, storedSize: storedSize, options: options, emit: emit)
    try rows(reader)

    // A log of sittings only repeats the books of the other sheets, unless there are none.
    let logs = reader.reports.filter { $0.skipReason == SheetReport.sittings }
    if !reader.collector.hasDetected, !logs.isEmpty {
      var options = options
      options.sheets = logs.map(\.name)
      reader = try WorkbookReader(name: name, storedSize: storedSize, options: options, emit: emit)
      try rows(reader)
    }
    try reader.finish()
  }

  private init(name: String, storedSize: Int, options: ReadOptions, emit: @escaping (ImportEvent) throws -> Void) throws
  {
    self.options = options
    joiner = SheetJoiner(emit: emit)
    collector = try Collector(name: Path.name(of: name), options: options, emit: joiner.receive)
    textLimit = Limits.mostUnpackedBytes(from: storedSize) * 2
    fileYear = SheetName(Path.stem(of: name)).period?.year
    collector.progress = { [unowned self] in min(1, progress) }
  }

  // MARK: Limits

  func place(_ row: Int) -> Place {
    .row(row, sheet: sheetName)
  }

  func cellTooLong(inRow row: Int) -> Refusal {
    Refusal("a cell is longer than the limit of \(Limits.spelled(Limits.cellBytes))", at: place(row))
  }

  /// Counts a cell that is about to join `count` others in a row, and throws if that goes beyond a limit.
  ///
  /// Shared and repeated cells could otherwise make endless text of a small file.
  func checkLimits(adding cell: TableCell, after count: Int, inRow row: Int) throws {
    textBytes += cell.text.utf8.count + 1
    guard cell.text.utf8.count <= Limits.cellBytes else { throw cellTooLong(inRow: row) }
    guard count < Limits.columns else { throw Refusal("more than \(Limits.columns) cells", at: place(row)) }
    guard textBytes <= textLimit else { throw Limits.expandsTooMuch }
  }

  // MARK: Sheets and rows

  /// Returns false if the sheet's rows are not wanted.
  func beginSheet(named name: String, isHidden: Bool) -> Bool {
    sheetName = name.tidied
    textBytesBeforeSheet = textBytes
    hiddenColumns = []
    tables = []
    lastRow = 0
    tallCells = []

    if let reason = reasonNotToOpenSheet(isHidden: isHidden) {
      skipSheet(because: reason)
      sample = nil
      return false
    }
    sample = []
    return true
  }

  /// Both formats describe a sheet's columns before its rows. `first` is counted from 0.
  func hideColumns(from first: Int, count: Int) {
    guard (0..<Limits.columns).contains(first), count > 0 else { return }
    let end = first + min(count, Limits.columns - first)
    hiddenColumns.formUnion(first..<end)
  }

  /// Returns false once no more rows of the sheet are wanted.
  func add(_ row: TableRow) throws -> Bool {
    let row = try fillingMergedCells(in: row)

    if sample == nil {
      try passToTables(row)
    } else {
      sample?.append(row)
      let hasEnoughRows = sample?.count == Limits.surveyedRows
      let isTooLarge = textBytes - textBytesBeforeSheet > Limits.entryBytes
      if hasEnoughRows || isTooLarge {
        try judgeSheet()
      }
    }
    return sample != nil || !tables.isEmpty
  }

  func endSheet() throws {
    try judgeSheet()
    guard !tables.isEmpty else { return }

    for index in tables.indices {
      try tables[index].finish()
    }
    lists[reports.count - 1] = tables.flatMap(\.lists)
    reports[reports.count - 1].rows = tables.map(\.ownRowCount).reduce(0, +)
    reports[reports.count - 1].statisticsRows = tables.map(\.statisticsRowCount).reduce(0, +)
    tables = []
  }

  private func passToTables(_ row: TableRow) throws {
    for index in tables.indices {
      // A sheet does not list its empty rows.
      let rowAbove = max(lastRow, tables[index].header.line)
      if row.number > rowAbove + 1 {
        tables[index].noteBlankRow()
      }

      guard try tables[index].admit(row) else { continue }
      try tables[index].add(row, text: tables[index].header.csvLine(of: row, under: collector.firstHeadings))
    }
    lastRow = row.number
  }

  /// The row with a copy of each cell from above that is merged down into it, such as an author beside three titles.
  private func fillingMergedCells(in row: TableRow) throws -> TableRow {
    guard !tallCells.isEmpty || row.cells.contains(where: { $0.span.rows > 1 }) else { return row }

    var filledColumns = Set(row.cells.map(\.index))
    tallCells.removeAll { $0.lastRow < row.number || filledColumns.contains($0.cell.index) }

    var filled = row
    for tall in tallCells {
      guard filledColumns.insert(tall.cell.index).inserted else { continue }
      try checkLimits(adding: tall.cell, after: filled.cells.count, inRow: row.number)
      filled.cells.append(tall.cell)
    }
    filled.cells.sort { $0.index < $1.index }

    for cell in row.cells where cell.span.rows > 1 {
      tallCells.append(TallCell(cell: cell, lastRow: row.number + cell.span.rows - 1))
    }
    return filled
  }

  // MARK: Judging a sheet

  /// Whether `--sheet` names the sheets to read.
  private var hasChosenSheets: Bool { !options.sheets.isEmpty }

  private func reasonNotToOpenSheet(isHidden: Bool) -> String? {
    guard hasChosenSheets else {
      return isHidden ? "hidden" : nil
    }
    let isChosen = options.sheets.contains { $0.tidied.caseFolded == sheetName.caseFolded }
    return isChosen ? nil : SheetReport.notChosen
  }

  private func skipSheet(because reason: String) {
    reports.append(SheetReport(name: sheetName, skipReason: reason))
  }

  /// Decides from the sample whether the sheet is read, and if so reads the sample. A second call does nothing.
  private func judgeSheet() throws {
    guard let rows = sample.take() else { return }

    let headers = HeaderSearch.find(
      in: rows, dialect: try chosenDialect(), mapped: collector.mappedColumns, hidden: hiddenColumns)
    guard let header = headers.first else {
      try rejectSheetWithoutHeader(rows)
      return
    }

    let rowsBelowHeader = rows.filter { $0.number > header.line }
    let objection = SheetKind(name: sheetName, header: header, rows: rowsBelowHeader).reasonToSkip
    if let objection, !hasChosenSheets {
      skipSheet(because: objection)
      return
    }
    if let dialect, dialect.source != header.dialect.source {
      sheetsOfOtherSources.append(sheetName)
      return
    }

    dialect = header.dialect
    reports.append(SheetReport(name: sheetName))

    // A sheet that was chosen despite an objection is read whole, whatever the types of its rows.
    let site = TableReader.Site(
      sheet: SheetName(sheetName, year: fileYear), epoch: epoch, keepsOtherTypes: objection != nil)
    tables = try TableReader.all(under: headers, at: site, sample: rows, collector: collector)
    if header.dialect.isPlain {
      try collector.send(.sheetBegins)
    }
    for row in rows {
      try passToTables(row)
    }
  }

  /// The dialect that `--format` names, if it names one.
  private func chosenDialect() throws -> Dialect? {
    guard case .table(let dialect)? = try options.chosenFormat()?.syntax else { return nil }
    return dialect
  }

  /// Such a sheet is skipped, or is an error if `--sheet` names it.
  private func rejectSheetWithoutHeader(_ rows: [TableRow]) throws {
    let table = UnknownTable(rows)
    if hasChosenSheets {
      throw Refusal("sheet \(sheetName.quotedForMessage): \(table?.refusalCause ?? "it is empty")")
    }

    let reason = table == nil ? SheetReport.emptySheet : SheetReport.noHeading
    reports.append(SheetReport(name: sheetName, skipReason: reason, mapOptions: table?.options))
  }

  // MARK: The end of the workbook

  private func finish() throws {
    try checkChosenSheetsExist()
    guard collector.hasDetected else { throw noBooksRefusal }

    progress = 1
    try collector.finish(notice: nil)
    try joiner.finish()
    for (index, lists) in lists {
      reports[index].rows += lists.map(\.entryCount).reduce(0, +)
    }
    try joiner.receive(.sheets(reports, others: sheetsOfOtherSources))
  }

  private func checkChosenSheetsExist() throws {
    let names = reports.map(\.name) + sheetsOfOtherSources
    let foldedNames = names.map(\.caseFolded)

    for chosen in options.sheets where !foldedNames.contains(chosen.tidied.caseFolded) {
      let list = names.prefix(40).map(\.quotedForMessage).joined(separator: ", ")
      throw Refusal("there is no sheet \(chosen.quotedForMessage); the sheets are \(list)")
    }
  }

  /// The error for a workbook of which no sheet was read.
  private var noBooksRefusal: Refusal {
    let sheetsWithReasons = reports.prefix(20).map { "\($0.name.quotedForMessage): \($0.skipReason ?? "")" }
    var cause = "no sheet is a list of books (\(sheetsWithReasons.joined(separator: "; ")))"
    if let advice = SheetReport.advice(on: reports) {
      cause += "; " + advice
    }
    return Refusal(cause)
  }
}
