import TestSupport
import XCTest

/// How a file finds its source, what a source remembers, and the `source` command.
final class SourceCommandTests: XCTestCase {
  private var shelfie: Shelfie!
  private let log =
    "Title,Author,Date Read,Thoughts\nKim,Rudyard Kipling,2024-01-04,Bo left\nEmma,Jane Austen,2024-02-04,\n"

  override func setUpWithError() throws { shelfie = try Shelfie() }

  private func sources() throws -> [String?] {
    try shelfie.json("source", "list")["sources"].items().map { $0["name"].string }
  }

  private func runOnInbox(_ options: String...) throws {
    try shelfie.run(["run", "in", "--out", "out", "--min-books", "99"] + options)
  }

  func testARenamedFileContinuesItsSourceWithItsOptions() throws {
    try shelfie.folder.write("in/log.csv", log.replacingOccurrences(of: "Title", with: "Zing"))
    try runOnInbox("--map", "Zing=title", "--map", "Thoughts=notes")
    try shelfie.shell("mv in/log.csv in/diary.csv; sed -i s/2024-01-04/2024-01-14/ in/diary.csv")
    try runOnInbox()
    let kim = try shelfie.json("show", "kim")
    XCTAssertEqual(kim["notes"].string, "Bo left")
    XCTAssertNil(kim["review"].string)
    XCTAssertEqual(kim["readings"].each("finished").strings, ["2024-01-14"])
    let source = try shelfie.json("source", "show", "log")
    XCTAssertEqual(source["options"].strings, ["--map Thoughts=notes", "--map Zing=title"])
    XCTAssertEqual(source["file"].string?.hasSuffix("in/diary.csv"), true)
    XCTAssertEqual(try sources(), ["log"])
  }

  func testARenamedFileGetsItsOptionsThoughAFewRowsCanBeReadWithout() throws {
    let rows = "Zing,Author,ISBN\nKim,Rudyard Kipling,\nEmma,Jane Austen,9780141439587\nDracula,Bram Stoker,\n"
    try shelfie.folder.write("log.csv", rows)
    try shelfie.run("import", "log.csv", "--map", "Zing=title")
    try shelfie.shell("mv log.csv diary.csv")
    XCTAssertEqual(try shelfie.json("import", "diary.csv")["unchanged"].int, 3)
    XCTAssertEqual(try sources(), ["log"])
  }

  func testNewOptionsApplyToAnUnchangedFileAndAColumnLeavesItsOldField() throws {
    try shelfie.folder.write("in/log.csv", log)
    for (options, field) in [
      ([], "review"), (["--map", "Thoughts=notes"], "notes"), ([], "notes"), (["--forget-options"], "review"),
    ] {
      try shelfie.run(["run", "in", "--out", "out"] + options)
      let kim = try shelfie.json("show", "kim")
      XCTAssertEqual(["review", "notes"].filter { kim[$0].string == "Bo left" }, [field], "\(options)")
    }
  }

  func testARememberedEncodingYieldsToAFileThatIsSavedAsUnicode() throws {
    try shelfie.folder.write("text", "id,title\n1,Идиот\n")
    try shelfie.shell("iconv -f UTF-8 -t KOI8-R text > a.csv; shelfie import a.csv --encoding KOI8-R; cp text a.csv")
    XCTAssertEqual(try shelfie.json("import", "a.csv")["unchanged"].int, 1)
  }

  func testACoverThatArrivesLateIsTaken() throws {
    try shelfie.folder.write("in/log.csv", "title,cover\nEmma,emma.png\n")
    try runOnInbox()
    try shelfie.makePicture("in/emma.png")
    try runOnInbox()
    XCTAssertNotNil(try shelfie.json("show", "emma")["cover"].string)
  }

  func testNextYearsSheetAndASecondAccountOverwriteNothing() throws {
    let header = "Book Id,Title,Author,Date Added,Exclusive Shelf,My Review\n"
    let files = [
      ("log.csv", log + "Nana,Émile Zola,,\n"), ("log.csv", "Title,Author,Date Read,Thoughts\nNana,Émile Zola,,\n"),
      ("export.csv", header + "7,Walden,Thoreau,2020/01/02,read,Mine\n8,Ulysses,Joyce,2020/01/02,read,\n"),
      ("export.csv", header + "7,Walden,Thoreau,2022/06/05,read,Theirs\n9,Beloved,Morrison,2025/01/02,read,\n"),
    ]
    for (name, text) in files {
      try shelfie.run("import", shelfie.folder.write(name, text))
    }
    XCTAssertEqual(try sources(), ["goodreads-csv", "goodreads-csv-2", "log", "log-2"])
    XCTAssertEqual(try shelfie.listedIDs().count, 8)
    XCTAssertEqual(try shelfie.json("show", "goodreads-csv:7")["review"].string, "Mine")
  }

  func testTwoSheetsThatAreBothKeptUpRemoveNothingOfEachOther() throws {
    let club = "Title,Author\nDune,Herbert\nWalden,Thoreau\nHamlet,Shakespeare\n"
    let files = [("in/club.csv", club), ("in/owned.csv", club + "Emma,Austen\nDracula,Stoker\n")]
    for order in [files, files.reversed()] {
      shelfie = try Shelfie()
      for (name, text) in order + [("in/club.csv", club + "Solaris,Lem\n")] {
        try shelfie.folder.write(name, text)
        try runOnInbox()
      }
      XCTAssertEqual(try shelfie.listedIDs().count, 6)
    }
  }

