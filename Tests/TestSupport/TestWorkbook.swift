import Books

/// A workbook, written as Excel or LibreOffice would.
///
/// A sheet is lines of cells between bars. A number is stored as one, "@2024-03-04" as a date, and "#N/A" as an error.
/// "Text^2x3" is merged over 2 columns and 3 rows. A sheet whose name starts with a dot is hidden.
package struct TestWorkbook {
  private let sheets: [(name: String, rows: [[Cell]])]

  private struct Cell {
    let text: String
    let span: [Int]

    var date: PartialDate? { text.hasPrefix("@") ? PartialDate(String(text.dropFirst())) : nil }
    var escaped: String { text.replacing("&", with: "&amp;").replacing("<", with: "&lt;") }
    var isNumber: Bool { Double(text) != nil }
    var isError: Bool { text.hasPrefix("#") }
  }

  package init(_ sheets: KeyValuePairs<String, String>) {
    self.sheets = sheets.map { name, text in
      let rows = text.pieces(between: "\n", keepingEmpty: true).map { line in
        line.pieces(between: "|", keepingEmpty: true).map { cell in
          let (text, span) = cell.cut(at: "^") ?? (cell, "1x1")
          return Cell(text: text, span: span.pieces(between: "x").compactMap { Int($0) })
        }
      }
      return (name, rows)
    }
  }

  package var bothFormats: [[UInt8]] { [excel(), openDocument] }

  package func excel(epoch: Int = 25569) -> [UInt8] {
    var strings: [String] = []
    let parts = sheets.map { _, rows in
      var (xml, merges) = ("", "")
      func address(_ column: Int, _ row: Int) -> String { "\(Character(Unicode.Scalar(UInt8(65 + column))))\(row)" }
      for (row, cells) in zip(1..., rows) {
        xml += "<row r='\(row)'>"
        for (column, cell) in cells.enumerated() where !cell.text.isEmpty {
          let kind = cell.date != nil ? "s='1'" : cell.isNumber ? "" : cell.isError ? "t='e'" : "t='s'"
          if kind == "t='s'" { strings.append("<si><t>\(cell.escaped)</t></si>") }
          let value =
            cell.date.map { "\($0.dayNumber + epoch)" } ?? (kind == "t='s'" ? "\(strings.count - 1)" : cell.text)
          xml += "<c r='\(address(column, row))' \(kind)><v>\(value)</v></c>"
          guard cell.span != [1, 1] else { continue }
          merges +=
            "<mergeCell ref='\(address(column, row)):\(address(column + cell.span[0] - 1, row + cell.span[1] - 1))'/>"
        }
        xml += "</row>"
      }
      return "<sheetData>\(xml)</sheetData><mergeCells>\(merges)</mergeCells>"
    }
    return Self.excel(sheets: Array(zip(sheets.map(\.name), parts)), strings: strings.joined(), is1904: epoch != 25569)
  }

  /// From each sheet's own XML. Style 1 is a date, and those from 2 on have the `formats`.
  package static func excel(
    sheets: [(name: String, xml: String)], strings: String = "", formats: [String] = [], is1904: Bool = false
  ) -> [UInt8] {
    let list = sheets.enumerated().map {
      "<sheet name='\($1.name)' r:id='s\($0)' state='\($1.name.hasPrefix(".") ? "hidden" : "visible")'/>"
    }
    let links = (sheets.indices.map { ("s\($0)", "worksheet") } + [("strings", "sharedStrings"), ("styles", "styles")])
      .map { "<Relationship Id='\($0)' Type='http://example.org/\($1)' Target='\($0).xml'/>" }
    let codes = formats.enumerated().map { "<numFmt numFmtId='\(200 + $0)' formatCode='\($1)'/>" }
    let styles = ([0, 14] + formats.indices.map { 200 + $0 }).map { "<xf numFmtId='\($0)'/>" }
    return zipped(
      texts: [
        ("xl/workbook.xml", "<workbook xmlns:r='r:r'><workbookPr date1904='\(is1904)'/>\(list.joined())</workbook>"),
        ("xl/_rels/workbook.xml.rels", "<Relationships>\(links.joined())</Relationships>"),
        ("xl/strings.xml", "<sst>\(strings)</sst>"),
        ("xl/styles.xml", "<styleSheet>\(codes.joined())<cellXfs>\(styles.joined())</cellXfs></styleSheet>"),
      ] + sheets.enumerated().map { ("xl/s\($0).xml", "<worksheet>\($1.xml)</worksheet>") })
  }

  package var openDocument: [UInt8] {
    func xml(of cell: Cell) -> String {
      let value =
        cell.date.map { "value-type='date' date-value='\($0)'" }
        ?? (cell.isNumber
          ? "value-type='float' value='\(cell.text)'" : "value-type='\(cell.isError ? "error" : "string")'")
      let spans = "number-columns-spanned='\(cell.span[0])' number-rows-spanned='\(cell.span[1])'"
      let shown = cell.date.map { "\($0.month ?? 0)/\($0.day ?? 0)/\($0.year % 100)" } ?? cell.escaped
      return cell.text.isEmpty ? "<table-cell/>" : "<table-cell \(value) \(spans)><p>\(shown)</p></table-cell>"
    }
    let tables = sheets.map { name, rows in
      "<table name='\(name)' style-name='\(name.prefix(1))'>"
        + rows.map { "<table-row>\($0.map(xml).joined())</table-row>" }.joined()
        + "<table-row number-rows-repeated='1048000'><table-cell number-columns-repeated='16384'/></table-row></table>"
    }
    return Self.openDocument("<style name='.'><table-properties display='false'/></style>" + tables.joined())
  }

  package static func openDocument(_ xml: String) -> [UInt8] {
    zipped(texts: [
      ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"), ("content.xml", "<content>\(xml)</content>"),
    ])
  }
}
