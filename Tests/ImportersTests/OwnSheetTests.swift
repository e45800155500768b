import Books
import Importers
import XCTest

/// The habits of people who keep their own list.
final class OwnSheetTests: XCTestCase {
  private func stars(_ file: Imported) -> [Double?] { file.records.map(\.rating?.stars) }

  /// A CSV file with a book for each cell, which stands under the heading.
  private func sheet(_ heading: String, _ cells: [String]) -> String {
    let rows = cells.enumerated().map { number, cell in "Book \(number),\(cell)\n" }
    return "title,\(heading)\n" + rows.joined()
  }

  func testAVolumeWithoutASeriesIsAVolumeOfItsTitle() throws {
    let file = try Imported("title,volume\nEmber,1\nEmber,2.0\nSalt,-\nEmber Vol. 3,3")
    XCTAssertEqual(
      file.records.map(\.series),
      [[SeriesPlace(name: "Ember", number: "1")], [SeriesPlace(name: "Ember", number: "2")], [], []])
    let calibre = try Imported("title,title_sort,series,series_index\nSalt,Salt,,1.0").first()
    XCTAssertTrue(calibre.series.isEmpty && calibre.extras.isEmpty)
  }

  func testTheScaleOfRatingsIsDecidedByTheWholeColumn() throws {
    let file = try Imported(sheet("rating", ["4", "", "8", "3/5", "10"]))
    XCTAssertEqual(stars(file), [2, nil, 4, 3, 5])
    XCTAssertEqual(file.warnings.count, 1)
    XCTAssertTrue(file.warnings.joined().contains("read as out of 10"))
    XCTAssertEqual(stars(try Imported(#"[{"title":"A","score":4},{"title":"B","score":9}]"#)), [2, 4.5])
    XCTAssertEqual(stars(try Imported(sheet("note", ["4", "12", "16", "20"]))), [1, 3, 4, 5])
    XCTAssertEqual(stars(try Imported(sheet("score", ["5", "60", "80", "90"]))), [0.25, 3, 4, 4.5])
  }

  func testASlipOrAStatedScaleLeavesRatingsAlone() throws {
    let slip = try Imported(sheet("rating", ["4", "5", "3", "6"]))
    XCTAssertEqual(stars(slip), [4, 5, 3, nil])
    XCTAssertTrue(slip.warnings.joined().contains("is not a rating from 0 to 5"))
    XCTAssertEqual(stars(try Imported(sheet("Stars (1-5)", ["4", "8"]))), [4, nil])
    XCTAssertEqual(stars(try Imported(sheet("My rating (out of 10)", ["4"]))), [2])
    XCTAssertEqual(
      stars(try Imported(sheet("rating", ["4", "8"])) { $0.columnMap = ["rating": "rating out of 5"] }), [4, nil])
    XCTAssertEqual(
      stars(try Imported("Book Id,Title,My Rating,Exclusive Shelf\n1,A,4,read\n2,B,8,read")), [4, nil])
  }

  func testALongColumnKeepsItsOrderAndItsScale() throws {
    let points = (0..<2500).map { $0 % 10 + 1 }
    XCTAssertEqual(stars(try Imported(sheet("rating", points.map(String.init)))), points.map { Double($0) / 2 })
  }

  func testStatusesInTheReadersOwnWords() throws {
    let file = try Imported(
      sheet("status", ["Finished reading", "Reading now", "Re-read", "Haven’t read", "Yes", "no", "✓", "-"]))
    XCTAssertEqual(file.records.map(\.status), [.read, .reading, .read, .toRead, .read, .toRead, .read, nil])
    XCTAssertEqual(file.records.flatMap(\.tags), [])
    XCTAssertEqual(try Imported(sheet("shelf", ["N"])).first().tags, ["N"])
  }

  func testADateReadFillsABlankStatus() throws {
    let file = try Imported("title,status,date read\nA,,Jan-21\nB,,\nC,reading,Summer 2019")
    XCTAssertEqual(file.records.map(\.status), [.read, nil, .reading])
    XCTAssertEqual(file.records.flatMap(\.spans), ["..2021-01", "..2019"])
  }

  func testASumOfISBNsDoesNotMakeTotalsABook() throws {
    XCTAssertEqual(try Imported("author,title,isbn\nHomer,Iliad,9780140444308\nTotal,,9780140444308").titles, ["Iliad"])
    XCTAssertEqual(try Imported("title,isbn\nTotal,9780140444308").titles, ["Total"])
  }

  func testAFileWithoutBooksSaysSo() throws {
    XCTAssertEqual(try Imported("title,author\n,\n").warnings, ["this file has a header, but no books below it"])
    XCTAssertEqual(refusal(try Imported("{}")), "file: this JSON holds no list of books")
    XCTAssertEqual(try Imported("{}") { $0.isReply = true }.records, [])
  }
}
