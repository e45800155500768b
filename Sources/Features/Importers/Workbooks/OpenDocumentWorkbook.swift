import Books
import Platform

/// Turns the content of an .ods file into sheets and rows, and passes them to a `WorkbookReader`.
///
/// One XML file holds all the sheets. Each is a `table` of `table-row` elements, which hold cells. A cell has its value
/// in attributes, and the text that the reader sees in paragraphs (prefixes are left out here):
///
///     <table-cell value-type="date" date-value="2024-03-04"><p>4 Mar 24</p></table-cell>
///
/// Cells have no addresses, so positions are counted. A run of equal cells or rows is written once, with a count.
final class OpenDocumentWorkbook: XMLHandler {
  /// What a cell's `value-type` attribute says.
  private enum ValueType: String {
    case float, currency, percentage, date, boolean, error
    case unstated = ""
    /// Text, a time or anything else that is read as it is shown.
    case other
  }

  /// The attributes of a `table-cell`.
  private struct CellAttributes {
    var type: ValueType = .unstated
    var storedValue: String?
    /// The number of columns in a row that have this same cell.
    var repeats: Int = 1
    var span: TableCell.Span = TableCell.Span()
    var hasFormula: Bool = false
  }

  /// The most that a count of repeated or merged cells is taken to be.
  private static let maxCount: Int = 1 << 24
  /// The most spaces that one `s` element is taken to stand for.
  private static let maxSpaces: Int = 64

  private let reader: WorkbookReader
  /// The name of the style that is being defined.
  private var styleName: String?
  /// The styles that hide a sheet.
  private var hiddenStyles: Set<String> = []
  private var sheetCount: Int = 0
  /// Whether the reader wants the current sheet's rows.
  private var isReadingSheet: Bool = false
  /// How many elements are open within one that is skipped, such as a comment or a drawing, and including it.
  private var skippedDepth: Int = 0

  // The current row.
  private var row: Int = 1
  private var rowRepeats: Int = 1
  private var cells: [TableCell] = []

  // The current cell.
  private var column: Int = 0
  /// Nil between cells.
  private var cellAttributes: CellAttributes?
  private var shownText: [UInt8] = []
  private var paragraphCount: Int = 0
  private var isInParagraph: Bool = false

  static func read(_ archive: ZipArchive, into reader: WorkbookReader) throws {
    try TagList.read(archive["META-INF/manifest.xml"]) { tag in
      if tag.name.matches("encryption-data") { throw ForeignFile.encrypted }
    }
    guard let content = archive["content.xml"] else { throw Refusal("the workbook is damaged: it has no content") }

    try XMLScanner.scan(content, to: OpenDocumentWorkbook(reader)) { bytesRead in
      reader.progress = Double(bytesRead) / Double(max(1, content.size))
    }
  }

  private init(_ reader: WorkbookReader) {
    self.reader = reader
  }

  func begin(_ tag: XMLTag) throws {
    if skippedDepth > 0 {
      skippedDepth += 1
    } else if cellAttributes != nil {
      try beginInsideCell(tag)
    } else {
      try beginOutsideCell(tag)
    }
  }

  func add(text: UnsafeBufferPointer<UInt8>) throws {
    guard isInParagraph, skippedDepth == 0 else { return }
    try appendShown(text)
  }

  func end(_ name: XMLName) throws {
    if skippedDepth > 0 {
      skippedDepth -= 1
      return
    }

    switch name {
    case "p", "h": isInParagraph = false
    case "table-cell": try endCell()
    case "table-row": try endRow()
    case "table": try endSheet()
    default: break
    }
  }

  /// Ignores the element that has just begun, with all that is in it.
  private func skipElement() {
    skippedDepth = 1
  }

  // MARK: Sheets and rows

  private func beginOutsideCell(_ tag: XMLTag) throws {
    switch tag.name {
    case "table-cell" where isReadingSheet:
      beginCell(tag)
    case "covered-table-cell":
      // It lies under a merged cell.
      column += Self.count(tag["number-columns-repeated"])
      skipElement()
    case "table-column":
      noteColumns(tag)
    case "table-row":
      column = 0
      rowRepeats = Self.count(tag["number-rows-repeated"])
    case "table":
      try beginSheet(tag)
    case "shapes", "dde-links", "tracked-changes":
      skipElement()
    case "style":
      styleName = tag["name"]
    case "table-properties" where tag["display"] == "false" && hiddenStyles.count < Limits.styles:
      hiddenStyles.insert(styleName ?? "")
    case "null-date" where tag["date-value"]?.hasPrefix("1904") == true:
      reader.epoch = WorkbookReader.epochOf1904
    default:
      break
    }
  }

  private func beginSheet(_ tag: XMLTag) throws {
    sheetCount += 1
    guard sheetCount <= Limits.sheets else { throw Limits.tooManySheets }
    row = 1
    column = 0

    let isHidden = hiddenStyles.contains(tag["style-name"] ?? "")
    isReadingSheet = reader.beginSheet(named: tag["name"] ?? "", isHidden: isHidden)
    if !isReadingSheet {
      skipElement()
    }
  }

