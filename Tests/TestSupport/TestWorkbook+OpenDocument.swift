import Books

extension TestWorkbook {
  /// LibreOffice pads each sheet to its full size with one empty row that repeats.
  private static let paddingRows: String =
    "<table-row number-rows-repeated='1048000'><table-cell number-columns-repeated='16384'/></table-row>"

  /// A sheet's style is named after the first character of its name, so this hides those that start with a dot.
  private static let hiddenStyle: String = "<style name='.'><table-properties display='false'/></style>"

  /// The workbook as an .ods file.
  package var openDocument: [UInt8] {
    let tables = sheets.map(Self.table(of:))
    return Self.openDocument(Self.hiddenStyle + tables.joined())
  }

  /// An .ods file with this XML as its content.
  package static func openDocument(_ xml: String) -> [UInt8] {
    zipped(texts: [
      ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
      ("content.xml", "<content>\(xml)</content>"),
    ])
  }

  private static func table(of sheet: Sheet) -> String {
    var xml = "<table name='\(sheet.name)' style-name='\(sheet.name.prefix(1))'>"
    for row in sheet.rows {
      let cells = row.map(tableCell(of:))
      xml += "<table-row>\(cells.joined())</table-row>"
    }
    return xml + paddingRows + "</table>"
  }

  private static func tableCell(of cell: Cell) -> String {
    guard !cell.text.isEmpty else { return "<table-cell/>" }

    let value: String
    var shownText = cell.escapedText
    switch cell.kind {
    case .date(let date):
      value = "value-type='date' date-value='\(date)'"
      shownText = "\(date.month ?? 0)/\(date.day ?? 0)/\(date.year % 100)"
    case .number:
      value = "value-type='float' value='\(cell.text)'"
    case .error:
      value = "value-type='error'"
    case .text:
      value = "value-type='string'"
    }

    let spans = "number-columns-spanned='\(cell.columnSpan)' number-rows-spanned='\(cell.rowSpan)'"
    return "<table-cell \(value) \(spans)><p>\(shownText)</p></table-cell>"
  }
}
