import TestSupport
import XCTest

/// No output replaces an input, a database, or a file that the reader made or changed.
final class OverwritingTests: XCTestCase {
  private let list = "title,author,tags\nIvanhoe,Walter Scott,knights\n"

  /// Asserts that the command fails with these words, and leaves every file as it was.
  private func assertRefused(_ command: String, in shelfie: Shelfie, saying words: String, line: UInt = #line) throws {
    let listing = "find . -type f ! -name '*.lock' | sort | xargs sha256sum"
    let before = try shelfie.shell(listing).output
    let errors = try shelfie.shell("shelfie " + command, status: 1).errors
    XCTAssert(errors.contains(words), errors, line: line)
    XCTAssertEqual(try shelfie.shell(listing).output, before, line: line)
  }

  /// Asserts that the command leaves one file as it was, says so in these words, and writes its other files.
  private func assertKeeps(
    _ path: String, from command: String, in shelfie: Shelfie, saying words: String, line: UInt = #line
  ) throws {
    let before = try shelfie.shell("cat \(path)").output
    let outcome = try shelfie.shell("shelfie " + command, status: 3)
    XCTAssert(outcome.errors.contains("\(path) \(words)"), outcome.errors, line: line)
    XCTAssert(outcome.output.contains("Wrote") || outcome.output.contains("Unchanged"), outcome.output, line: line)
    XCTAssertEqual(try shelfie.shell("cat \(path)").output, before, line: line)
  }

  func testARunNeverReplacesItsInput() throws {
    for command in ["books.csv", "link.csv", ".", "- < books.csv"] {
      let shelfie = try Shelfie()
      try shelfie.folder.write("books.csv", list)
      try shelfie.shell("ln -s books.csv link.csv")
      try assertKeeps("books.csv", from: "run --out . " + command, in: shelfie, saying: "is an input")
      XCTAssert(try shelfie.folder.read("books.json").contains("Ivanhoe"))
    }
    let shelfie = try Shelfie.withThreeBooks()
    try shelfie.run("run", "--out", "out")
    try assertKeeps(
      "out/books.json", from: "run out/books.json --out out --catalog other.db", in: shelfie, saying: "is an input")
  }

  func testNoOutputReplacesAFileThatWasImportedBefore() throws {
    let shelfie = try Shelfie.withThreeBooks()
    // A copy changes nothing in the catalog, and is a source all the same.
    try shelfie.shell("mkdir copy; cp mine.csv copy; shelfie import copy/mine.csv; echo 4,Ivanhoe >> mine.csv")
    for path in ["mine.csv", "copy/mine.csv"] {
      try assertRefused("export --out " + path, in: shelfie, saying: "is an input")
      try assertRefused("export --fields id,title --out " + path, in: shelfie, saying: "is an input")
    }
    try shelfie.folder.write("bad.csv", "title,author\n,Nobody\nKim,Rudyard Kipling\n")
    try shelfie.assertFails("import", "bad.csv", "--rejects", "mine.csv", status: 3, saying: "is an input")
    XCTAssert(try shelfie.folder.read("mine.csv").contains("Ivanhoe"))
    try shelfie.shell("rm mine.csv; shelfie export --out mine.csv && shelfie export --out mine.csv --reverse")
  }

  func testAnExportThatWasOnlyImportedBackCanBeMadeAgain() throws {
    let shelfie = try Shelfie.withThreeBooks()
    try shelfie.shell("shelfie export --out all.json && shelfie import all.json")
    try shelfie.shell("shelfie edit Kim --rating 5 && shelfie export --out all.json")
    try shelfie.run("import", "all.json", "--catalog", "moved.db")
    try assertRefused("export --catalog moved.db --out all.json", in: shelfie, saying: "is an input")
  }

