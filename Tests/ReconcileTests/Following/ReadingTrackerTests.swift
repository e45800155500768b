import Books
import Reconcile
import XCTest

final class ReadingTrackerTests: XCTestCase {
  /// The finished readings of a book after these rows, each "DATES,STATUS,COUNT".
  private func finished(_ kind: String, _ rows: String..., isExcerpt: Bool = false) -> [String] {
    var traits = FileTraits(kind: SourceKind(name: kind))
    traits.keepsEarlierDates = isExcerpt
    let versions = rows.enumerated().map { index, text in
      let cells = text.split(separator: ",", omittingEmptySubsequences: false).map(String.init)
      let metadata = VersionMetadata(stamp: Stamp(clock: 1_800_000_000_000_000 + index, nonce: 0), traits: traits)
      return RecordVersion(
        metadata, record: row("Emma", read: cells[0], status: Status(rawValue: cells[1]), count: Int(cells[2])))
    }
    let state = RecordState(id: 1, key: RecordKey(source: "a", id: "1"), versions: versions)
    let book = Resolver(catalogChanges: [], aliases: [:]).derive([state], changes: [], isDeleted: false).book
    return book.readings.filter(book.hasFinished).compactMap(\.finished?.description)
  }

  func testTheReadCountDistinguishesACorrectionFromAReread() {
    let kind = "goodreads-csv"
    XCTAssertEqual(finished(kind, "2020,read,1", "2024,read,1"), ["2024"])
    XCTAssertEqual(finished(kind, "2020,read,3", "2024,read,3"), ["2024"])
    XCTAssertEqual(finished(kind, "2020,read,1", "2024,read,2"), ["2020", "2024"])
    XCTAssertEqual(finished(kind, "2020,read,1", "2020,reading,2", "2024,read,2"), ["2020", "2024"])
    XCTAssertEqual(finished(kind, "2020,read,1", ",reading,2", "2024,read,2"), ["2020", "2024"])
    XCTAssertEqual(finished(kind, "2020,read,1", "2024,read,2", "2023,read,2"), ["2020", "2023"])
  }

  func testEarlierReadingsStayOnlyAsFarAsTheCountAllows() {
    let kind = "goodreads-csv"
    XCTAssertEqual(finished(kind, "2020,read,1", ",to-read,0"), [])
    XCTAssertEqual(finished(kind, "2020,read,1", ",reading,1"), [])
    XCTAssertEqual(finished(kind, "2020,read,1", ",read,1"), ["2020"])
    XCTAssertEqual(finished(kind, "2020,read,1", "2024,read,2", "2020,read,1"), ["2020"])
    XCTAssertEqual(finished(kind, "2020,read,1", "2024,read,2", "2024,read,1"), ["2024"])
  }

  func testASheetWithNoCountHasJustTheDatesInItsRow() {
    XCTAssertEqual(finished("sheet", "2020,read,", "2024,read,"), ["2024"])
    XCTAssertEqual(finished("sheet", "2020,read,", ",to-read,"), [])
    XCTAssertEqual(finished("sheet", "2020 2024,read,", "2024,read,"), ["2024"])
    XCTAssertEqual(finished("sheet", "2020,read,", "2020,reading,", "2024,read,"), ["2020", "2024"])
    XCTAssertEqual(finished("sheet", "2020,read,", "2024,read,", isExcerpt: true), ["2020", "2024"])
  }

  func testAFeedWithNoCountKeepsAnEarlierDateUnlessItWasClearlyWrong() {
    XCTAssertEqual(finished("goodreads-rss", "2020-03-01,read,", "2024-03-01,read,"), ["2020-03-01", "2024-03-01"])
    XCTAssertEqual(finished("goodreads-rss", "2020-03-01,read,", "2020-03-09,read,"), ["2020-03-09"])
    XCTAssertEqual(finished("goodreads-rss", "2020-03-01,read,", ",to-read,"), [])
  }

  func testGivingUpARereadLeavesTheEarlierFinish() {
    XCTAssertEqual(finished("goodreads-csv", "2020,read,1", "2020,reading,2", "2020,abandoned,1"), ["2020"])
    XCTAssertEqual(finished("goodreads-csv", "2020,read,1", "2020,abandoned,2"), ["2020"])
    XCTAssertEqual(finished("goodreads-csv", "2020,read,1", "2024,abandoned,1"), ["2020"])
    XCTAssertEqual(finished("sheet", "2020,read,", "2024,abandoned,"), ["2020"])
    XCTAssertEqual(finished("sheet", "2020,read,", "2020,abandoned,"), [], "it was never finished")
  }
}
