import TestSupport
import XCTest

final class OverwritingTests: XCTestCase {
  private let list = "title,author,tags\nIvanhoe,Walter Scott,knights\n"

  /// The command has to fail with these words, and to leave every file as it was.
  private func assertRefused(_ command: String, in shelfie: Shelfie, saying words: String, line: UInt = #line) throws {
    let listing = "find . -type f ! -name '*.lock' | sort | xargs sha256sum"
    let before = try shelfie.shell(listing).output
    let errors = try shelfie.shell("shelfie " + command, status: 1).errors
    XCTAssert(errors.contains(words), errors, line: line)
    XCTAssertEqual(try shelfie.shell(listing).output, before, line: line)
  }

  func testARunNeverReplacesItsInput() throws {
    let shelfie = try Shelfie()
    try shelfie.folder.write("books.csv", list)
    try shelfie.shell("ln -s books.csv link.csv")
    for command in ["books.csv --out .", "link.csv --out .", ". --out .", "- --out . < books.csv"] {
      try assertRefused("run " + command, in: shelfie, saying: "is an input")
    }
    try shelfie.run("run", "books.csv", "--out", "out")
    try assertRefused("run out/books.json --out out", in: shelfie, saying: "is an input")
    try assertRefused("run out --out out --catalog other.db", in: shelfie, saying: "is an input")
  }

  func testANameThatShelfieChoseNeverReplacesTheUsersFile() throws {
    let goodreads = try Shelfie.withThreeBooks().run("export", "--format", "goodreads").output
    let run = "run more.csv --out out --format goodreads,html"
    let cases = [
      ("books.csv", "\u{FEFF}title,year\r\nKim,1901\r\n", run), ("books.json", "[]", run),
      ("goodreads.csv", goodreads.replacingOccurrences(of: "\r\n", with: "\n"), run),
      ("site/index.html", "Mine", run), ("site/assets/site.css", "Mine", run),
      ("books.csv", list, "export --format csv --out out"),
      ("gothic.csv", list, "export --format csv --by tag --out out"),
      ("books/2.html", "Mine", "export --format html --out out"),
      ("collages/gothic.jpg", "Mine", "export --format html --out out"),
      ("gothic.png", "Mine", "collage --tag gothic --out out"),
    ]
    for (name, content, command) in cases {
      let shelfie = try Shelfie.withThreeBooks()
      try shelfie.folder.write("more.csv", list)
      try shelfie.folder.write("out/" + name, content)
      try assertRefused(command, in: shelfie, saying: "out/\(name) was not made by shelfie")
    }
  }

  func testAnInboxMayBeTheOutputFolderAndHoldAnotherCatalogsExport() throws {
    let shelfie = try Shelfie()
    func rowsRead() throws -> Int? {
      try shelfie.json("run", "in", "--out", "in", "--format", "goodreads,html")["stages"][0]["read"].int
    }
    try shelfie.folder.write("in/list.csv", list)
    XCTAssertEqual(try [rowsRead(), rowsRead()], [1, 0])
    try shelfie.folder.write("in/laptop/books.json", Shelfie.withThreeBooks().run("export").output)
    XCTAssertEqual(try rowsRead(), 3)
  }

  func testKeepSparesTheFolderOfAnInput() throws {
    let shelfie = try Shelfie.withThreeBooks()
    try shelfie.shell("shelfie run --out 'old/{date}' && mv old/* old/2001-01-01")
    try shelfie.run("run", "old/2001-01-01/books.json", "--out", "old/{date}", "--keep", "1")
    XCTAssert(try shelfie.names(in: "old/2001-01-01").contains("books.json"))
  }

  func testNoOutputReplacesADatabase() throws {
    let shelfie = try Shelfie.withThreeBooks()
    try shelfie.shell("cp catalog.db other.db; cp catalog.db data.png; ln -s catalog.db link.png")
    for path in ["other.db", "other.db-wal", "data.png"] {
      try assertRefused("export --format json --out " + path, in: shelfie, saying: "SQLite database")
    }
    try assertRefused("import mine.csv --rejects catalog.db", in: shelfie, saying: "the catalog itself")
    try assertRefused("collage --out data.png", in: shelfie, saying: "SQLite database")
    for path in ["catalog.db", "link.png", "shelfie-covers/a.png"] {
      try assertRefused("collage --out " + path, in: shelfie, saying: "the catalog itself")
    }
  }

  func testAPictureOfTheUsersHoldsUpNoOtherAndADamagedCollageIsMended() throws {
    let shelfie = try Shelfie.withThreeBooks()
    try shelfie.folder.write("out/collages/gothic.png", "Mine")
    XCTAssert(try shelfie.run("run", "--out", "out", "--quiet", status: 3).errors.contains("gothic.png was not made"))
    try shelfie.shell("truncate -s 500 out/collages/classics.png")
    let report = try shelfie.json("collage", "--out", "out/collages", status: 3)
    XCTAssertEqual(report["blocked"].strings, ["out/collages/gothic.png"])
    XCTAssertEqual(report["collages"].each("changed").array.map(\.bool), [true])
    XCTAssertEqual(try shelfie.folder.read("out/collages/gothic.png"), "Mine")
  }

  func testACatalogRemovesOnlyItsOwnPictures() throws {
    let shelfie = try Shelfie.withThreeBooks()
    try shelfie.run("import", "-", "--catalog", "other.db", input: list)
    try shelfie.run("collage", "--out", "out")
    try shelfie.run("collage", "--out", "out", "--catalog", "other.db")
    try shelfie.run("tag", "delete", "gothic", "--yes")
    XCTAssertEqual(try shelfie.json("collage", "--out", "out")["removed"].strings, ["out/gothic.png"])
    XCTAssertEqual(try shelfie.names(in: "out"), ["classics.png", "knights.png"])
  }

  func testTheRecordOfCollagesThatVersion1WroteIsStillRead() throws {
    let shelfie = try Shelfie.withThreeBooks()
    try shelfie.run("collage", "--out", "my pictures")
    let entries = try shelfie.folder.read(".catalog.db.collages").split(separator: "\n")
    XCTAssertEqual(entries.count, 2)
    try shelfie.folder.write(
      ".catalog.db.collages",
      entries.map { $0.split(separator: "\t").reversed().joined(separator: " ") + "\0" }.joined())
    try shelfie.run("tag", "delete", "gothic", "--yes")
    XCTAssertEqual(try shelfie.json("collage", "--out", "my pictures")["removed"].strings, ["my pictures/gothic.png"])
  }

  func testAFreshCatalogTakesOverAGalleryButNotAFileThatTheUserPutInPlaceOfAnOutput() throws {
    let shelfie = try Shelfie.withThreeBooks()
    let run = "run --out out --format html --catalog"
    try shelfie.folder.write("list.csv", list)
    try shelfie.shell("shelfie \(run) catalog.db && shelfie \(run) fresh.db list.csv")
    XCTAssertEqual(try shelfie.names(in: "out/site/tags"), ["knights.html"])
    try shelfie.folder.write("out/books.csv", list)
    try assertRefused("\(run) fresh.db", in: shelfie, saying: "was not made by shelfie")
  }
}
