import Books
import Platform

/// Turns the content of an .ods file into sheets and rows.
final class OpenDocumentWorkbook: XMLHandler {
  private struct Value {
    var type: String = ""
    var stored: String?
    var repeats: Int = 1
    var span: (columns: Int, rows: Int) = (1, 1)
    var hasFormula: Bool = false
  }

  private let reader: WorkbookReader
  private var styleName: String?
  private var hiddenStyles: Set<String> = []
  private var sheetCount: Int = 0
  private var isReading: Bool = false
  private var row: Int = 1
  private var rowRepeats: Int = 1
  private var column: Int = 0
  private var cells: [SheetCell] = []
  /// Nil between cells.
  private var value: Value?
  private var shown: [UInt8] = []
  private var paragraphs: Int = 0
  private var isInParagraph: Bool = false
  /// Above 0 inside a comment or a drawing, whose text is no part of any cell.
  private var skippedDepth: Int = 0

  static func read(_ archive: ZipArchive, into reader: WorkbookReader) throws {
    try TagList.read(archive["META-INF/manifest.xml"]) {
      if "encryption-data" ~= $0.name { throw ForeignFile.encrypted }
    }
    guard let content = archive["content.xml"] else { throw Refusal("the workbook is damaged: it has no content") }
    try XMLScanner.scan(content, to: OpenDocumentWorkbook(reader)) {
      reader.share = Double($0) / Double(max(1, content.size))
    }
  }

  private init(_ reader: WorkbookReader) { self.reader = reader }

  func begin(_ tag: XMLTag) throws {
    guard skippedDepth == 0 else { return skippedDepth += 1 }
    guard value == nil else { return try begin(inCell: tag) }
    switch tag.name {
    case "table-cell" where isReading: begin(cell: tag)
    case "covered-table-cell":
      column += Self.count(tag["number-columns-repeated"])
      skippedDepth = 1
    case "table-column":
      let count = Self.count(tag["number-columns-repeated"])
      if tag["visibility"] ?? "visible" != "visible" { reader.hideColumns(from: column, count: count) }
      column += count
    case "table-row": (column, rowRepeats) = (0, Self.count(tag["number-rows-repeated"]))
    case "table":
      sheetCount += 1
      guard sheetCount <= Limits.sheets else { throw Limits.tooManySheets }
      row = 1
      column = 0
      isReading = reader.begin(sheet: tag["name"] ?? "", isHidden: hiddenStyles.contains(tag["style-name"] ?? ""))
      if !isReading { skippedDepth = 1 }
    case "shapes", "dde-links", "tracked-changes": skippedDepth = 1
    case "style": styleName = tag["name"]
    case "table-properties" where tag["display"] == "false" && hiddenStyles.count < Limits.styles:
      hiddenStyles.insert(styleName ?? "")
    case "null-date": if tag["date-value"]?.hasPrefix("1904") == true { reader.epoch = WorkbookReader.epochOf1904 }
    default: break
    }
  }

  func add(text: UnsafeBufferPointer<UInt8>) throws {
    if isInParagraph, skippedDepth == 0 { try show(text) }
  }

  func end(_ name: XMLName) throws {
    guard skippedDepth == 0 else { return skippedDepth -= 1 }
    switch name {
    case "p", "h": isInParagraph = false
    case "table-cell":
      guard let value = value.take() else { return }
      defer { column += value.repeats }
      guard var cell = cell(holding: value) else { return }
      cell.span = value.span
      // A value that is filled across the whole sheet ends where a table must.
      for index in column..<max(column + 1, min(column + value.repeats, Limits.columns)) {
        cell.index = index
        try reader.check(cell, after: cells.count, inRow: row)
        cells.append(cell)
      }
    case "table-row":
      // A repeated row tells nothing that its first did not.
      if !cells.isEmpty { isReading = try reader.add(SheetRow(number: row, cells: cells)) }
      cells.removeAll(keepingCapacity: true)
      row += rowRepeats
    case "table":
      isReading = false
      try reader.endSheet()
    default: break
    }
  }

  private func begin(cell tag: XMLTag) {
    var value = Value()
    tag.forEachAttribute { name, bytes in
      var text: String { String(utf8: bytes[...]) }
      switch name {
      // LibreOffice adds a second type, which alone tells an error from text.
      case "value-type": if value.type != "error" { value.type = text }
      case "value", "date-value", "boolean-value", "string-value": value.stored = text
      case "number-columns-repeated": value.repeats = Self.count(text)
      case "number-columns-spanned": value.span.columns = Self.count(text)
      case "number-rows-spanned": value.span.rows = Self.count(text)
      case "formula": value.hasFormula = true
      default: break
      }
    }
    (self.value, paragraphs) = (value, 0)
    shown.removeAll(keepingCapacity: true)
  }

  private func begin(inCell tag: XMLTag) throws {
    switch tag.name {
    case "p", "h":
      if paragraphs > 0 { try show([10]) }
      (paragraphs, isInParagraph) = (paragraphs + 1, true)
    case "s": try show(repeatElement(32, count: min(Self.count(tag["c"]), 64)))
    case "tab": try show([9])
    case "line-break": try show([10])
    case "span", "a", "ruby", "ruby-base", "date", "title", "sheet-name": break
    default: skippedDepth = 1
    }
  }

  private func show(_ bytes: some Collection<UInt8>) throws {
    shown += bytes
    if shown.count > Limits.cellBytes { throw reader.cellTooLong(inRow: row) }
  }

  private func cell(holding value: Value) -> SheetCell? {
    let text = shown.withUnsafeBufferPointer { String(utf8: $0[...].stripped) }
    guard value.type != "error" else { return SheetCell(index: column, text: text, kind: .error) }
    switch (value.type, value.stored) {
    case ("float", let stored?), ("currency", let stored?), ("percentage", let stored?):
      return SheetCell(
        index: column, text: SheetCell.number(stored, isPercentage: value.type == "percentage"), kind: .number)
    case ("date", let stored?):
      // Day 0 and the year 0 stand for no date.
      guard let date = PartialDate(String(stored.prefix(10))), date.year > 1, !stored.hasPrefix("1899-12-30") else {
        return nil
      }
      return SheetCell(index: column, date: date, shown: text.isEmpty ? date.description : text)
    case ("boolean", let stored?): return SheetCell(index: column, text: stored.uppercased())
    case ("", _) where value.hasFormula && paragraphs == 0: return SheetCell(index: column, text: "", kind: .unsaved)
    default:
      let text = text.isEmpty ? value.stored?.stripped ?? "" : text
      return text.isEmpty ? nil : SheetCell(index: column, text: text)
    }
  }

  private static func count(_ text: String?) -> Int {
    text.flatMap { Int32($0) }.map { max(1, min(Int($0), 1 << 24)) } ?? 1
  }
}
