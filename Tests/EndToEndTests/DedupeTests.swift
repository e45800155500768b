import TestSupport
import XCTest

/// The `dedupe`, `merge`, `split` and `explain` commands, on two lists that overlap.
final class DedupeTests: XCTestCase {
  private var shelfie: Shelfie!

  private let home = """
    id,title,author,isbn,tags,date read,review
    1,The Salt Road,Mara Quill,9780306406157,sea,2019-03-04,Briny.
    2,"Ember, Vol. 1",Ivo Brandt,,,,
    3,The Colour of Herons,Ana Roux,,,,
    4,Tides,Mara Quill,,,,
    """
  private let work = """
    id,title,author,isbn,tags,date read
    1,"Salt Road, The: A Novel","Quill, M.",9781861972712,club,2023-08-01
    2,"Ember, Vol. 2",Ivo Brandt,,,
    3,The Color of Herons,Ana Roux,,,
    4,Tides and Other Stories,M. Quill,,,
    """

  override func setUpWithError() throws {
    shelfie = try Shelfie()
    try load("home", home)
    try load("work", work)
  }

  private func load(_ source: String, _ text: String) throws {
    try shelfie.run("import", shelfie.folder.write(source + ".csv", text))
  }

  private func books() throws -> [JSONDocument] { try shelfie.json("list")["books"].items() }

  /// The records of each book that has several, such as `["home:1", "work:1"]`.
  private func mergedRecords() throws -> Set<[String]> {
    var groups: Set<[String]> = []
    for book in try books() {
      let keys = book["sources"].items().map { "\($0["source"].string ?? ""):\($0["id"].string ?? "")" }
      if keys.count > 1 {
        groups.insert(keys.sorted())
      }
    }
    return groups
  }

  func testAMergedBookKeepsEverything() throws {
    XCTAssertEqual(
      try shelfie.run("dedupe").lines,
      [
        "The Salt Road by Mara Quill (book 1), from 2 books",
        "Merged 1 duplicate and united 1 spelling of authors' names, leaving 7 books of 8.",
        "2 doubtful pairs to look at with `shelfie dedupe --review`.",
      ])
    let book = try XCTUnwrap(books().first { $0["id"].int == 1 })
    XCTAssertEqual(book["tags"].strings, ["club", "sea"])
    XCTAssertEqual(book["editions"].each("isbn13").strings.sorted(), ["9780306406157", "9781861972712"])
    XCTAssertEqual(book["readings"].each("finished").strings, ["2019-03-04", "2023-08-01"])
    XCTAssertEqual(book["review"].string, "Briny.")
    XCTAssertEqual(Set(try books().flatMap { $0["authors"].strings }), ["Ana Roux", "Ivo Brandt", "Mara Quill"])
  }

  func testASecondRunWritesNothingAndUndoRestoresAll() throws {
    let before = try books()
    try shelfie.run("dedupe")
    let count = try shelfie.historyLength()
    XCTAssertEqual(try shelfie.json("dedupe")["merged"].int, 0)
    XCTAssertEqual(try shelfie.historyLength(), count)
    try shelfie.run("undo")
    XCTAssertEqual(try books(), before)
  }

  func testADryRunNamesTheBooksAndTheReasonAndChangesNothing() throws {
    let booksBefore = try books()
    let historyBefore = try shelfie.historyLength()
    XCTAssertEqual(
      Array(try shelfie.run("dedupe", "--dry-run").lines.prefix(3)),
      [
        "The Salt Road by Mara Quill (book 1)", "Salt Road, The: A Novel by M. Quill (book 5)",
        "  Same book: the same title and author",
      ])
    let preview = try shelfie.json("dedupe", "--dry-run")
    XCTAssertEqual(try books(), booksBefore)
    XCTAssertEqual(try shelfie.historyLength(), historyBefore)
    XCTAssertEqual(preview["merges"].array.count, 1)
    XCTAssertEqual(try shelfie.json("dedupe")["merges"], preview["merges"])
  }

  func testTheOrderOfImportsAndRunsDoesNotMatter() throws {
    func outline() throws -> Set<[String]> {
      Set(try books().map { [$0["title"].string ?? ""] + $0["authors"].strings + $0["tags"].strings })
    }
    try shelfie.run("dedupe")
    let expectedRecords = try mergedRecords()
    let expectedOutline = try outline()
    XCTAssertEqual(expectedRecords, [["home:1", "work:1"]])

    shelfie = try Shelfie()
    try load("work", work)
    try shelfie.run("dedupe")
    try load("home", home)
    try shelfie.run("dedupe")
    XCTAssertEqual(try mergedRecords(), expectedRecords)
    XCTAssertEqual(try outline(), expectedOutline)
  }

