import Books
import Importers
import XCTest

/// The peculiarities of exports from Hardcover, Openreads, Jelu and Open Library.
final class OtherAppTests: XCTestCase {
  func testHardcoversNumbersAndPlaces() throws {
    let book = try Imported(
      "Title,Hardcover Book ID,Series,Lists\nA,1,\"Ember (#1.0), Ash, Smoke (#2.5)\",\"Book Club (#19), Favorites (#2)\""
    ).first()
    XCTAssertEqual(book.series.map(\.description), ["Ember #1", "Ash, Smoke #2.5"])
    XCTAssertEqual(book.lists, [ListPlace(name: "Book Club", position: 19)])
    XCTAssertEqual(book.tags, ["Book Club"])
    XCTAssertTrue(book.favorite)
  }

  func testOpenreadsUndatedReadingsAreCounted() throws {
    let file = try Imported(
      "title,olid,my_review,book_format,status,readings\nA,,,,finished,2023-01-01T00:00:00.000|2023-02-01T00:00:00.000|;||7200000\nB,,,,finished,||"
    )
    XCTAssertEqual(file.records.map(\.spans), [["2023-01-01..2023-02-01"], []])
    XCTAssertEqual(file.records.map(\.readCount), [2, nil])
    XCTAssertEqual(file.warnings, [])
  }

  func testJelu() throws {
    let file = try Imported(
      """
      Title,Author,Date Read,Shelves,Bookshelves,read_dates,tags,authors,dropped_dates,currently_reading
      A,Ann Lee,2022/02/10,,darkfantasy,"2020/02/10,2022/02/10",dark fantasy,"Ann Lee,Bo Chen",,
      B,Ann Lee,,,,,,,2021/01/02,
      C,Ann Lee,,currently-reading,,,,,,2024/01/01
      """)
    XCTAssertEqual(file.records.map(\.spans), [["..2020-02-10", "..2022-02-10"], ["..2021-01-02"], ["2024-01-01.."]])
    XCTAssertEqual(file.records.map(\.status), [.read, .abandoned, .reading])
    XCTAssertEqual(try file.first().tags + file.first().people, ["dark fantasy", "Ann Lee", "Bo Chen"])
  }

  func testOpenLibrarysRatings() throws {
    let file = try Imported(
      """
      Work ID,Edition ID,Title,Author(s),Rating,Created On
      OL1W,OL2M,A,Ann Lee | Bo Chen,4,2021-03-04 10:00:00
      OL3W,,[Eintrag gelöscht],,3,2021-03-04 10:00:00
      """)
    XCTAssertEqual(file.titles, ["A", nil])
    XCTAssertEqual(try file.first().people, ["Ann Lee", "Bo Chen"])
    XCTAssertEqual(file.records.map(\.ids.count), [2, 1])
    XCTAssertEqual(file.records.map(\.rating?.stars), [4, 3])
  }

  func testALoggedWorkWithoutATitleClearsNothing() throws {
    for title in ["", "[Record deleted]"] {
      let entry =
        #"{"work":{"key":"/works/OL1W","title":"\#(title)","author_names":[]},"logged_date":"2021/08/24, 15:26:01"}"#
      let record = try Imported(#"{"reading_log_entries":[\#(entry)]}"#).first()
      XCTAssertTrue(record.title == nil && !record.stated.has(.title))
    }
  }
}
