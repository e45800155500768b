import Books

/// A workbook, written as Excel or LibreOffice would write it.
///
/// Each sheet is given by its name and its text, in which a line is a row and bars divide the cells:
///
///     TestWorkbook(["2024": "Title|Rating|Finished\nEmma|4|@2024-03-04"]).excel()
///
/// A number is stored as a number, `@2024-03-04` as a date, and `#N/A` as an error. `Text^2x3` is merged over 2 columns
/// and 3 rows. A sheet whose name starts with a dot is hidden.
package struct TestWorkbook {
  /// A sheet's name and its rows of cells.
  struct Sheet {
    let name: String
    let rows: [[Cell]]
  }

  /// One cell, parsed from the notation above.
  struct Cell {
    /// The type that a cell's value is stored as.
    enum Kind {
      case date(PartialDate)
      case number
      case error
      case text
    }

    let text: String
    let columnSpan: Int
    let rowSpan: Int

    init(_ notation: String) {
      let (text, size) = notation.cut(at: "^") ?? (notation, "1x1")
      let spans = size.pieces(between: "x").compactMap { Int($0) }
      self.text = text
      columnSpan = spans[0]
      rowSpan = spans[1]
    }

    var kind: Kind {
      if text.hasPrefix("@"), let date = PartialDate(String(text.dropFirst())) { return .date(date) }
      if Double(text) != nil { return .number }
      if text.hasPrefix("#") { return .error }
      return .text
    }

    var isMerged: Bool { columnSpan != 1 || rowSpan != 1 }

    /// The text, escaped for XML.
    var escapedText: String { text.replacing("&", with: "&amp;").replacing("<", with: "&lt;") }
  }

  let sheets: [Sheet]

  package init(_ sheets: KeyValuePairs<String, String>) {
    self.sheets = sheets.map { name, text in
      let lines = text.pieces(between: "\n", keepingEmpty: true)
      let rows = lines.map { line in line.pieces(between: "|", keepingEmpty: true).map(Cell.init) }
      return Sheet(name: name, rows: rows)
    }
  }

  /// The workbook as an .xlsx file and as an .ods file.
  package var bothFormats: [[UInt8]] { [excel(), openDocument] }
}
