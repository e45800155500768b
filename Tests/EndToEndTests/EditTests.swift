import TestSupport
import XCTest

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

  func testEveryFieldCanBeClearedAndHandedBack() throws {
    let shelfie = try Shelfie.withSmallLibrary()
    let original = try shelfie.json("show", "1")
    let fields = ["author", "isbn", "year", "genre", "status", "rating", "review", "acquired", "tags", "readings"]
    let cleared = try shelfie.run(["edit", "1", "--json", "--title", "X"] + fields.flatMap { ["--clear", $0] }).json()
    for key in ["year", "status", "rating", "review", "acquired"] { XCTAssertEqual(cleared[key], .null, key) }
    for key in ["authors", "genres", "tags", "readings"] { XCTAssertEqual(cleared[key], .list([]), key) }
    XCTAssertEqual(cleared["editions"][0]["isbn13"], .null)
    XCTAssertEqual(
      try shelfie.run(["edit", "1", "--json"] + (fields + ["title"]).flatMap { ["--reset", $0] }).json(), original)
    try shelfie.run("check")
  }

  func testSayingTheSameAgainRecordsNothing() throws {
    let shelfie = try Shelfie.withSmallLibrary()
    let edit = [
      "edit", "1", "--rating", "2", "--tag", "x", "--untag", "classics", "--reset", "title", "--finished", "2023",
    ]
    try shelfie.run(edit)
    XCTAssertTrue(try shelfie.run(edit).output.hasPrefix("Nothing to change"))
    XCTAssertEqual(try shelfie.entryCount(), 2)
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
    let mistakes: [([String], Int32, String)] = [
      (["--rating", "4.3"], 2, "1 to 5 in quarter stars"), (["--rating", "0.5"], 2, "1 to 5"),
      (["--rating", "6"], 2, "1 to 5"), (["--rating", "nan"], 2, "1 to 5"), (["--rating", "1e400"], 2, "1 to 5"),
      (["--status", "soon"], 2, "to-read, reading, read or abandoned"),
      (["--acquired", "2023-02-30"], 2, "YYYY-MM-DD"),
      (["--isbn", "9780141439588"], 2, "check digit"), (["--title", " "], 2, "not blank"),
      (["--clear", "title"], 2, "author, id, isbn"), (["--favorite", "--no-favorite"], 2, "together"),
      (["--rating", "3", "--clear", "rating"], 2, "only one"), (["--tag", "a", "--untag", "A"], 2, "both"),
      (["--cover", "shelf.csv"], 1, "shelf.csv: "), (["--cover", "none.jpg"], 1, "No such file"),
      (["--pdf", "none.pdf"], 1, "a file that exists"), (["--genre", "all"], 1, "every book"),
      (["--started", "2020", "--finished", "2019"], 1, "before it starts"),
      (["--remove-reading", "2"], 1, "1. finished 2019-03-04"),
    ]
    for (options, status, advice) in mistakes {
      let errors = try shelfie.run(["edit", "1", "--notes", "x"] + options, status: status).errors
      XCTAssertTrue(errors.contains(advice), errors)
    }
    try shelfie.run("edit", "1", status: 2)
    XCTAssertEqual(try shelfie.entryCount(), 1)
  }

  func testTheDateAddedAndTheReadCountCanBeSet() throws {
    let shelfie = try Shelfie.withSmallLibrary()
    try shelfie.run("edit", "Emma", "--added", "2017-01-02", "--read-count", "3")
    let book = try shelfie.json("show", "Emma")
    XCTAssertEqual(book["added"].string, "2017-01-02")
    XCTAssertEqual(book["read_count"].int, 3)
  }
}
