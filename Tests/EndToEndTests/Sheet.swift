import CSV
import Foundation
import TestSupport
import XCTest

/// An exported CSV file, open in a spreadsheet. Rows count from 0, without the header.
struct Sheet {
  var headings: [String]
  var rows: [[String]]

  init(_ text: String) throws {
    let bytes = Array(text.utf8.drop(while: CSVWriter.byteOrderMark.contains))
    let limits = CSVReader.Limits(cellBytes: 1 << 20, rowBytes: 1 << 22, columns: 200)
    var reader = CSVReader(
      bytes: bytes.filter { $0 != UInt8(ascii: "\r") }, delimiter: UInt8(ascii: ","), limits: limits)
    var lines: [[String]] = []
    while try reader.advance() {
      lines.append(reader.cells)
    }
    headings = lines[0]
    rows = Array(lines.dropFirst())
  }

  /// The cell of the row whose title is `title`.
  subscript(title: String, heading: String) -> String {
    get { rows[row(titled: title)][column(heading)] }
    set { rows[row(titled: title)][column(heading)] = newValue }
  }

  func column(_ heading: String) -> Int { headings.firstIndex(of: heading) ?? -1 }
  func row(titled title: String) -> Int { rows.firstIndex { $0[column("title")] == title } ?? -1 }

  mutating func addColumn(_ heading: String) {
    headings.append(heading)
    rows = rows.map { $0 + [""] }
  }

  mutating func changeAll(in heading: String, _ change: (String) -> String) {
    for index in rows.indices {
      rows[index][column(heading)] = change(rows[index][column(heading)])
    }
  }

  func text(separator: String = ",") -> String {
    let lines = ([headings] + rows).map { cells in
      cells.map { "\"" + $0.replacing("\"", with: "\"\"") + "\"" }.joined(separator: separator) + "\r\n"
    }
    return lines.joined()
  }
}

extension Shelfie {
  /// Exports to `sheet.csv`, and opens that.
  func sheet(_ options: String...) throws -> Sheet {
    try run(["export", "--out", "sheet.csv"] + options)
    return try Sheet(folder.read("sheet.csv"))
  }

  /// Saves the sheet as `sheet.csv`, and imports it. Returns the report on that file.
  @discardableResult
  func save(_ sheet: Sheet, _ options: String..., separator: String = ",", status: Int32 = 0) throws -> JSONDocument {
    try folder.write("sheet.csv", sheet.text(separator: separator))
    return try run(["import", "sheet.csv", "--json"] + options, status: status).json()["files"][0]
  }
}
