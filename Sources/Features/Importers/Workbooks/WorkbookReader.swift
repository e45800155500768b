import Books
import Platform

/// Takes a workbook's rows, and reads the sheets that are lists of books as one file.
final class WorkbookReader {
  static let epochOf1904: Int = 24107
  static let epochOf1900: Int = 25569

  /// The number that the workbook gives to 1 January 1970.
  var epoch: Int = WorkbookReader.epochOf1900
  /// How much has been read, from 0 to 1.
  var share: Double = 0

  private let options: ReadOptions
  private let collector: Collector
  private let joiner: SheetJoiner
  private let textLimit: Int
  private var textBytes: Int = 0
  /// The year in the name of the file, for sheets that are named after months.
  private var fileYear: Int?
  private var name: String = ""
  /// The sheet's first rows, until they have shown what it is.
  private var sample: [SheetRow]?
  private var sampleStart: Int = 0
  private var hiddenColumns: Set<Int> = []
  private var tables: [SheetTable] = []
  /// Cells that are merged with those below them, each with its last row.
  private var tallCells: [(cell: SheetCell, lastRow: Int)] = []
  private var reports: [SheetReport] = []
  /// Of the first sheet taken. The others are read only if their books come from the same source.
  private var dialect: Dialect?
  private var otherSheets: [String] = []

  static func read(
    named name: String, storedSize: Int, options: ReadOptions, emit: @escaping (ImportEvent) throws -> Void,
    rows: (WorkbookReader) throws -> Void
  ) throws {
    let reader = try WorkbookReader(storedSize: storedSize, options: options, emit: emit)
    reader.fileYear = SheetName(Path.stem(of: name)).period?.year
    reader.collector.progress = { [unowned reader] in min(1, reader.share) }
    try rows(reader)
    try reader.finish()
  }

  private init(storedSize: Int, options: ReadOptions, emit: @escaping (ImportEvent) throws -> Void) throws {
    self.options = options
    joiner = SheetJoiner(emit: emit)
    collector = try Collector(name: "", options: options, emit: joiner.take)
    textLimit = Limits.unpacked(from: storedSize) * 2
  }

  func place(_ row: Int) -> Place { .row(row, sheet: name) }

  func cellTooLong(inRow row: Int) -> Refusal {
    Refusal("a cell is longer than the limit of \(Limits.spelled(Limits.cellBytes))", at: place(row))
  }

  /// Shared and repeated cells could otherwise make endless text of a small file.
  func check(_ cell: SheetCell, after count: Int, inRow row: Int) throws {
    textBytes += cell.text.utf8.count + 1
    guard cell.text.utf8.count <= Limits.cellBytes else { throw cellTooLong(inRow: row) }
    guard count < Limits.columns else { throw Refusal("more than \(Limits.columns) cells", at: place(row)) }
    guard textBytes <= textLimit else { throw Limits.expandsTooMuch }
  }

  /// False if the sheet's rows are not wanted.
  func begin(sheet: String, isHidden: Bool) -> Bool {
    (name, sample, sampleStart, tables, tallCells) = (sheet.tidied, [], textBytes, [], [])
    hiddenColumns = []
    let isChosen = options.sheets.contains { $0.tidied.caseFolded == name.caseFolded }
    guard !isChosen, isHidden || !options.sheets.isEmpty else { return true }
    reports.append(SheetReport(name: name, passedOver: options.sheets.isEmpty ? "hidden" : SheetReport.notChosen))
    sample = nil
    return false
  }

  /// Both formats tell of a sheet's columns before its rows. `first` counts from 0.
  func hideColumns(from first: Int, count: Int) {
    guard (0..<Limits.columns).contains(first), count > 0 else { return }
    hiddenColumns.formUnion(first..<first + min(count, Limits.columns - first))
  }

  /// False once no more rows of the sheet are wanted.
  func add(_ row: SheetRow) throws -> Bool {
    let row = try fillingMergedCells(in: row)
    guard sample != nil else {
      for index in tables.indices { try tables[index].read(row) }
      return !tables.isEmpty
    }
    sample?.append(row)
    if sample?.count == Limits.surveyedRows || textBytes - sampleStart > Limits.entryBytes { try judgeSheet() }
    return sample != nil || !tables.isEmpty
  }

