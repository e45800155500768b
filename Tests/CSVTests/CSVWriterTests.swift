import CSV
import XCTest

final class CSVWriterTests: XCTestCase {
  private func row(_ cells: [String?], guardedBy formulaGuard: CSVWriter.FormulaGuard = .apostrophe) -> String {
    var writer = CSVWriter(formulaGuard: formulaGuard)
    var output: [UInt8] = []
    for cell in cells {
      writer.text(cell, to: &output)
    }
    writer.endRow(to: &output)
    return String(decoding: output, as: UTF8.self)
  }

  func testQuotesOnlyWhatNeedsIt() {
    XCTAssertEqual(row(["Émile", nil, "a,b", "a;b", "a\nb"]), "Émile,,\"a,b\",\"a;b\",\"a\nb\"\r\n")
    XCTAssertEqual(row([#""Yes," she said"#, #""""#]), #""""Yes,"" she said","""""""# + "\r\n")
  }

  func testGuardsFormulas() {
    XCTAssertEqual(row(["=1", "+1", "-1", "@a", "\tx", "a=1"]), "\"'=1\",\"'+1\",\"'-1\",\"'@a\",\"'\tx\",a=1\r\n")
    XCTAssertEqual(row(["=1", "'=1"], guardedBy: .space), "\" =1\",'=1\r\n")
  }

  func testTextThatLooksGuardedIsGuardedAgain() {
    XCTAssertEqual(row(["'=1", "'Salem's Lot"]), "\"''=1\",'Salem's Lot\r\n")
  }

  func testRowOfOneEmptyCellIsNotABlankLine() {
    XCTAssertEqual(row([nil]), "\"\"\r\n")
  }
}
