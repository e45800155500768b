import CSV
import Platform
import XCTest

final class CSVReaderTests: XCTestCase {
  private struct Row: Equatable {
    var line: Int
    var cells: [String]
    var flaw: CSVReader.Flaw?
  }

  private func rows(_ text: String, chunk: Int = 1000, delimiter: Unicode.Scalar = ",") throws -> [Row] {
    var rest = Array(text.utf8)[...]
    let limits = CSVReader.Limits(cellBytes: 40, rowBytes: 400, columns: 8)
    var reader = CSVReader(delimiter: UInt8(ascii: delimiter), limits: limits) { buffer in
      defer { rest = rest.dropFirst(chunk) }
      buffer += rest.prefix(chunk)
      return !rest.isEmpty
    }
    var rows: [Row] = []
    while try reader.advance() {
      rows.append(Row(line: reader.line, cells: reader.cells, flaw: reader.flaw))
    }
    return rows
  }

  private func randomCell(using random: inout SeededGenerator) -> String {
    let alphabet = ["a", "é", "語", ",", ";", "\t", "\"", "\n", " "]
    let length = Int.random(in: 0...6, using: &random)
    return (0..<length).compactMap { _ in alphabet.randomElement(using: &random) }.joined()
  }

  /// The cells as one line. Those that need no quotes get them at random.
  private func line(of cells: [String], delimiter: Unicode.Scalar, using random: inout SeededGenerator) -> String {
    let written = cells.map { cell in
      let needsQuotes = cell.unicodeScalars.contains { scalar in [delimiter, "\"", "\n"].contains(scalar) }
      guard needsQuotes || Bool.random(using: &random) else { return cell }
      return "\"" + cell.replacingOccurrences(of: "\"", with: "\"\"") + "\""
    }
    return written.joined(separator: String(delimiter))
  }

  func testAnyTableComesBackWhateverTheChunks() throws {
    var random = SeededGenerator(seed: 4)
    for _ in 0..<300 {
      let delimiter = try XCTUnwrap(",;\t".unicodeScalars.randomElement(using: &random))
      let rowCount = Int.random(in: 1...5, using: &random)
      let table = (0..<rowCount).map { _ in
        (0..<3).map { _ in randomCell(using: &random) }
      }

      var text = table.map { line(of: $0, delimiter: delimiter, using: &random) }.joined(separator: "\n")
      if Bool.random(using: &random) {
        text += "\n"
      }

      let chunk = Int.random(in: 1...9, using: &random)
      XCTAssertEqual(try rows(text, chunk: chunk, delimiter: delimiter).map(\.cells), table, text)
    }
  }

  func testDamagedTextReadsTheSameWhateverTheChunks() throws {
    var random = SeededGenerator(seed: 5)
    for _ in 0..<500 {
      let text = String((0..<60).compactMap { _ in "ab,\"\n ".randomElement(using: &random) })
      let whole = try rows(text)
      XCTAssertFalse(whole.isEmpty, text)
      XCTAssertEqual(try rows(text, chunk: 1), whole, text)
    }
  }

  func testMarksThatCannotBeQuotingAreText() throws {
    XCTAssertEqual(try rows(#""No," he said,5" disk, "a,b" "#).map(\.cells), [[#""No," he said"#, #"5" disk"#, "a,b"]])
  }

  func testAnUnclosedQuoteSpoilsOneLine() throws {
    let expected = [Row(line: 1, cells: ["a", "\"b"], flaw: .unclosedQuote), Row(line: 2, cells: ["c", "d"])]
    XCTAssertEqual(try rows("a,\"b\nc,d\n"), expected)
    XCTAssertEqual(try rows("a,\"b\nc,\"d\"\n"), expected)
    XCTAssertEqual(try rows("a,\"b\n" + String(repeating: "c,d\n", count: 500), chunk: 16).count, 501)
  }

  func testLineNumbersCountLineEndsInsideCells() throws {
    XCTAssertEqual(try rows("\"a\n\nb\"\n\nc").map(\.line), [1, 4, 5])
  }

  func testLimits() throws {
    XCTAssertEqual(
      try rows(String(repeating: "a", count: 41) + "\n,,,,,,,,").map(\.flaw), [.cellTooLong, .tooManyColumns])
    XCTAssertThrowsError(try rows("a\n" + String(repeating: "b", count: 500), chunk: 50)) {
      XCTAssertEqual(($0 as? CSVReader.RowTooLong)?.line, 2)
    }
  }
}