  func endSheet() throws {
    try judgeSheet()
    guard !tables.isEmpty else { return }
    for index in tables.indices { try tables[index].finish() }
    reports[reports.count - 1].rows = tables.reduce(0) { $0 + $1.bookCount }
    reports[reports.count - 1].figures = tables.reduce(0) { $0 + $1.figureCount }
    try collector.endList()
    tables = []
  }

  private func fillingMergedCells(in row: SheetRow) throws -> SheetRow {
    guard !tallCells.isEmpty || row.cells.contains(where: { $0.span.rows > 1 }) else { return row }
    var (row, own) = (row, Set(row.cells.map(\.index)))
    tallCells.removeAll { $0.lastRow < row.number || own.contains($0.cell.index) }
    let added = row.cells.filter { $0.span.rows > 1 }.map { ($0, row.number + $0.span.rows - 1) }
    for (cell, _) in tallCells where own.insert(cell.index).inserted {
      try check(cell, after: row.cells.count, inRow: row.number)
      row.cells.append(cell)
    }
    tallCells += added
    row.cells.sort { $0.index < $1.index }
    return row
  }

  private func judgeSheet() throws {
    guard let rows = sample.take() else { return }
    let given = if case .table(let dialect)? = try options.chosenFormat()?.syntax { dialect } else { Dialect?.none }
    let headers = SheetHeader.find(in: rows, dialect: given, mapped: collector.mappedColumns, hidden: hiddenColumns)
    guard let header = headers.first else {
      let reason = rows.isEmpty ? "empty" : SheetReport.noHeading
      guard options.sheets.isEmpty else {
        throw Refusal("sheet \(name.cited): " + (rows.isEmpty ? "it is empty" : Self.headingAdvice))
      }
      return reports.append(SheetReport(name: name, passedOver: reason))
    }
    let kind = SheetKind(name: name, header: header, rows: rows.filter { $0.number > header.line })
    if options.sheets.isEmpty, let reason = kind.reasonToPassOver {
      return reports.append(SheetReport(name: name, passedOver: reason))
    }
    guard dialect.map({ $0.source == header.dialect.source }) ?? true else { return otherSheets.append(name) }
    dialect = header.dialect
    reports.append(SheetReport(name: name, unknownColumns: headers.flatMap(\.unknownColumns)))
    collector.listName = name
    try header.announce(to: collector)
    for other in headers.dropFirst() { try other.announce(to: collector) }
    collector.columnKeys.formUnion(header.headings.indices.map { SheetCell.letters(of: $0).lowercased() })
    if header.dialect.isPlain { try collector.send(.sheetBegins) }
    let sheet = SheetName(name, year: fileYear)
    tables = headers.map {
      SheetTable(
        header: $0, sheet: sheet,
        caption: sheet.period == nil || headers.count > 1 ? SheetHeader.caption(of: $0, in: rows, year: fileYear) : nil,
        skipsOtherTypes: kind.reasonToPassOver == nil, rows: rows, epoch: epoch,
        collector: collector)
    }
    for row in rows { for index in tables.indices { try tables[index].read(row) } }
  }

  private static let headingAdvice: String =
    "no column is headed as a title or an ISBN; add a row of headings, or name the columns by heading or by letter, as in --map A=title --map B=author"

  private func finish() throws {
    let names = reports.map(\.name) + otherSheets
    if let missing = options.sheets.first(where: { !names.map(\.caseFolded).contains($0.tidied.caseFolded) }) {
      throw Refusal(
        "there is no sheet \(missing.cited); the sheets are \(names.prefix(40).map(\.cited).joined(separator: ", "))")
    }
    guard collector.hasDetected else {
      let reasons = reports.prefix(20).map { "\($0.name.cited): \($0.passedOver ?? "")" }.joined(separator: "; ")
      let lacksHeadings = reports.allSatisfy { [SheetReport.noHeading, "empty"].contains($0.passedOver) }
      throw Refusal(
        lacksHeadings && reports.contains { $0.passedOver != "empty" }
          ? "in every sheet, " + Self.headingAdvice
          : "no sheet is a list of books (\(reasons)); --sheet NAME takes one all the same")
    }
    share = 1
    try collector.finish(notice: nil)
    try joiner.finish()
    try joiner.take(.sheets(reports, others: otherSheets))
  }
}