  func testASheetOfTheSameNameInAnotherFolderOverwritesNothing() throws {
    let header = "Title,Author,Rating\n"
    try shelfie.run(
      "import", shelfie.folder.write("ann/b.csv", header + "Emma,Austen,5\nKim,Kipling,5\nDune,Herbert,4\n"))
    try shelfie.run("import", shelfie.folder.write("bo/b.csv", header + "Emma,Austen,1\nKim,Kipling,2\nNana,Zola,3\n"))
    XCTAssertEqual(try shelfie.json("source", "list")["sources"].array.map { $0["books"].int }, [3, 3])
  }

  func testTheAdviceOnANewSourceUndoesOnlyThatImport() throws {
    try shelfie.run("import", shelfie.folder.write("log.csv", log))
    try shelfie.folder.write("log.csv", "Title,Author\nNana,Zola\n")
    let dryRun = try shelfie.runInTerminal("import", "log.csv", "--dry-run").output
    XCTAssert(dryRun.contains("--source"))
    XCTAssertFalse(dryRun.contains("undo"))
    XCTAssert(try shelfie.runInTerminal("import", "log.csv").output.contains("`shelfie undo 2`"))
  }

  func testABrowsersCopyWithAnotherColumnKeepsTheMap() throws {
    try shelfie.folder.write("in/log.csv", log)
    try runOnInbox("--map", "Thoughts=private notes")
    try shelfie.folder.write("in/log (1).csv", log.replacingOccurrences(of: "\n", with: ",Pages\n"))
    try runOnInbox()
    XCTAssertEqual(try shelfie.json("show", "kim")["review"], .null)
    XCTAssertEqual(try shelfie.json("source", "show", "log")["options"].strings, ["--map 'Thoughts=private notes'"])
  }

  func testAFileThatLackedBooksBeforeDoesNotStartANewSource() throws {
    try shelfie.run("import", shelfie.folder.write("log.csv", log + "Nana,Émile Zola,,\n"))
    try shelfie.folder.write(
      "log.csv", "Title,Author,Date Read,Thoughts\nNana,Émile Zola,,\nDune,Herbert,2025-01-01,\n")
    try shelfie.run("import", "log.csv", "--source", "log", "--keep-missing")
    XCTAssertEqual(try shelfie.json("import", "log.csv", "--keep-missing")["added"].int, 0)
  }

  func testARenameChangesOnlyWhatIsShown() throws {
    try shelfie.run("import", shelfie.folder.write("log.csv", log))
    try shelfie.run("import", "-", input: "title\nNana\n")
    let citations = try shelfie.run("export", "--format", "bibtex").output
    try shelfie.assertFails("source", "rename", "log", "stdin", saying: "another source has")
    try shelfie.run("source", "rename", "log", "mine")
    XCTAssertEqual(try shelfie.json("show", "kim")["sources"][0]["source"].string, "mine")
    XCTAssertEqual(
      try shelfie.shell("sqlite3 catalog.db 'SELECT DISTINCT source FROM v_sources ORDER BY 1'").lines,
      ["mine", "stdin"])
    XCTAssertEqual(try shelfie.run("export", "--format", "bibtex").output, citations)
    try shelfie.run("export", "--out", "own.csv")
    for words in [["log.csv"], ["log.csv", "--source", "mine"], ["own.csv"]] {
      XCTAssertEqual(try shelfie.run(["import", "--json"] + words).json()["added"].int, 0, "\(words)")
    }
    XCTAssertEqual(try sources(), ["mine", "stdin"])
  }

  func testAPreferredSourceWinsAndOthersRankByFormatAndNotByName() throws {
    let goodreads = "Book Id,Title,Author,Exclusive Shelf,Date Added\n1,Emma,Jane Austen,currently-reading,2025/01/01\n"
    try shelfie.run("import", shelfie.folder.write("a.csv", goodreads), "--source", "work")
    try shelfie.run(
      "import", shelfie.folder.write("calibre-wishes.csv", "title,author,status\nEmma: A Novel,Jane Austen,read\n"))
    try shelfie.run("dedupe")
    func emma() throws -> [String?] { try ["title", "status"].map { try shelfie.json("show", "emma")[$0].string } }
    XCTAssertEqual(try emma(), ["Emma", "reading"])
    try shelfie.run("source", "prefer", "calibre-wishes")
    XCTAssertEqual(try emma(), ["Emma: A Novel", "read"])
    try shelfie.run("source", "prefer", "--none")
    XCTAssertEqual(try emma(), ["Emma", "reading"])
    try shelfie.run("check")
  }

  func testARemovedSourceTakesItsBooksUntilItIsImportedAgain() throws {
    try shelfie.run("import", shelfie.folder.write("log.csv", log))
    try shelfie.run("edit", "emma", "--rating", "5")
    XCTAssertEqual(
      try shelfie.json("source", "remove", "log"), try JSONDocument(#"{"source":"log","removed":1,"kept":1}"#))
    XCTAssertEqual(try sources(), [])
    try shelfie.assertFails("source", "show", "log", saying: "no source 'log'")
    try shelfie.run("check")
    try shelfie.run("import", "log.csv")
    XCTAssertEqual(try shelfie.listedIDs().sorted(), [1, 2])
    XCTAssertEqual(try sources(), ["log"])
  }
}
