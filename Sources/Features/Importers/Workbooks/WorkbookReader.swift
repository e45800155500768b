import Books
import Platform

/// Receives a workbook's rows, and reads the sheets that are lists of books as one file.
///
/// `ExcelWorkbook` and `OpenDocumentWorkbook` drive it. For each sheet they call `beginSheet`, `hideColumns`, `add` for
/// each row, and `endSheet`. The first rows are held as a sample, from which `SheetHeader` finds the headings and
/// `SheetKind` judges the sheet. Of the sheets "2023", "Stats" and "TBR", the first and the last then get a
/// `SheetTable` that reads their rows, and the second is reported as skipped.
final class WorkbookReader {
  /// The day number of 1 January 1970 in a workbook that counts its days from 1904.
  static let epochOf1904: Int = 24107
  /// The day number of 1 January 1970 in a workbook that counts its days from 1900, as most do.
  static let epochOf1900: Int = 25569

  private static let headingAdvice: String =
    "no column is headed as a title or an ISBN; add a row of headings, or name the columns by heading or by letter, "
    + "as in --map A=title --map B=author"

  /// A cell that is merged with those below it.
  private struct TallCell {
    let cell: SheetCell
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
  private var fileYear: Int?
  private var reports: [SheetReport] = []
  /// The dialect of the sheets that have been read. Others are read only if their books come from the same source.
  private var dialect: Dialect?
  /// The names of the sheets whose books come from another source.
  private var sheetsOfOtherSources: [String] = []

  // The current sheet.
  private var sheetName: String = ""
  /// The sheet's first rows. Nil once the sheet has been judged.
  private var sample: [SheetRow]?
  private var textBytesBeforeSheet: Int = 0
  private var hiddenColumns: Set<Int> = []
  /// Empty until the sheet has been judged, and for a sheet that is skipped.
  private var tables: [SheetTable] = []
  private var tallCells: [TallCell] = []

  /// Reads one workbook. `rows` feeds its sheets to the reader.
  static func read(
    named name: String, storedSize: Int, options: ReadOptions, emit: @escaping (ImportEvent) throws -> Void,
    rows: (WorkbookReader) throws -> Void
  ) throws {
    let reader = try WorkbookReader(storedSize: storedSize, options: options, emit: emit)
    reader.fileYear = SheetName(Path.stem(of: name)).period?.year
    reader.collector.progress = { [unowned reader] in min(1, reader.progress) }

    try rows(reader)
    try reader.finish()
  }

  private init(storedSize: Int, options: ReadOptions, emit: @escaping (ImportEvent) throws -> Void) throws {
    self.options = options
    joiner = SheetJoiner(emit: emit)
    collector = try Collector(name: "", options: options, emit: joiner.receive)
    textLimit = Limits.mostUnpackedBytes(from: storedSize) * 2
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
  func checkLimits(adding cell: SheetCell, after count: Int, inRow row: Int) throws {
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
  func add(_ row: SheetRow) throws -> Bool {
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

    for table in tables {
      try table.finish()
    }
    reports[reports.count - 1].rows = tables.map(\.bookCount).reduce(0, +)
    reports[reports.count - 1].statisticsRows = tables.map(\.statisticsRowCount).reduce(0, +)
    try collector.endList()
    tables = []
  }

  private func passToTables(_ row: SheetRow) throws {
    for index in tables.indices {
      try tables[index].read(row)
    }
  }

  /// The row with a copy of each cell from above that is merged down into it, such as an author beside three titles.
  private func fillingMergedCells(in row: SheetRow) throws -> SheetRow {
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

    let headers = SheetHeader.find(
      in: rows, dialect: try chosenDialect(), mapped: collector.mappedColumns, hidden: hiddenColumns)
    guard let header = headers.first else {
      try rejectSheetWithoutHeader(isEmpty: rows.isEmpty)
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
    try announceSheet(with: headers)
    // A sheet that was chosen despite an objection is read whole, whatever the types of its rows.
    tables = makeTables(under: headers, sample: rows, skipsOtherTypes: objection == nil)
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
  private func rejectSheetWithoutHeader(isEmpty: Bool) throws {
    if hasChosenSheets {
      let cause = isEmpty ? "it is empty" : Self.headingAdvice
      throw Refusal("sheet \(sheetName.quotedForMessage): \(cause)")
    }
    skipSheet(because: isEmpty ? SheetReport.emptySheet : SheetReport.noHeading)
  }

  /// Starts the sheet's report, and gives the collector its name and its headings. `headers` must not be empty.
  private func announceSheet(with headers: [TableHeader]) throws {
    reports.append(SheetReport(name: sheetName, unknownColumns: headers.flatMap(\.unknownColumns)))
    collector.listName = sheetName
    for header in headers {
      try header.announce(to: collector)
    }

    // `--map` can name a column by its letter too.
    let letters = headers[0].headings.indices.map { SheetCell.letters(of: $0).lowercased() }
    collector.columnKeys.formUnion(letters)

    if headers[0].dialect.isPlain {
      try collector.send(.sheetBegins)
    }
  }

  private func makeTables(under headers: [TableHeader], sample: [SheetRow], skipsOtherTypes: Bool) -> [SheetTable] {
    let sheet = SheetName(sheetName, year: fileYear)
    // The period in a sheet's name counts for more than a caption, unless the sheet has several tables.
    let readsCaptions = sheet.period == nil || headers.count > 1

    return headers.map { header in
      let caption = readsCaptions ? SheetHeader.caption(of: header, in: sample, year: fileYear) : nil
      return SheetTable(
        header: header, sheet: sheet, caption: caption, skipsOtherTypes: skipsOtherTypes, rows: sample, epoch: epoch,
        collector: collector)
    }
  }

  // MARK: The end of the workbook

  private func finish() throws {
    try checkChosenSheetsExist()
    guard collector.hasDetected else { throw noBooksRefusal }

    progress = 1
    try collector.finish(notice: nil)
    try joiner.finish()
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
    let filledSheets = reports.filter { !$0.isEmpty }
    if !filledSheets.isEmpty, filledSheets.allSatisfy({ $0.skipReason == SheetReport.noHeading }) {
      return Refusal("in every sheet, " + Self.headingAdvice)
    }

    let sheetsWithReasons = reports.prefix(20).map { "\($0.name.quotedForMessage): \($0.skipReason ?? "")" }
    let reasons = sheetsWithReasons.joined(separator: "; ")
    return Refusal("no sheet is a list of books (\(reasons)); --sheet NAME takes one all the same")
  }
}
