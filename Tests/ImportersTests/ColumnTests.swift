import Books
import Importers
import TestSupport
import XCTest

/// Which column feeds which field, and what the report says of each. Each table is tried as CSV, workbooks and JSON.
final class ColumnTests: XCTestCase {
  /// `table` has bars between its cells.
  private func inEachFormat(
    _ table: String, name: String = "file", readIn: Int? = nil, check: (Imported) throws -> Void
  ) throws {
    let rows = table.pieces(between: "\n").map { $0.pieces(between: "|", keepingEmpty: true) }
    let csv = rows.map { $0.map { "\"\($0)\"" }.joined(separator: ",") }.joined(separator: "\n")
    let objects = rows.dropFirst().map { row in
      "{" + zip(rows[0], row).map { "\"\($0)\": \"\($1)\"" }.joined(separator: ", ") + "}"
    }
    let json = "[" + objects.joined(separator: ", ") + "]"

    for bytes in [Array(csv.utf8), Array(json.utf8)] + TestWorkbook(["Sheet1": table]).bothFormats {
      try check(Imported(bytes: bytes, name: name) { $0.readIn = readIn })
    }
  }

  private func report(_ file: Imported) -> [String] {
    file.columns.map { "\($0.heading): \($0.field), \($0.used) of \($0.filled)" }.sorted()
  }

  func testTheReportCountsWhatBecameOfTheCells() throws {
    try inEachFormat("Title|Pages|Lent to\nSalt|120|Bo\nRain|many|\nFog|n/a|Al") { file in
      XCTAssertEqual(report(file), ["Lent to: extra, 0 of 2", "Pages: pages, 1 of 2", "Title: title, 3 of 3"])
      XCTAssertEqual(file.columns.first { $0.heading == "Pages" }?.example, "120")
    }
  }

  func testOneColumnFeedsAFieldInEveryRow() throws {
    try inEachFormat("Title|Page count|Pages\nSalt|100|110\nRain||220\nFog|300|330\nHail|400|\nDew||550") { file in
      XCTAssertEqual(file.records.map(\.edition.pages), [110, 220, 330, nil, 550])
      XCTAssertEqual(file.records.map { $0.extra("Page count") }, ["100", nil, "300", "400", nil])
      XCTAssert(file.notes.joined().contains("Page count is kept as an extra"))
    }
  }

  func testTheCrowdsRatingIsNotTheReaders() throws {
    for other in ["My rating", "Number of ratings"] {
      try inEachFormat("Title|Rating|\(other)\nSalt|4|3\nRain|2|") { file in
        XCTAssertEqual(file.records.map(\.averageRating?.stars), [4, 2], other)
        XCTAssertNil(file.records[1].rating, other)
      }
    }
  }

  func testTicksUnderStarMarkFavourites() throws {
    try inEachFormat("Title|Star\nSalt|yes\nRain|") { file in
      XCTAssertEqual(file.records.map { $0[.favorite] != nil }, [true, false])
      XCTAssertEqual(file.warnings, [])
    }
  }

  func testAColumnThatPlainlyHoldsWhatIsMissingIsRead() throws {
    let table = """
      Title|author_details|Where|When did you finish?|abandonDate
      Salt|Ann Lee|read|2021-03-04|
      Rain|Bo Chen|to read||
      Fog|Al Dunn|||2021-05-06
      """
    try inEachFormat(table) { file in
      XCTAssertEqual(file.records.map(\.people), [["Ann Lee"], ["Bo Chen"], ["Al Dunn"]])
      XCTAssertEqual(file.records.map(\.status), [.read, .toRead, .abandoned])
      XCTAssertEqual(file.records[0].spans, ["..2021-03-04"])
      XCTAssertEqual(file.doubts, [])
    }
  }

  func testAnInventoryRaisesNoDoubt() throws {
    try inEachFormat("Title|Publisher|Lent to|Bought|Price\nSalt|Dover|Bo Chen|2021-03-04|4\nRain|Faber|Al Dunn||9") {
      XCTAssertEqual($0.doubts + $0.warnings, [])
      XCTAssertEqual($0.records.flatMap(\.people) + $0.records.flatMap(\.spans), [])
    }
  }

  func testFilmsAreToldByTheirLackOfAuthors() throws {
    try inEachFormat("Title|Author|Genre\nSalt|Ann Lee|fiction\nJaws||movie\nUp||movie") {
      XCTAssertEqual($0.titles, ["Salt"])
    }
    try inEachFormat("Title|Author|Genre\nSalt|Ann Lee|fiction\nOn Cuts|Bo Chen|film\nOn Light|Al Dunn|film") {
      XCTAssertEqual($0.records.count, 3)
    }
  }

