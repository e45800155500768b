import Books
import Importers
import XCTest

/// Which columns of a reader's own list hold readings.
final class ReadingColumnTests: XCTestCase {
  private func spans(_ text: String, name: String = "file") throws -> [[String]] {
    try Imported(text, name: name).records.map(\.spans)
  }

  func testAYearBesideADateIsOneReading() throws {
    let file = try Imported(
      "title,Year Read,Date Finished\nA,2023,2023-04-09\nB,2022,2023-01-02\nC,2021,\nD,2015,2023-05-05")
    XCTAssertEqual(
      file.records.map(\.spans), [["..2023-04-09"], ["..2023-01-02"], ["..2021"], ["..2023-05-05", "..2015"]])
    XCTAssertEqual(file.records[1].extra("Year Read"), "2022")
    XCTAssertEqual(try spans(#"[{"title":"A","yearRead":2023,"dateRead":"2023-04-09"}]"#), [["..2023-04-09"]])
    let repeated = try Imported("title,Year,Date Finished\nA,2023,2023-04-09\nB,2022,2022-01-02\nC,2021,2021-03-03")
    XCTAssertEqual(repeated.records.map(\.year), [nil, nil, nil])
  }

  func testABareDateInAListOfReadingIsTheDateRead() throws {
    let file = try Imported("Titel;Datum;Bewertung;Status\nA;04.03.2021;4;\nB;05.03.2021;;ungelesen")
    XCTAssertEqual(file.records.map(\.spans), [["..2021-03-04"], []])
    XCTAssertEqual(file.records[1].extra("Datum"), "05.03.2021")
    XCTAssertTrue(file.warnings.joined().contains("Datum is read as the date finished"))
    XCTAssertEqual(try spans("title,date\nA,2021-03-04", name: "reading/books read.csv"), [["..2021-03-04"]])
    XCTAssertEqual(try spans("title,date\nA,2021-03-04\nB,2021-04-01\nC,2021-06-01").joined().count, 3)
    XCTAssertEqual(try spans(#"[{"title":"A","date":"2021-03-04"},{"title":"B","rating":4}]"#), [["..2021-03-04"], []])
  }

  func testAnyOtherBareDateIsKeptAndAskedAbout() throws {
    for text in ["title,date,rating\nA,1813,4\nB,1965,3", "title,date\nA,2021-03-04\nB,2020-01-01"] {
      let file = try Imported(text)
      XCTAssertEqual(file.records.flatMap(\.spans), [])
      XCTAssertNotNil(try file.first().extra("date"))
      XCTAssertTrue((file.warnings + file.doubts).joined().contains("--map 'date=date read'"))
    }
    let mapped = try Imported("title,date,rating\nA,2021-03-04,4") { $0.columnMap = ["date": "extra"] }
    XCTAssertEqual(try mapped.first().spans + mapped.warnings, [])
  }

  func testMonthDayAndYearTogether() throws {
    let file = try Imported("title,Month,Day,Year\nA,June,4,2023\nB,7,,2023\nC,,,2024\nD,Sept ,31,2023")
    XCTAssertEqual(file.records.flatMap(\.spans), ["..2023-06-04", "..2023-07", "..2024", "..2023-09"])
    XCTAssertEqual(file.records.compactMap(\.year), [])
    XCTAssertEqual(try spans("Titre,Mois de lecture,Année de lecture\nA,août,2020"), [["..2020-08"]])
    XCTAssertEqual(try Imported("title,publisher,month,year\nA,Dover,6,2019").first().year, 2019)
  }

  func testPlainHeadings() throws {
    for (start, end) in [
      ("Started Reading", "Finished Reading"), ("Start", "End"), ("Début", "Fin"), ("Inicio", "Fecha de fin"),
    ] {
      let file = try Imported("title,\(start),\(end),rate\nA,06/02/2020,06/30/2020,4")
      XCTAssertEqual(try file.first().spans, ["2020-06-02..2020-06-30"], start)
      XCTAssertEqual(try file.first().rating?.stars, 4)
      XCTAssertEqual(file.columns.map(\.field), ["title", "date started", "date read", "rating"])
    }
    let pages = try Imported("title,Start,End\nA,1,320\nB,321,1024").first()
    XCTAssertEqual(pages.spans + pages.extras.map(\.value), ["320", "1"])
  }

  func testDNFAmongRatingsOrDatesIsAStatus() throws {
    let file = try Imported(
      "title,rating,date read\nA,DNF,2025-02-17\nB,2 (dnf),\nC,DNF at 40%,\nD,,DNF\nE,4,2025-01-01")
    XCTAssertEqual(file.records.map(\.status), [.abandoned, .abandoned, .abandoned, .abandoned, .read])
    XCTAssertEqual(file.records.map(\.rating?.stars), [nil, 2, nil, nil, 4])
    XCTAssertEqual(file.warnings, [])
  }

  func testADateBesideNotFinishedIsWhenTheReaderStopped() throws {
    for row in [
      "Kim,2024-01-09,nicht beendet,", "Kim,2024-01-09,Paused,", "Kim,2024-01-09,,No", "Kim (DNF),2024-01-09,,",
    ] {
      let book = try Imported("Title,Date Finished,Status,Finished?\n\(row)\n").first()
      XCTAssertEqual([book.title, book.status?.rawValue], ["Kim", "abandoned"], row)
    }
  }

  func testDatesInPartsAndPairs() throws {
    let cases: KeyValuePairs = [
      "Title,Year Read,Date Finished\nA,2022,2023-01-02\nB,2023,12/25\nC,2023,4-Mar": [
        "..2023-01-02", "..2023-12-25", "..2023-03-04",
      ],
      "Title,Day,Month,Year,Rating\nA,14,3,24,4": ["..2024-03-14"],
      "Titel,Tag,Monat,Jahr\nA,14,3,2024": ["..2024-03-14"],
      "Title,From,To\nA,2024-01-02,2024-01-09": ["2024-01-02..2024-01-09"],
      "Title,Date Read 1,Date Read 2\nA,2020-01-02,2024-01-09": ["..2020-01-02", "..2024-01-09"],
      "Title,Date,Price\nA,2024-01-02,9\nB,2024-02-02,9\nC,2024-03-02,9": [],
    ]
    for (text, spans) in cases {
      XCTAssertEqual(try Imported(text + "\n").records.flatMap(\.spans), spans, text)
    }
  }
}
