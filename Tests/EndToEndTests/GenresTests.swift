import TestSupport
import XCTest

/// The `genres` command, its rules files, and the evidence that `explain` shows for a genre.
final class GenresTests: XCTestCase {
  private var shelfie: Shelfie!

  override func setUpWithError() throws {
    shelfie = try Shelfie()
    let books = """
      title,tags,subjects,genre,description
      A,"dragons, owned",Epic fantasy,,
      B,,"World War, 1939-1945 -- Fiction",,
      C,kindle,,,
      D,fantasy,,Solarpunk,
      E,,,sci-fi,
      F,,,,An inspector hunts for clues to a murder.
      """
    try shelfie.run("import", shelfie.folder.write("books.csv", books))
  }

  private func genres() throws -> [[String]] { try shelfie.json("list")["books"].array.map { $0["genres"].strings } }

  func testGenresAreDerivedOnlyWhereNoneAreStated() throws {
    XCTAssertEqual(try genres(), [[], [], [], ["Solarpunk"], ["Science Fiction"], []])
    XCTAssertEqual(try shelfie.run("genres").lines.last, "5 of 6 books have a genre.")
    XCTAssertEqual(
      try genres(), [["Fantasy"], ["Historical Fiction"], [], ["Solarpunk"], ["Science Fiction"], ["Mystery"]])
  }

  func testASecondRunWritesNothingAndUndoTakesThemBack() throws {
    let before = try genres()
    try shelfie.run("genres")
    XCTAssertNotEqual(try genres(), before)
    try shelfie.run("genres")
    try shelfie.run("undo")
    XCTAssertEqual(try genres(), before)
  }

  func testLaterChangesGetTheirGenresAtOnceAndStatedOnesAreKept() throws {
    try shelfie.run("genres")
    try shelfie.run("edit", "3", "--tag", "krimi")
    try shelfie.run("edit", "1", "--genre", "Wyrm Lore")
    try shelfie.run("genres")
    try shelfie.run("rebuild")
    XCTAssertEqual(Array(try genres().prefix(3)), [["Wyrm Lore"], ["Historical Fiction"], ["Mystery"]])
  }

  func testOwnRulesAreRememberedUntilTakenBack() throws {
    try shelfie.run("genres", "--rules", shelfie.folder.write("mine.rules", "[Gadgets]\nshelves: kindle"))
    try shelfie.folder.write("mine.rules", "no longer read")
    XCTAssertEqual(try shelfie.json("genres")["rules"].string, "mine.rules")
    XCTAssertEqual(try genres()[2], ["Gadgets"])
    try shelfie.run("genres", "--built-in")
    XCTAssertEqual(try genres()[2], [])
  }

  func testBadRulesAreRefusedWithTheirPlace() throws {
    let before = try genres()
    let path = try shelfie.folder.write("bad.rules", "[Fantasy]\nwyrms")
    try shelfie.assertFails("genres", "--rules", path, saying: "bad.rules, line 2: expected a rule")
    let binary = try shelfie.folder.write("binary.rules", bytes: [0xFF, 0xFE, 0x5B, 0])
    try shelfie.assertFails("genres", "--rules", binary, saying: "not UTF-8")
    try shelfie.assertFails("genres", "--rules", "absent.rules", saying: "absent.rules")
    XCTAssertEqual(try genres(), before)
  }

  func testTheBuiltInRulesCanBeReadWithoutACatalog() throws {
    XCTAssertTrue(try Shelfie().run("genres", "--show-rules").lines.contains("[True Crime]"))
  }

  func testExplainShowsTheEvidence() throws {
    XCTAssertTrue(try shelfie.run("explain", "1").output.contains("Not derived yet"))
    try shelfie.run("genres")
    XCTAssertEqual(
      Array(try shelfie.run("explain", "1").lines.suffix(3)),
      ["  Fantasy, 14.0 points", "    subject \"Epic fantasy\"  10.0", "    tag \"dragons\"  4.0"])
    XCTAssertEqual(try shelfie.json("explain", "6")["genres"][0]["evidence"][0]["text"].string, "inspector")
    XCTAssertTrue(try shelfie.run("explain", "4").output.contains("Stated outright"))
  }
}
