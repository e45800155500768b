import Books
import Platform
import XCTest

final class RowKeyTests: XCTestCase {
  func testAKeyIsReadBackAndNoChangedOneIs() throws {
    var random = SeededGenerator(seed: 1)
    for round in 0..<200 {
      var key = RowKey(of: RecordKey(source: "bücher", id: "\(round)"), isOfWholeExport: Bool.random(using: &random))
      for column in 0..<Int.random(in: 0...20, using: &random) {
        key.add(RowKey.Digest(of: "\(random.next() % 4)"), in: RowKey.ColumnName("column \(column)"))
      }
      XCTAssertEqual(RowKey(String(decoding: key.bytes, as: UTF8.self)), key)

      var changed = key.bytes
      changed[Int.random(in: changed.indices, using: &random)] = UInt8(ascii: "-")
      XCTAssertNil(RowKey(String(decoding: changed, as: UTF8.self)))
      XCTAssertNil(RowKey(String(decoding: key.bytes.dropLast(1 + round % 12), as: UTF8.self)))
    }
  }

  func testOnlyAWholeExportKnowsItsEmptyCellsWithoutNamingThem() {
    let rating = RowKey.ColumnName("rating")
    let record = RecordKey(source: "books", id: "1")
    XCTAssertEqual(RowKey(of: record, isOfWholeExport: true).digest(in: rating, isStandard: true), .empty)
    XCTAssertNil(RowKey(of: record, isOfWholeExport: true).digest(in: rating, isStandard: false))
    XCTAssertNil(RowKey(of: record, isOfWholeExport: false).digest(in: rating, isStandard: true))
  }
}
