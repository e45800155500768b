import Books

extension TestWorkbook {
  /// The serial number of 1 January 1970 in Excel's usual date system, which counts from 1900.
  package static let epochFrom1900: Int = 25569

  /// The id of Excel's built-in format for dates.
  private static let dateFormatID: Int = 14
  private static let firstCustomFormatID: Int = 200

  /// The workbook as an .xlsx file. `epoch` is the serial number of 1 January 1970, and any but the default marks the
  /// file as counting from 1904.
  package func excel(epoch: Int = TestWorkbook.epochFrom1900) -> [UInt8] {
    var writer = ExcelSheetWriter(epoch: epoch)
    let sheetParts = sheets.map { (name: $0.name, xml: writer.xml(of: $0)) }
    return Self.excel(sheets: sheetParts, strings: writer.sharedStrings.joined(), is1904: epoch != Self.epochFrom1900)
  }

  /// An .xlsx file made from the XML of each sheet and of the shared strings. Style 1 is a date, and the styles from 2
  /// on have the number `formats`.
  package static func excel(
    sheets: [(name: String, xml: String)], strings: String = "", formats: [String] = [], is1904: Bool = false
  ) -> [UInt8] {
    var sheetList = ""
    var links = ""
    var sheetFiles: [(name: String, text: String)] = []
    for (index, sheet) in sheets.enumerated() {
      let id = "s\(index)"
      let state = sheet.name.hasPrefix(".") ? "hidden" : "visible"
      sheetList += "<sheet name='\(sheet.name)' r:id='\(id)' state='\(state)'/>"
      links += relationship(id: id, type: "worksheet")
      sheetFiles.append(("xl/\(id).xml", "<worksheet>\(sheet.xml)</worksheet>"))
    }
    links += relationship(id: "strings", type: "sharedStrings")
    links += relationship(id: "styles", type: "styles")

    let workbookFiles = [
      ("xl/workbook.xml", "<workbook xmlns:r='r:r'><workbookPr date1904='\(is1904)'/>\(sheetList)</workbook>"),
      ("xl/_rels/workbook.xml.rels", "<Relationships>\(links)</Relationships>"),
      ("xl/strings.xml", "<sst>\(strings)</sst>"),
      ("xl/styles.xml", styleSheet(formats: formats)),
    ]
    return zipped(texts: workbookFiles + sheetFiles)
  }

  private static func relationship(id: String, type: String) -> String {
    "<Relationship Id='\(id)' Type='http://example.org/\(type)' Target='\(id).xml'/>"
  }

  private static func styleSheet(formats: [String]) -> String {
    var definitions = ""
    var styles = "<xf numFmtId='0'/><xf numFmtId='\(dateFormatID)'/>"
    for (index, format) in formats.enumerated() {
      let id = firstCustomFormatID + index
      definitions += "<numFmt numFmtId='\(id)' formatCode='\(format)'/>"
      styles += "<xf numFmtId='\(id)'/>"
    }
    return "<styleSheet>\(definitions)<cellXfs>\(styles)</cellXfs></styleSheet>"
  }
}

/// Writes the XML of a workbook's sheets, and gathers their text, which Excel keeps in one list for all sheets.
private struct ExcelSheetWriter {
  let epoch: Int
  var sharedStrings: [String] = []

  mutating func xml(of sheet: TestWorkbook.Sheet) -> String {
    var rows = ""
    var merges = ""
    for (row, cells) in zip(1..., sheet.rows) {
      rows += "<row r='\(row)'>"
      for (column, cell) in cells.enumerated() where !cell.text.isEmpty {
        let start = Self.address(column: column, row: row)
        rows += xml(of: cell, at: start)
        if cell.isMerged {
          let end = Self.address(column: column + cell.columnSpan - 1, row: row + cell.rowSpan - 1)
          merges += "<mergeCell ref='\(start):\(end)'/>"
        }
      }
      rows += "</row>"
    }
    return "<sheetData>\(rows)</sheetData><mergeCells>\(merges)</mergeCells>"
  }

  private mutating func xml(of cell: TestWorkbook.Cell, at address: String) -> String {
    switch cell.kind {
    case .date(let date):
      return "<c r='\(address)' s='1'><v>\(date.dayNumber + epoch)</v></c>"
    case .number:
      return "<c r='\(address)' ><v>\(cell.text)</v></c>"
    case .error:
      return "<c r='\(address)' t='e'><v>\(cell.text)</v></c>"
    case .text:
      let index = sharedStrings.count
      sharedStrings.append("<si><t>\(cell.escapedText)</t></si>")
      return "<c r='\(address)' t='s'><v>\(index)</v></c>"
    }
  }

  /// An address such as `B3`. Columns count from 0 and go up to Z, and rows count from 1.
  private static func address(column: Int, row: Int) -> String {
    let letter = Unicode.Scalar(UInt8(ascii: "A") + UInt8(column))
    return "\(letter)\(row)"
  }
}
