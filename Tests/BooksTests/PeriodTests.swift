import Books
import XCTest

final class PeriodTests: XCTestCase {
  /// A log of 2019 with one book for each row. `audio` has the indices of the audiobooks.
  private func log(_ rows: [(finished: String, pages: Int?)], audio: Set<Int> = []) throws -> ReadingLog {
    let entries = try rows.enumerated().map { index, row in
      ReadingLog.Entry(
        book: index, title: "Book \(index)", finished: try XCTUnwrap(PartialDate(row.finished)), pages: row.pages,
        isAudiobook: audio.contains(index))
    }
    return ReadingLog(period: try XCTUnwrap(Period("2019")), entries: entries)
  }

  func testSpellingsAndLabels() {
    let labels = [
      "2026": "2026", "2026-03": "March 2026", "2026-01..2026-06": "January to June 2026", "2024..2026": "2024 to 2026",
      "2025-11..2026-02": "November 2025 to February 2026",
    ]
    for (text, label) in labels {
      XCTAssertEqual(Period(text)?.label, label)
      XCTAssertEqual(Period(text)?.description, text)
    }
    XCTAssertEqual(Period("2026-01..2026-12"), Period("2026"))
    XCTAssertEqual(Period("2026-3"), Period("2026-03"))
    for text in ["", "0", "10000", "2026-13", "2026-", "2026-03-04", "2026..2025", "..2026", "1..2..3", "March"] {
      XCTAssertNil(Period(text), text)
    }
  }

  func testADateCountsOnlyIfAllOfItLiesInside() throws {
    let march = try XCTUnwrap(Period("2019-03"))
    let dates = ["2019-03-31", "2019-03", "2019", "2019-04-01", "2018-03-05"].compactMap { PartialDate($0) }
    XCTAssertEqual(dates.map(march.contains), [true, true, false, false, false])
    XCTAssertEqual(march.yearBefore, Period("2018-03"))
    XCTAssertNil(Period("2018..2019")?.yearBefore)
  }

  func testLengthsLeaveOutAudiobooksAndNeedThreeBooks() throws {
    let rows: [(String, Int?)] = [("2019-01-01", 11), ("2019-02-01", 100), ("2019-03-01", 201), ("2019-04-01", 900)]
    let year = try log(rows, audio: [0])
    XCTAssertEqual([year.shortest?.pages, year.longest?.pages, year.averageLength, year.pages], [100, 900, 400, 1212])
    XCTAssertNil(try log(rows, audio: [0, 1]).longest)
  }

  func testBooksEnteredOnOneDayHaveNoFirstOrLast() throws {
    let late = try log(["2019-01-05", "2019-06-01", "2019-06-01", "2019-06-01", "2019-12-01"].map { ($0, nil) })
    XCTAssertEqual(late.bulkEntryDay?.books, 3)
    XCTAssertNil(late.first)
    let year = try log(["2019-01-05", "2019-06-01", "2019-12", "2019-12-01"].map { ($0, nil) })
    XCTAssertEqual(year.first?.book, 0)
    XCTAssertNil(year.last)
  }
}