  func testRecordsThatNoLongerMatchAreSplitAgain() throws {
    try shelfie.run("dedupe")
    try load("work", work.replacingOccurrences(of: "Salt Road, The: A Novel", with: "Glass Towers"))
    XCTAssertEqual(try shelfie.json("dedupe")["divided"].int, 1)
    XCTAssertEqual(try mergedRecords(), [])
    XCTAssertTrue(try books().contains { $0["authors"].strings == ["M. Quill"] })
  }

  func testReviewListsThePairsWithWhatDiffers() throws {
    let output = try shelfie.run("dedupe", "--review").output
    XCTAssertTrue(output.contains("1 of 2: the titles differ by a letter"), output)
    XCTAssertTrue(output.contains("Title    The Colour of Herons  The Color of Herons"), output)
    XCTAssertFalse(output.contains("Language"))
    XCTAssertEqual(
      try shelfie.json("dedupe", "--review")["doubtful"].each("reason").strings,
      ["near-spelling", "different-contents"])
  }

  func testReviewOnATerminalRemembersEachAnswer() throws {
    try shelfie.runInTerminal("dedupe", "--review", typing: "sq")
    XCTAssertEqual(try shelfie.json("dedupe")["doubtful"].array.count, 2)
    let output = try shelfie.runInTerminal("dedupe", "--review", typing: "yn").output
    XCTAssertTrue(output.contains("Merged 1 pair, kept 1 apart and left 0 for later."), output)
    XCTAssertEqual(try shelfie.json("dedupe")["doubtful"], .list([]))
    XCTAssertEqual(try mergedRecords(), [["home:1", "work:1"], ["home:3", "work:3"]])
  }

  func testMergesAndSplitsSurviveImportsAndRebuilds() throws {
    try shelfie.run("dedupe")
    try shelfie.run("merge", "2", "6")
    XCTAssertEqual(try shelfie.json("split", "1", "work:1")["split"]["tags"].strings, ["club"])
    try load("work", work + "\n5,Owls,Ana Roux,,,")
    try shelfie.run("dedupe")
    try shelfie.run("rebuild")
    XCTAssertEqual(try mergedRecords(), [["home:2", "work:2"]])
    try shelfie.run("merge", "1", "5")
    try shelfie.run("split", "6", "home:2")
    try shelfie.run("dedupe")
    XCTAssertEqual(try mergedRecords(), [["home:1", "work:1"]])
  }

  func testNoLaterRecordOrMergeRejoinsSplitRecords() throws {
    try shelfie.run("dedupe")
    try shelfie.run("split", "1", "work:1")
    try load("attic", "id,title,author,isbn\n1,Salt Road,Mara Quill,9781861972712")
    try shelfie.run("merge", "1", "attic:1")
    try shelfie.run("dedupe")
    XCTAssertEqual(try mergedRecords(), [["attic:1", "home:1"]])
  }

  func testMistakenMergesAndSplitsChangeNothing() throws {
    try shelfie.run("dedupe")
    let count = try shelfie.historyLength()
    try shelfie.assertFails("merge", "1", "5", saying: "nothing to merge")
    try shelfie.assertFails("split", "2", "home:2", saying: "only one record")
    try shelfie.assertFails("split", "1", "home:2", saying: "It has:\n  home:1\n  work:1")
    try shelfie.assertFails("merge", "2", status: 2, saying: "at least two books")
    XCTAssertEqual(try shelfie.historyLength(), count)
  }

  func testExplainGivesRecordsReasonsAndWinners() throws {
    try shelfie.run("dedupe")
    try shelfie.run("edit", "1", "--rating", "4")
    try shelfie.run("merge", "1", "4")
    let output = try shelfie.run("explain", "1").output
    for line in [
      "joined to home:1: the same title and author (same-title)", "merged by you (entry 5)", "your edit (entry 4)",
    ] {
      XCTAssertTrue(output.contains(line), output)
    }
    let fields = try shelfie.json("explain", "1")["fields"].array
    let review = try XCTUnwrap(fields.first { $0["field"].string == "review" })
    XCTAssertEqual(review["value"].string, "Briny.")
    XCTAssertEqual(review["from"].string, "home:1")
  }
}
