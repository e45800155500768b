import TestSupport
import XCTest

/// Readings and ratings are counted correctly when sources overlap or a book was abandoned.
final class TrueReadingsTests: XCTestCase {
  private func library(_ files: KeyValuePairs<String, String>) throws -> Shelfie {
    let shelfie = try Shelfie()
    for (name, text) in files {
      try shelfie.run("import", shelfie.folder.write(name, text + "\n"))
    }
    try shelfie.run("dedupe")
    return shelfie
  }

  private func goodreads(_ date: String, rating: Int = 0) -> String {
    "Book Id,Title,Author,Exclusive Shelf,Date Read,My Rating\n1,Emma,Jane Austen,read,\(date),\(rating)"
  }

  private func storyGraph(_ dates: String, status: String = "read", count: Int = 1, rating: String = "") -> String {
    "Title,Authors,Read Status,ISBN/UID,Dates Read,Read Count,Star Rating\nEmma,Jane Austen,\(status),,\"\(dates)\",\(count),\(rating)"
  }

  /// The years in which `stats` counts a finished book. It asserts that the SQL view and `list --read-in` agree.
  private func years(_ shelfie: Shelfie) throws -> [Int?] {
    let counted = try shelfie.json("stats")["years"].array.map { $0["year"].int }
    let viewed = try shelfie.shell(
      "sqlite3 catalog.db 'SELECT DISTINCT substr(finished, 1, 4) FROM v_readings WHERE finished'")
    XCTAssertEqual(viewed.lines.map { Int($0) }, counted)
    for year in 2019...2025 {
      XCTAssertEqual(
        try shelfie.json("list", "--read-in", "\(year)")["books"].array.isEmpty, !counted.contains(year), "\(year)")
    }
    return counted
  }

  func testAReadingThatWasGivenUpIsNeverFinished() throws {
    let twice = "2019/01/01-2019/01/05, 2025/05/01-2025/05/09"
    XCTAssertEqual(try years(library(["s.csv": storyGraph(twice, status: "did-not-finish", count: 0)])), [])
    XCTAssertEqual(try years(library(["s.csv": storyGraph(twice, status: "did-not-finish", count: 1)])), [2019])
    XCTAssertEqual(
      try years(library(["log.csv": "title,status,date read\nA,read,2025-01-01\nA,DNF,2019-01-01"])), [2025])
    let later = try library(["log.csv": "title,status,date read\nA,DNF,2019-01-01"])
    XCTAssertEqual(try years(later), [])
    try later.run("import", later.folder.write("log.csv", "title,status,date read\nA,read,2024-01-01\n"))
    XCTAssertEqual(try years(later), [2024])
    try later.run("check")
  }

  func testCloseDatesFromTwoSourcesAreOneReading() throws {
    for (date, count) in [("2022/11/05", 1), ("2022/10/25", 1), ("2022/11/06", 2)] {
      let shelfie = try library(["g.csv": goodreads(date), "s.csv": storyGraph("2022/10/20-2022/11/02")])
      let book = try shelfie.json("show", "emma")
      XCTAssertEqual(book["readings"].array.count, count, date)
      XCTAssertEqual(book["read_count"].int, count, date)
    }
    let reread = try library([
      "g.csv": goodreads("2022/11/03"), "s.csv": storyGraph("2022/11/02, 2022/11/04", count: 2),
    ])
    XCTAssertEqual(try reread.json("show", "emma")["readings"].array.count, 2)
  }

  func testRemovingAJoinedReadingRemovesAllOfIt() throws {
    let shelfie = try library(["g.csv": goodreads("2022/11/03"), "s.csv": storyGraph("2022/10/20-2022/11/02")])
    XCTAssertEqual(try shelfie.json("edit", "emma", "--remove-reading", "1")["readings"], .list([]))
  }

  func testWholeStarsDoNotReplaceAPartStarRatingThatRoundsToThem() throws {
    for (whole, wanted) in [(4, 4.25), (5, 5)] {
      let shelfie = try library([
        "s.csv": storyGraph("2022/11/02", rating: "4.25"), "g.csv": goodreads("2022/11/03", rating: whole),
      ])
      XCTAssertEqual(try shelfie.json("show", "emma")["rating"].double, wanted)
    }
  }

  func testStatsSayWhatTheyCover() throws {
    let shelfie = try library([
      "log.csv":
        "title,author,additional authors,pages,date read\nA,Ann Lee,Bo Chen,100,2020\nB,Cy Dunn,Bo Chen,,2020\nC,Ann Lee,Cy Dunn,,"
    ])
    let stats = try shelfie.json("stats")
    XCTAssertEqual(stats["statuses"], try JSONDocument(#"[{"name":"read","books":2},{"name":"none","books":1}]"#))
    XCTAssertEqual(stats["authors"].each("name").strings, ["Cy Dunn", "Ann Lee"])
    XCTAssertTrue(try shelfie.run("stats").output.contains("Pages are known for only 1 of the 2 books"))
  }
}
