import TestSupport
import XCTest

/// Where highlights and reading time come out.
final class HighlightAndTimeTests: XCTestCase {
  private let note = "vault/Salt Road - Mara Quill.md"

  /// Salt Road took three hours and is finished. Ember is begun, and Tide is an audiobook. Paper has no time.
  private func withTime() throws -> Shelfie {
    let shelfie = try Shelfie()
    try shelfie.makeDatabase(of: "koreader", at: "statistics.sqlite3")
    try shelfie.run("import", "statistics.sqlite3")
    try shelfie.run("add", "--title", "Tide", "--author", "Jo Ames", "--length", "5h30m", "--finished", "2024-04-01")
    try shelfie.run("add", "--title", "Paper", "--author", "Jo Ames", "--finished", "2024-05-01")
    try shelfie.importClippings(["55": "The road was white.", "90": "盐路很长"])
    try shelfie.run("dedupe")
    return shelfie
  }

  func testStatsCountHoursDaysAndTheStreak() throws {
    let shelfie = try withTime()
    let time = try shelfie.json("stats", "--read-in", "2024")["time"]
    let keys = ["minutes_read", "minutes_listened", "days_read", "longest_streak"]
    XCTAssertEqual(keys.map { time[$0].int }, [200, 330, 4, 3])
    XCTAssertEqual(try shelfie.json("stats", "--read-in", "2024-04")["time"]["minutes_read"].int, 0)
    XCTAssert(try shelfie.run("stats", "--read-in", "2024").output.contains("known for 2 of the 3 books finished"))
    XCTAssertEqual(try shelfie.shell("sqlite3 catalog.db 'SELECT sum(minutes) FROM v_reading_days'").lines, ["200.0"])
  }

  func testSearchFindsHighlightsUnderTheirOwnNumbers() throws {
    let shelfie = try withTime()
    XCTAssertEqual(try shelfie.listedIDs("--search", "WHI was"), [1])
    XCTAssertEqual(try shelfie.listedIDs("--search", "hite"), [])
    XCTAssertEqual(try shelfie.json("highlights", "--search", "很长")["highlights"].each("number").array.map(\.int), [2])
    XCTAssertEqual(try shelfie.shell("sqlite3 catalog.db 'SELECT number, text FROM v_highlights'").lines.last, "2|盐路很长")
    XCTAssert(try shelfie.run("show", "salt").output.contains("1. The road was white."))
  }

  func testExportsCarryThemToANewCatalog() throws {
    let shelfie = try withTime()
    try shelfie.importClippings(["120": "=One; two | three \\ four\nfive"])
    for name in ["all.json", "all.csv"] {
      try shelfie.run("export", "--out", name)
      let other = try Shelfie()
      try other.run("import", shelfie.folder.path(name))
      for key in ["highlights", "minutes_read", "length_minutes", "reading_days"] {
        XCTAssertEqual(
          try other.json("list")["books"].each(key), try shelfie.json("list")["books"].each(key), name + key)
      }
    }
  }

  func testTheTimeCardSaysWhatItCoversAndLosesAHiddenBook() throws {
    let shelfie = try withTime()
    func alt() throws -> String? {
      try shelfie.json("year", "2024", "--card", "time", "--out", "year")["cards"][0]["alt"].string
    }
    XCTAssert(
      try alt()?.hasPrefix("At least 9 hours with books in 2024. 3 reading and 6 listening. Timed on 2 of my 3") == true
    )
    XCTAssert(try alt()?.contains("Ember") == true)

    try shelfie.run("edit", "ember", "--private")
    try shelfie.run("collage", "--out", "year", "--size", "200x200")
    XCTAssertEqual(try shelfie.files(under: "year", containing: "Ember"), [])
    XCTAssertEqual(try shelfie.files(under: "year", containing: "hours with books").count, 1)
  }

  func testTheQuoteCardIsMadeOnlyWhenAskedFor() throws {
    let shelfie = try withTime()
    XCTAssertFalse(try shelfie.json("year", "2024", "--out", "year")["cards"].each("name").strings.contains("quote"))
    let card = try shelfie.json("year", "2024", "--quote", "1", "--out", "quote.png")["cards"][0]
    XCTAssert(card["texts"].each("text").strings.contains("“The road was white.”"))

    try shelfie.assertFails("year", "2024", "--quote", "3", "--out", "year", saying: "no highlight 3")
    try shelfie.assertFails("year", "2024", "--card", "quote", "--out", "year", status: 2, saying: "--quote N")
    try shelfie.run("edit", "salt", "--private")
    try shelfie.assertFails("year", "2024", "--quote", "1", "--out", "year", saying: "is private")
  }

  func testANoteKeepsWhatTheReaderWroteBetweenItsQuotations() throws {
    let shelfie = try Shelfie()
    func export(_ options: String...) throws -> String {
      try shelfie.run(["export", "--format", "obsidian", "--out", "vault"] + options)
      return try shelfie.folder.read(note)
    }
    try shelfie.importClippings(["55": "The road", "90": "It ended.", "95": "Dust."])
    let first = try export()
    XCTAssertEqual(try export(), first)

    let edited = first.replacing("> It ended.", with: "My thought.\n\n> It ended.").replacing(
      "Dust.", with: "**Dust.**")
    try shelfie.folder.write(note, edited)
    XCTAssertEqual(try export(), edited)

    try shelfie.importClippings(["55-56": "The road was white.", "70": "Halfway."])
    try shelfie.run("edit", "salt", "--rating", "4")
    let updated = try export()
    let lines = updated.split(separator: "\n").filter { $0.hasSuffix(".") || $0.hasSuffix("*") || $0 == "> The road" }
    XCTAssertEqual(lines, ["> The road was white.", "My thought.", "> Halfway.", "> It ended.", "> **Dust.**"])
    XCTAssert(updated.contains("★★★★"))

    let shared = try export("--public")
    XCTAssert(shared.contains("My thought."))
    XCTAssertFalse(shared.contains("Halfway"))
  }
}