  private func endSheet() throws {
    isReadingSheet = false
    try reader.endSheet()
  }

  private func noteColumns(_ tag: XMLTag) {
    let count = Self.count(tag["number-columns-repeated"])
    if let visibility = tag["visibility"], visibility != "visible" {
      reader.hideColumns(from: column, count: count)
    }
    column += count
  }

  private func endRow() throws {
    // A repeated row is passed on once, since its copies add nothing.
    if !cells.isEmpty {
      isReadingSheet = try reader.add(TableRow(number: row, cells: cells))
    }
    cells.removeAll(keepingCapacity: true)
    row += rowRepeats
  }

  // MARK: Cells

  private func beginCell(_ tag: XMLTag) {
    var attributes = CellAttributes()
    tag.forEachAttribute { name, bytes in
      // Computed, so that no string is made for an attribute that is not read.
      var text: String { String(utf8: bytes[...]) }

      switch name {
      // LibreOffice adds a second type, and only that one distinguishes an error from text.
      case "value-type" where attributes.type != .error: attributes.type = ValueType(rawValue: text) ?? .other
      case "value", "date-value", "boolean-value", "string-value": attributes.storedValue = text
      case "number-columns-repeated": attributes.repeats = Self.count(text)
      case "number-columns-spanned": attributes.span.columns = Self.count(text)
      case "number-rows-spanned": attributes.span.rows = Self.count(text)
      case "formula": attributes.hasFormula = true
      default: break
      }
    }

    cellAttributes = attributes
    paragraphCount = 0
    shownText.removeAll(keepingCapacity: true)
  }

  private func beginInsideCell(_ tag: XMLTag) throws {
    switch tag.name {
    case "p", "h":
      if paragraphCount > 0 {
        try appendShown("\n".utf8)
      }
      paragraphCount += 1
      isInParagraph = true
    case "s":
      let spaces = min(Self.count(tag["c"]), Self.maxSpaces)
      try appendShown(repeatElement(UInt8(ascii: " "), count: spaces))
    case "tab":
      try appendShown("\t".utf8)
    case "line-break":
      try appendShown("\n".utf8)
    case "span", "a", "ruby", "ruby-base", "date", "title", "sheet-name":
      // The text in these is part of the cell's.
      break
    default:
      skipElement()
    }
  }

  private func appendShown(_ bytes: some Collection<UInt8>) throws {
    shownText += bytes
    guard shownText.count <= Limits.cellBytes else { throw reader.cellTooLong(inRow: row) }
  }

  private func endCell() throws {
    guard let attributes = cellAttributes.take() else { return }
    defer { column += attributes.repeats }

    guard var cell = currentCell(with: attributes) else { return }
    cell.span = attributes.span

    // A value that is filled across the whole sheet is repeated only up to the limit on columns.
    let copies = max(1, min(attributes.repeats, Limits.columns - column))
    for index in column..<column + copies {
      cell.index = index
      try reader.checkLimits(adding: cell, after: cells.count, inRow: row)
      cells.append(cell)
    }
  }

  /// The cell that has just been read, or nil if it is empty.
  private func currentCell(with attributes: CellAttributes) -> TableCell? {
    let shown = shownText.withUnsafeBufferPointer { String(utf8: $0[...].stripped) }

    switch (attributes.type, attributes.storedValue) {
    case (.error, _):
      return TableCell(index: column, text: shown, kind: .error)
    case (.float, let stored?), (.currency, let stored?):
      return TableCell(index: column, number: stored)
    case (.percentage, let stored?):
      return TableCell(index: column, number: stored, isPercentage: true)
    case (.date, let stored?):
      return dateCell(stored: stored, shown: shown)
    case (.boolean, let stored?):
      return TableCell(index: column, text: stored.uppercased())
    case (.unstated, _) where attributes.hasFormula && paragraphCount == 0:
      return TableCell(index: column, text: "", kind: .uncalculated)
    default:
      let text = shown.isEmpty ? attributes.storedValue?.stripped : shown
      guard let text, !text.isEmpty else { return nil }
      return TableCell(index: column, text: text)
    }
  }

  /// Nil for day 0, which is 30 December 1899, and for the years up to 1. These stand for no date.
  private func dateCell(stored: String, shown: String) -> TableCell? {
    let day = stored.prefix("YYYY-MM-DD".utf8.count)
    guard let date = PartialDate(String(day)), date.year > 1, !stored.hasPrefix("1899-12-30") else { return nil }
    return TableCell(index: column, date: date, shown: shown.isEmpty ? date.description : shown)
  }

  /// The value of an attribute that counts something. It is 1 if the attribute is missing or no number.
  private static func count(_ text: String?) -> Int {
    guard let text, let number = Int32(text) else { return 1 }
    return max(1, min(Int(number), maxCount))
  }
}