  func testANameThatShelfieChoseNeverReplacesTheUsersFile() throws {
    let goodreads = try Shelfie.withThreeBooks().run("export", "--format", "goodreads").output
    let run = "run --out out --format goodreads,html"
    func assertKept(_ name: String, containing text: String, by command: String, line: UInt = #line) throws {
      let shelfie = try Shelfie.withThreeBooks()
      try shelfie.folder.write("out/" + name, text)
      try assertKeeps("out/" + name, from: command, in: shelfie, saying: "was not made by shelfie", line: line)
    }

    try assertKept("books.csv", containing: "\u{FEFF}title,year\r\nKim,1901\r\n", by: run)
    try assertKept("books.json", containing: "[]", by: run)
    try assertKept("goodreads.csv", containing: goodreads.replacingOccurrences(of: "\r\n", with: "\n"), by: run)
    try assertKept("site/index.html", containing: "Mine", by: run)
    try assertKept("site/assets/site.css", containing: "Mine", by: run)
    try assertKept("gothic.csv", containing: list, by: "export --format csv --by tag --out out")
    try assertKept("tags/gothic.html", containing: "Mine", by: "export --format html --out out")
    try assertKept("collages/gothic.webp", containing: "Mine", by: "export --format html --out out")

    for (name, command) in [("books.csv", "export --format csv"), ("gothic.png", "collage --tag gothic")] {
      let shelfie = try Shelfie.withThreeBooks()
      try shelfie.folder.write("out/" + name, list)
      try assertRefused(command + " --out out", in: shelfie, saying: "out/\(name) was not made by shelfie")
    }
  }

  func testAFileThatTheReaderChangedIsNeitherReplacedNorRemoved() throws {
    let shelfie = try Shelfie.withThreeBooks()
    let run = "run out --out out --format html"
    try shelfie.shell("mkdir out; shelfie " + run)
    let page = try "out/site/books/" + shelfie.page(of: "Dracula", in: "out/site")
    for path in ["out/books.csv", "out/collages/gothic.png", "out/site/assets/site.css", page] {
      try shelfie.shell("cp \(path) saved; echo MINE >> \(path); tail -c 2 saved >> \(path)")
      try assertKeeps(path, from: run, in: shelfie, saying: "has changed since shelfie wrote it")
      try shelfie.shell("cp saved \(path); shelfie " + run)
    }
    try shelfie.shell("echo MINE >> \(page); shelfie edit Dracula --private")
    try assertKeeps(page, from: run, in: shelfie, saying: "holds something that is now private")
    try shelfie.shell("rm \(page); shelfie " + run)
  }

  func testNoOutputIsWrittenThroughALinkToTheReadersFile() throws {
    let shelfie = try Shelfie.withThreeBooks()
    try shelfie.run("export", "--format", "html", "--out", "site")
    let page = try "site/books/" + shelfie.page(of: "Kim", in: "site")
    try shelfie.shell("cp \(page) essay.html; ln -sf ../../essay.html \(page); shelfie edit Kim --rating 2")
    try assertKeeps(page, from: "export --format html --out site", in: shelfie, saying: "is a link")
    try shelfie.shell("echo Mine > essay.txt; ln -s essay.txt named.json")
    try assertRefused("export --out named.json", in: shelfie, saying: "is a link")
    // A link to an earlier export is a way to name that export.
    try shelfie.shell(
      "shelfie export --out real.json; ln -s real.json latest.json; shelfie export --out latest.json --reverse")
  }

  func testAnInboxMayBeTheOutputFolderAndHoldAnotherCatalogsExport() throws {
    let shelfie = try Shelfie()
    func rowsRead() throws -> Int? {
      try shelfie.json("run", "in", "--out", "in", "--format", "goodreads,html")["stages"][0]["read"].int
    }
    try shelfie.folder.write("in/list.csv", list)
    XCTAssertEqual(try rowsRead(), 1)
    XCTAssertEqual(try rowsRead(), 0)
    try shelfie.folder.write("in/laptop/books.json", Shelfie.withThreeBooks().run("export").output)
    XCTAssertEqual(try rowsRead(), 3)
  }

  func testKeepDoesNotRemoveTheFolderOfAnInput() throws {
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

  func testAPictureOfTheUsersBlocksNoOtherAndADamagedCollageIsRewritten() throws {
    let shelfie = try Shelfie.withThreeBooks()
    try shelfie.folder.write("out/collages/gothic.png", "Mine")
    try shelfie.assertFails("run", "--out", "out", "--quiet", status: 3, saying: "gothic.png was not made")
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

  func testAFreshCatalogTakesOverAGalleryButNotAFileThatTheUserPutInPlaceOfAnOutput() throws {
    let shelfie = try Shelfie.withThreeBooks()
    let run = "run --out out --format html --catalog"
    try shelfie.folder.write("list.csv", list)
    try shelfie.shell("shelfie \(run) catalog.db && shelfie \(run) fresh.db list.csv")
    XCTAssertEqual(try shelfie.names(in: "out/site/tags"), ["knights.html"])
    try shelfie.folder.write("out/books.csv", list)
    try assertKeeps("out/books.csv", from: "\(run) fresh.db", in: shelfie, saying: "has changed")
  }
}
