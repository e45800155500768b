import TestSupport
import XCTest

/// The `edit` command.
final class EditTests: XCTestCase {
  func testEditsSurviveLaterImports() throws {
    let shelfie = try Shelfie.withSmallLibrary()
    let edited = try shelfie.json(
      "edit", "emma", "--title", "Emma Woodhouse", "--author", "A Lady", "--genre", "Satire", "--rating", "3.75",
      "--status", "abandoned", "--review", "Mine", "--favorite", "--tag", "lent", "--untag", "Classics",
      "--acquired", "2001", "--isbn", "9780060853983")
    XCTAssertEqual(edited["tags"].strings, ["book-club", "lent"])
    XCTAssertEqual(edited["editions"].each("isbn13").strings, ["9780060853983"])
    try shelfie.importShelf(Shelfie.smallLibrary.replacingOccurrences(of: "a,Emma,", with: "a,Emma: A Novel,"))
    try shelfie.run("genres")
    try shelfie.run("rebuild")
    XCTAssertEqual(try shelfie.json("show", "1"), edited)
    XCTAssertEqual(try shelfie.json("edit", "1", "--no-favorite")["favorite"].bool, false)
  }

  func testTheResultShowsOldAndNewValues() throws {
    let lines = try Shelfie.withSmallLibrary().run("edit", "emma", "--rating", "3").lines
    XCTAssertEqual(lines, ["Changed Emma by Jane Austen (book 1):", "  rating  4.5  →  3"])
  }

  func testEveryFieldCanBeClearedAndReset() throws {
    let shelfie = try Shelfie.withSmallLibrary()
    let original = try shelfie.json("show", "1")
    let fields = ["author", "isbn", "year", "genre", "status", "rating", "review", "acquired", "tags", "readings"]
    let cleared = try shelfie.run(["edit", "1", "--json", "--title", "X"] + fields.flatMap { ["--clear", $0] }).json()
    for key in ["year", "status", "rating", "review", "acquired"] {
      XCTAssertEqual(cleared[key], .null, key)
    }
    for key in ["authors", "genres", "tags", "readings"] {
      XCTAssertEqual(cleared[key], .list([]), key)
    }
    XCTAssertEqual(cleared["editions"][0]["isbn13"], .null)
    XCTAssertEqual(
      try shelfie.run(["edit", "1", "--json"] + (fields + ["title"]).flatMap { ["--reset", $0] }).json(), original)
    try shelfie.run("check")
  }

  func testRepeatingAnEditRecordsNothing() throws {
    let shelfie = try Shelfie.withSmallLibrary()
    let edit = [
      "edit", "1", "--rating", "2", "--tag", "x", "--untag", "classics", "--reset", "title", "--finished", "2023",
    ]
    try shelfie.run(edit)
    XCTAssertTrue(try shelfie.run(edit).output.hasPrefix("Nothing to change"))
    XCTAssertEqual(try shelfie.historyLength(), 2)
  }

  func testReadingsAreAddedFinishedCorrectedAndRemoved() throws {
    let shelfie = try Shelfie.withSmallLibrary()
    func readings(after options: String...) throws -> String {
      let book = try shelfie.run(["edit", "1", "--json"] + options).json()
      let dates = book["readings"].array.map { "\($0["started"].string ?? "")/\($0["finished"].string ?? "")" }
      return (dates + [book["status"].string ?? ""]).joined(separator: " ")
    }
    XCTAssertEqual(try readings(after: "--started", "2024-01-02"), "/2019-03-04 2024-01-02/ reading")
    XCTAssertEqual(try readings(after: "--finished", "2010"), "/2010 /2019-03-04 2024-01-02/ reading")
    XCTAssertEqual(try readings(after: "--finished", "2024-02"), "/2010 /2019-03-04 2024-01-02/2024-02 read")
    XCTAssertEqual(
      try readings(after: "--reading", "2", "--finished", "2019-04-03"), "/2010 /2019-04-03 2024-01-02/2024-02 read")
    try shelfie.importShelf(Shelfie.smallLibrary + "g,Kim,Rudyard Kipling,,,,,,,,,,,,\n")
    XCTAssertEqual(try readings(after: "--remove-reading", "1"), "/2019-04-03 2024-01-02/2024-02 read")
    XCTAssertEqual(try shelfie.json("show", "1")["read_count"].int, 2)
  }

  func testACoverIsCopiedInAndAPDFIsFoundFromAnywhere() throws {
    let shelfie = try Shelfie.withSmallLibrary()
    try shelfie.makePicture("front.png")
    let pdf = try shelfie.folder.write("emma.pdf", "%PDF-1.4")
    let book = try shelfie.json("edit", "1", "--cover", "front.png", "--pdf", "emma.pdf")
    try shelfie.shell("cmp front.png '\(XCTUnwrap(book["cover"].string))'")
    XCTAssertEqual(book["pdf"].string, pdf)
    XCTAssertEqual(try shelfie.json("edit", "1", "--clear", "cover")["cover"], .null)
  }

  func testAWrongValueNamesWhatIsAllowedAndChangesNothing() throws {
    let shelfie = try Shelfie.withSmallLibrary()
    // The notes are a valid change, which the mistake beside it must stop too.
    func assertRefused(_ options: String..., status: Int32, saying advice: String, line: UInt = #line) throws {
      try shelfie.assertFails(["edit", "1", "--notes", "x"] + options, status: status, saying: advice, line: line)
    }

    try assertRefused("--rating", "4.3", status: 2, saying: "1 to 5 in quarter stars")
    for rating in ["0.5", "6", "nan", "1e400"] {
      try assertRefused("--rating", rating, status: 2, saying: "1 to 5")
    }
    try assertRefused("--status", "soon", status: 2, saying: "to-read, reading, read or abandoned")
    try assertRefused("--acquired", "2023-02-30", status: 2, saying: "YYYY-MM-DD")
    try assertRefused("--isbn", "9780141439588", status: 2, saying: "check digit")
    try assertRefused("--title", " ", status: 2, saying: "not blank")
    try assertRefused("--clear", "title", status: 2, saying: "author, id, isbn")
    try assertRefused("--favorite", "--no-favorite", status: 2, saying: "together")
    try assertRefused("--rating", "3", "--clear", "rating", status: 2, saying: "only one")
    try assertRefused("--tag", "a", "--untag", "A", status: 2, saying: "both")
    try assertRefused("--cover", "shelf.csv", status: 1, saying: "shelf.csv: ")
    try assertRefused("--cover", "none.jpg", status: 1, saying: "No such file")
    try assertRefused("--pdf", "none.pdf", status: 1, saying: "a file that exists")
    try assertRefused("--genre", "all", status: 1, saying: "every book")
    try assertRefused("--started", "2020", "--finished", "2019", status: 1, saying: "before it starts")
    try assertRefused("--remove-reading", "2", status: 1, saying: "1. finished 2019-03-04")
    try shelfie.assertFails("edit", "1", status: 2, saying: "say what to change")
    XCTAssertEqual(try shelfie.historyLength(), 1)
  }

  func testTheDateAddedAndTheReadCountCanBeSet() throws {
    let shelfie = try Shelfie.withSmallLibrary()
    try shelfie.run("edit", "Emma", "--added", "2017-01-02", "--read-count", "3")
    let book = try shelfie.json("show", "Emma")
    XCTAssertEqual(book["added"].string, "2017-01-02")
    XCTAssertEqual(book["read_count"].int, 3)
  }
}
