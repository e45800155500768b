import TestSupport
import XCTest

/// The `stats` command, and the SQL views that give the same figures.
final class StatisticsTests: XCTestCase {
  func testFigures() throws {
    let shelfie = try Shelfie.withSmallLibrary()
    try shelfie.run("edit", "3", "--finished", "2021", "--status", "abandoned")
    try shelfie.run("edit", "4", "--status", "read")
    let stats = try shelfie.json("stats")
    XCTAssertEqual(
      stats["years"],
      try JSONDocument(
        #"[{"year": 2019, "books": 2, "pages": 723, "books_with_pages": 2}, {"year": 2021, "books": 1, "pages": 118, "books_with_pages": 1}]"#
      ))
    XCTAssertEqual(stats["authors"][0], try JSONDocument(#"{"name": "Jane Austen", "books": 2}"#))
    XCTAssertEqual(stats["genres"].each("name").strings, ["Romance", "Science Fiction", "Historical Fiction"])
    XCTAssertEqual(stats["ratings"].array.map { $0["rating"].double }, [5, 4.5, 3, 1.5])
    XCTAssertEqual(stats["books"].int, 6)
    XCTAssertEqual(stats["average_rating"].double, 3.5)
    XCTAssertEqual(stats["undated_reads"].int, 1)
    XCTAssertEqual(try shelfie.json("stats", "--author", "wells")["years"].array.count, 1)
  }

  func testBarsAreToScaleAndFit() throws {
    let lines = try Shelfie.withSmallLibrary().runInTerminal("stats", columns: 40, environment: ["NO_COLOR": "1"]).lines
    let start = try XCTUnwrap(lines.firstIndex(of: "Books read by year"))
    let bars = lines[(start + 1)...(start + 2)].map { line in line.count { character in character == "█" } }
    XCTAssertEqual(bars, [29, 14])
    XCTAssertEqual(lines.filter { $0.count > 40 }, [])
  }

  func testTheViewsGiveTheSameDataToPlainSQLite() throws {
    let shelfie = try Shelfie.withSmallLibrary()
    try shelfie.run("reading-list", "add", "6", "1")
    func query(_ sql: String) throws -> JSONDocument { try shelfie.shell("sqlite3 -json catalog.db \"\(sql)\"").json() }
    XCTAssertEqual(try query("SELECT * FROM v_years"), try shelfie.json("stats")["years"])
    XCTAssertEqual(try query("SELECT * FROM v_ratings"), try shelfie.json("stats")["ratings"])
    for key in ["name", "books"] {
      XCTAssertEqual(
        try query("SELECT tag AS name, books FROM v_tags").each(key), try shelfie.json("tag")["tags"].each(key))
    }
    XCTAssertEqual(
      try query("SELECT title FROM v_reading_lists ORDER BY position").each("title").strings, ["Persuasion", "Emma"])
    let rows = try query("SELECT * FROM v_books ORDER BY sort_title")
    let books = try shelfie.json("list")["books"]
    XCTAssertEqual(rows.array.count, 6)
    for key in ["id", "title", "year", "status", "rating", "review", "acquired", "description"] {
      XCTAssertNotEqual(rows[0][key], .missing, key)
      XCTAssertEqual(rows.each(key), books.each(key), key)
    }
    XCTAssertEqual(rows[0]["tags"].string, "book-club; classics")
  }

  func testEveryViewAndColumnIsDocumentedAndEveryExampleRuns() throws {
    let shelfie = try Shelfie.withSmallLibrary()
    let page = try String(contentsOfFile: Shelfie.project + "/docs/exporting.md", encoding: .utf8)
    let sql =
      "SELECT v.name, group_concat(c.name, ', ') FROM sqlite_schema v, pragma_table_info(v.name) c WHERE v.type = 'view' GROUP BY 1"
    let views = try shelfie.shell("sqlite3 catalog.db \"\(sql)\"").lines.map { $0.components(separatedBy: "|") }
    XCTAssertGreaterThan(views.count, 10)
    for view in views {
      let row = page.components(separatedBy: "\n").first { $0.hasPrefix("| `\(view[0])` |") }
      XCTAssertEqual(row?.hasSuffix("| \(view[1]) |"), true, view[0])
    }
    let examples = page.components(separatedBy: "```sql\n").dropFirst()
    XCTAssertFalse(examples.isEmpty)
    for example in examples {
      try shelfie.folder.write("example.sql", example.components(separatedBy: "```")[0])
      XCTAssertFalse(try shelfie.shell("sqlite3 -bail catalog.db < example.sql").lines.isEmpty, example)
    }
  }

  func testTopLimitsTheAuthorsAndGenres() throws {
    let statistics = try Shelfie.withSmallLibrary().json("stats", "--top", "1")
    XCTAssertEqual(statistics["authors"].each("name").strings, ["Jane Austen"])
    XCTAssertEqual(statistics["genres"].each("name").strings, ["Romance"])
  }
}
