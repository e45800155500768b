import TestSupport
import XCTest

/// What an import shows of a file's columns, and what depends on the reader's time zone.
final class ColumnReportTests: XCTestCase {
  func testTheTableComesWithTheFirstImportAndWithEachDryRun() throws {
    let shelfie = try Shelfie()
    try shelfie.folder.write("books.csv", "Title,Stars,Lent to\nSalt,4,Bo\nRain,lots,\n")
    let row = /Stars +rating +1 of 2 +4/

    XCTAssertNotNil(try shelfie.run("import", "books.csv").output.firstMatch(of: row))
    XCTAssertNil(try shelfie.run("import", "books.csv").output.firstMatch(of: row))
    XCTAssertNotNil(try shelfie.run("import", "books.csv", "--dry-run").output.firstMatch(of: row))

    let columns = try shelfie.json("import", "books.csv")["files"][0]["columns"]
    XCTAssertEqual(columns.each("field").strings, ["title", "rating", "extra"])
    XCTAssertEqual(columns[1], try JSONDocument(#"{"heading": "Stars", "field": "rating", "used": 1, "filled": 2}"#))
  }

  func testALengthIsAnAudiobooksOnlyIfItIsATime() throws {
    let shelfie = try Shelfie()
    try shelfie.folder.write("books.csv", "Title,Author,Length\nSalt,Ann Lee,19h 3m\nRain,Bo Chen,320\n")
    try shelfie.run("import", "books.csv")
    XCTAssertEqual(try shelfie.json("show", "salt")["length_minutes"].int, 1143)
    XCTAssertNil(try shelfie.json("show", "rain")["length_minutes"].int)
  }

  func testATimeInUTCFallsOnTheLocalDayUnlessAllAreMidnight() throws {
    let cases = [
      (zone: "CET-1", time: "2024-12-31T23:00:00.000Z", day: "2025-01-01"),
      (zone: "EST5", time: "2025-01-01T02:00:00Z", day: "2024-12-31"),
      (zone: "EST5", time: "2025-01-01T00:00:00Z", day: "2025-01-01"),
      (zone: "CET-1", time: "2024-12-31T23:00:00-05:00", day: "2024-12-31"),
    ]
    for (zone, time, day) in cases {
      let shelfie = try Shelfie()
      try shelfie.folder.write("books.csv", "Title,Finished\nSalt,\(time)\n")
      try shelfie.run("import", "books.csv", environment: ["TZ": zone])
      XCTAssertEqual(try shelfie.json("show", "salt")["readings"].each("finished").strings, [day], time)
    }
  }

  func testTheTablesOfADatabaseAreNoListsOfBooks() throws {
    let files = [
      ("manifest.json", #"{"format": "hardcover-everything"}"#), ("books.json", #"[{"id": 1, "title": "Salt"}]"#),
    ]
    let shelfie = try Shelfie()
    try shelfie.folder.write("all.zip", bytes: zipped(texts: files))
    for (name, text) in files {
      try shelfie.folder.write("all/" + name, text)
    }
    for path in ["all.zip", "all"] {
      try shelfie.assertFails("import", path, saying: "import Hardcover's CSV export instead")
    }
  }

  func testAServicesFileContinuesTheSourceThatItWasAsASheet() throws {
    let shelfie = try Shelfie()
    try shelfie.folder.write("library.csv", "asin,title,authors,rating\nB000000001,Salt,Ann Lee,4.5\n")
    try shelfie.run("import", "library.csv")
    let audible = "asin,title,authors,rating,runtime_length_min\nB000000001,Salt,Ann Lee,4.5,300\n"
    try shelfie.folder.write("library.csv", audible)
    try shelfie.run("import", "library.csv")

    let books = try shelfie.booksByID()
    XCTAssertEqual(books.map { $0["rating"] }, [.null])
    XCTAssertEqual(books.map { $0["average_rating"].double }, [4.5])
  }
}