  func testBareMonthsTakeTheirYear() throws {
    let table = "Title|Month\nSalt|March\nRain|May"
    try inEachFormat(table, name: "books 2022") {
      XCTAssertEqual($0.records.flatMap(\.spans), ["..2022-03", "..2022-05"])
    }
    try inEachFormat(table, name: "books 2022", readIn: 2020) { XCTAssertEqual(try $0.first().spans, ["..2020-03"]) }
    try inEachFormat(table) { XCTAssert($0.doubts.joined().contains("--read-in")) }
  }

  func testSittingsAreOneReading() throws {
    let table = """
      Title|Date|Start Date|Pages|Current Page
      Salt|2021-03-01|2021-02-27|90|40
      Salt|2021-03-02|2021-02-27|90|90
      Rain|2021-03-02||200|10
      Rain|2021-03-09||200|60
      """
    try inEachFormat(table) { file in
      XCTAssertEqual(file.records.map(\.spans), [["2021-02-27..2021-03-02"], ["2021-03-02.."]])
      XCTAssertEqual(file.records.map(\.status), [.read, .reading])
      XCTAssert(report(file).contains("Title: title, 4 of 4"))
    }
  }

  func testARereadIsNoSitting() throws {
    try inEachFormat("Title|Date|Rating\nSalt|2019-03-01|4\nSalt|2021-03-02|5") { file in
      XCTAssertEqual(file.records.map(\.spans), [["..2019-03-01"], ["..2021-03-02"]])
    }
  }

  func testStatusFollowsFromTheWholeRow() throws {
    try inEachFormat("Title|Read?|Started\nSalt|No|2021-03-01\nRain|No|\nFog|Yes|2021-03-01\nHail|No|2099-01-01") {
      XCTAssertEqual($0.records.map(\.status), [.reading, .toRead, .read, .toRead])
    }
  }

  func testDatesThatRunBackwardsGiveAWarning() throws {
    try inEachFormat("Title|Started|Finished\nSalt|2021-12-20|2021-01-04") { file in
      XCTAssertEqual(try file.first().spans, ["..2021-01-04"])
      XCTAssert(file.warnings.joined().contains("has a start after the finish"))
    }
  }

  func testAGroupsYearEndsAReadingThatHasOnlyItsStart() throws {
    let file = try Imported("2021:\n  - title: Salt\n    started: 2020-12-30\n")
    XCTAssertEqual(try file.first().spans, ["2020-12-30..2021"])
  }

  func testAStrayLetterIsNoBookButACapitalMayBe() throws {
    XCTAssertEqual(try Imported("Title,Author\nSalt,Ann Lee\nl,\nQ,").titles, ["Salt", "Q"])
  }

  func testYearsAfterASeriesAreNotItsNumber() throws {
    let file = try Imported("Title,Series\nA,Tides (2019 - 2022)\nB,Tides (2021) #3\nC,Tides (3)")
    XCTAssertEqual(file.records.flatMap(\.series).map(\.name), ["Tides (2019 - 2022)", "Tides (2021)", "Tides"])
    XCTAssertEqual(file.records.flatMap(\.series).map(\.number), [nil, "3", "3"])
  }

  func testTheEndOfASittingFinishesNoBook() throws {
    let table = """
      Title|start_time|end_time
      Salt|2021-03-01 10:00|2021-03-01 10:20
      Salt|2021-03-02 10:00|2021-03-02 10:01
      """
    try inEachFormat(table) { XCTAssertEqual($0.records.map(\.spans), [["2021-03-01.."]]) }
  }

  func testAMonthThatIsNamedOnceHoldsForTheRowsBelow() throws {
    let file = try Imported("Month,Title\nJanuary,Salt\n,Rain\nMarch,Fog\n", name: "read 2023")
    XCTAssertEqual(file.records.flatMap(\.spans), ["..2023-01", "..2023-01", "..2023-03"])
  }

  func testDatesAmongRemarksAreAskedAbout() throws {
    try inEachFormat("Title|Milloin\nSalt|2021-03-04\nRain|kesken\nFog|2021-04-05\nHail|ei") {
      XCTAssert($0.doubts.joined().contains("--map 'Milloin=date read'"))
    }
  }

  func testAuthorsInTitlesAndInTheNamesOfGroups() throws {
    let lists = [
      "Title,Rating\nSalt by Ann Lee,4\nDeath by Water by Mary Chen,3\n",
      "Ann Lee:\n  - title: Salt\nMary Chen:\n  - title: Death by Water\n",
    ]
    for list in lists {
      let file = try Imported(list)
      XCTAssertEqual(file.titles, ["Salt", "Death by Water"])
      XCTAssertEqual(file.records.flatMap { $0.people + $0.tags }, ["Ann Lee", "Mary Chen"])
    }
    XCTAssertEqual(try Imported("Title,Rating\nDeath by Black Hole,4\n").titles, ["Death by Black Hole"])
    XCTAssertEqual(try Imported("- series: Tides\n  books:\n    - title: Salt\n").first().series.map(\.name), ["Tides"])
  }
}
