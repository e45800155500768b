import Foundation
import TestSupport
import XCTest

/// The lists and pictures that a book club hands out.
final class HandoutTests: XCTestCase {
  private func withClub() throws -> Shelfie {
    let shelfie = try Shelfie.withSmallLibrary()
    try shelfie.run("reading-list", "add", "6", "2", "1", "--list", "club")
    try shelfie.run("edit", "6", "--set", "Host=Bo", "--set", "Rating=PG", "--notes", "SECRET")
    try shelfie.run("edit", "2", "--private")
    return shelfie
  }

  func testAListHasItsPositionsAndSingleExtras() throws {
    let shelfie = try withClub()
    let fields = ["export", "--list", "club", "--fields", "position,title,host,extras.Rating"]
    try shelfie.run(fields + ["--out", "club.csv"])
    let sheet = try Sheet(shelfie.folder.read("club.csv"))
    XCTAssertEqual(sheet.rows, [["1", "Persuasion", "Bo", "PG"], ["2", "Emma", "", ""]])

    XCTAssertEqual(
      try shelfie.run(fields + ["--format", "jsonl"]).lines,
      [
        #"{"position":1,"title":"Persuasion","host":"Bo","extras.Rating":"PG"}"#,
        #"{"position":2,"title":"Emma","host":null,"extras.Rating":null}"#,
      ])
    try shelfie.assertFails("export", "--fields", "position", status: 2, saying: "--list")
    try shelfie.assertFails("export", "--fields", "title,Hots", status: 2, saying: "Did you mean 'Host'")
  }

  func testChosenKeysOfJSONHaveTheValuesOfTheWholeExport() throws {
    let shelfie = try withClub()
    let keys = ["id", "authors", "rating", "readings", "tags", "extras", "editions", "list_positions", "sources"]
    try shelfie.run("export", "--fields", (keys + ["title"]).joined(separator: ","), "--out", "some.json")
    let some = try JSONDocument(shelfie.folder.read("some.json"))["books"]
    let whole = try shelfie.json("export")["books"]
    for key in keys {
      XCTAssertEqual(some.each(key), whole.each(key), key)
    }
    XCTAssertEqual(try shelfie.json("import", "some.json")["added"].int, 0)
  }

  func testAnyTagTakesTheBooksOfEach() throws {
    let shelfie = try Shelfie.withSmallLibrary()
    XCTAssertEqual(try shelfie.listedIDs("--any-tag", "scifi", "--any-tag", "Book-Club").sorted(), [1, 2])
    XCTAssertEqual(
      try shelfie.listedIDs("--any-tag", "scifi", "--any-tag", "giveaway", "--tag", "classics").sorted(), [2, 4])
  }

  func testAPictureForPaperSaysHowLargeItIs() throws {
    let shelfie = try Shelfie.withSmallLibrary()
    func start(of name: String, size: String) throws -> Data {
      try shelfie.run("collage", "--size", size, "--search", "emma", "--out", name)
      return try Data(contentsOf: URL(fileURLWithPath: shelfie.folder.path(name))).prefix(2000)
    }

    // 300 dots to the inch are 11,811 to the metre.
    let inPNG = Data("pHYs".utf8) + [0, 0, 0x2E, 0x23, 0, 0, 0x2E, 0x23, 1]
    XCTAssert(try start(of: "a4.png", size: "a4").contains(inPNG))
    XCTAssertFalse(try start(of: "square.png", size: "square").contains("pHYs".utf8))
    XCTAssertEqual(Array(try start(of: "letter.jpg", size: "letter")[13..<18]), [1, 1, 44, 1, 44])
    XCTAssertEqual(
      try shelfie.json("collage", "--size", "a4", "--search", "emma", "--out", "a4.png")["collages"][0]["changed"].bool,
      false)
  }

  func testARunsCollagesFollowItsGroupingAndSeed() throws {
    let shelfie = try Shelfie.withSmallLibrary()
    func pictures(_ options: String...) throws -> [String] {
      try shelfie.run(["run", "--out", "out", "--size", "300x300"] + options)
      return try shelfie.shell("ls out/collages").lines
    }

    XCTAssertEqual(try pictures(), ["book-club.png", "classics.png", "giveaway.png", "scifi.png"])
    XCTAssertEqual(try pictures("--by", "year"), ["year.2019.png", "year.2021.png"])
    XCTAssertEqual(try pictures("--by", "status", "--seed", "3").count, 3)
    XCTAssertEqual(try pictures("--reroll").count, 4)
    XCTAssert(try shelfie.run("run", "--out", "out", "--size", "300x300", "--reroll").output.contains("--seed"))
  }

  func testThisYearsCardsAreSignedAndFinal() throws {
    let shelfie = try Shelfie.withSmallLibrary()
    let today = Calendar(identifier: .gregorian).dateComponents(in: .gmt, from: Date())
    let thisYear = try XCTUnwrap(today.year)
    try shelfie.run("edit", "emma", "--finished", "today")
    try shelfie.run("edit", "persuasion", "--finished", "\(thisYear - 1)")
    XCTAssertEqual(
      try shelfie.json("year", "--out", "summary.png")["year"].int, today.month == 1 ? thisYear - 1 : thisYear)

    XCTAssert(try shelfie.run("year", "\(thisYear)", "--out", "cards").output.contains("so far"))
    let cards = try shelfie.json("year", "\(thisYear)", "--out", "cards", "--final", "--handle", "@ann lee")["cards"]
    for card in cards.items() {
      let texts = card["texts"].each("text").strings
      XCTAssert(texts.contains("@ann lee"), "\(texts)")
      XCTAssertFalse(texts.joined().lowercased().contains("so far"))
    }

    let run = ["run", "--out", "out", "--min-books", "99", "--year", "--goal", "9"]
    try shelfie.run(run + ["--pick", "emma"])
    XCTAssert(try shelfie.run(run + ["--pick", "kim"], status: 3).errors.contains("--pick"))
    try shelfie.assertFails("run", "--out", "out", "--goal", "9", status: 2, saying: "--year")
  }

  func testTheGoodreadsExportCountsTheRowsThatOnlyHaveATitle() throws {
    let shelfie = try Shelfie.withSmallLibrary()
    XCTAssert(try shelfie.run("export", "--format", "goodreads").errors.contains("5 rows have no ISBN or Goodreads id"))
    XCTAssertEqual(try shelfie.json("export", "--format", "goodreads", "--out", "g.csv")["without_id"].int, 5)
  }
}
