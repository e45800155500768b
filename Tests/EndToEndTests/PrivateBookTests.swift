import TestSupport
import XCTest

/// What makes a book private, and how it stays private through renames, merges, imports and sync.
final class PrivateBookTests: XCTestCase {
  private let rows = """
    id,title,author,tags,notes,Lent to
    1,Emma,Jane Austen,classics,A note,Bo
    2,Leaving,Ann Lee,diary,,
    3,Kim,Rudyard Kipling,,,

    """

  private func withBooks() throws -> Shelfie {
    let shelfie = try Shelfie()
    try shelfie.run("import", shelfie.folder.write("mine.csv", rows))
    return shelfie
  }

  private func publicTitles(_ shelfie: Shelfie, _ options: String...) throws -> [String] {
    try shelfie.run(["export", "--public"] + options).json()["books"].items().compactMap { $0["title"].string }
  }

  func testATagIsPrivateThroughRenamesLaterImportsAndItsDeletion() throws {
    let shelfie = try withBooks()
    try shelfie.run("tag", "private", "Diary")
    try shelfie.run("tag", "rename", "diary", "personal")
    try shelfie.run("import", shelfie.folder.write("mine.csv", rows + "4,Staying,Ann Lee,diary,,\n"))
    XCTAssertEqual(try shelfie.privateTitles(), ["Leaving", "Staying"])
    XCTAssertEqual(try shelfie.json("tag", "list")["tags"].each("private").array.map(\.bool), [false, true])
    XCTAssert(try shelfie.run("list").lines.contains { $0.contains("Leaving") && $0.contains("private") })
    XCTAssert(try shelfie.run("show", "Leaving").output.contains("yes, by the tag personal"))
    XCTAssert(try shelfie.run("edit", "Leaving", "--no-private").errors.contains("stays private"))
    try shelfie.run("tag", "delete", "personal")
    XCTAssertEqual(try shelfie.privateTitles(), ["Leaving", "Staying"])
    try shelfie.run("edit", "Staying", "--no-private")
    XCTAssertEqual(try shelfie.privateTitles(), ["Leaving"])
    try shelfie.run("tag", "public", "personal")
    XCTAssertEqual(try shelfie.privateTitles(), [])
    try shelfie.run("undo")
    XCTAssertEqual(try shelfie.privateTitles(), ["Leaving"])
    try shelfie.run("check")
  }

  func testAskingForPrivateBooksLetsThemIn() throws {
    let shelfie = try withBooks()
    try shelfie.run("tag", "private", "diary")
    XCTAssertEqual(try publicTitles(shelfie), ["Emma", "Kim"])
    XCTAssertEqual(try publicTitles(shelfie, "--include-private"), ["Emma", "Kim", "Leaving"])
    XCTAssertEqual(try publicTitles(shelfie, "--tag", "diary"), ["Leaving"])
    XCTAssertEqual(try publicTitles(shelfie, "--private"), ["Leaving"])
    XCTAssert(try shelfie.run("export", "--public").errors.contains("Left out 1 private book"))
  }

  func testABookStaysPrivateThroughAMergeAndASplit() throws {
    let shelfie = try withBooks()
    try shelfie.shell("shelfie edit Kim --private && shelfie edit Emma --no-private && shelfie merge 1 3")
    XCTAssertEqual(try shelfie.privateTitles().count, 1)
    try shelfie.run("edit", "1", "--no-private")
    XCTAssertEqual(try shelfie.privateTitles(), [])
    try shelfie.shell("shelfie edit 1 --private && shelfie split 1 mine:3")
    XCTAssertEqual(try shelfie.privateTitles(), ["Emma", "Kim"])
  }

  func testASourceDecidesUntilTheReaderDoesAndAgainWhenItChanges() throws {
    let shelfie = try Shelfie()
    func load(_ privacy: String) throws {
      let text = "Title,Author,Privacy,Hardcover Book ID\nKim,Rudyard Kipling,\(privacy),1\n"
      try shelfie.run("import", shelfie.folder.write("h.csv", text))
    }
    for (privacy, isPrivate) in [("Private", true), ("Public", false), ("Followers", true)] {
      try load(privacy)
      XCTAssertEqual(try shelfie.json("show", "Kim")["private"].bool, isPrivate, privacy)
    }
    try shelfie.run("edit", "Kim", "--no-private")
    try load("Followers")
    XCTAssertEqual(try shelfie.privateTitles(), [])
    try load("Public")
    try load("Private")
    XCTAssertEqual(try shelfie.privateTitles(), ["Kim"])
  }

  func testABookThatLeavesItsSourceButStaysIsStillPrivate() throws {
    let shelfie = try withBooks()
    try shelfie.shell("shelfie tag private diary && shelfie edit Leaving --rating 2")
    try shelfie.shell("grep -v Leaving mine.csv > next && mv next mine.csv && shelfie import mine.csv --prune")
    XCTAssertEqual(try shelfie.privateTitles(), ["Leaving"])
  }

  func testATagMadePrivateOnOneDeviceAndRenamedOnAnotherStaysPrivate() throws {
    for steps in [
      ["tag private diary", "tag rename diary personal"], ["tag rename diary personal", "tag private diary"],
    ] {
      let shelfie = try withBooks()
      let sync = "shelfie sync s && shelfie sync s --catalog b/c.db && shelfie sync s"
      try shelfie.shell("mkdir s && \(sync) && shelfie \(steps[0]) && shelfie \(steps[1]) --catalog b/c.db && \(sync)")
      XCTAssertEqual(try shelfie.privateTitles(), ["Leaving"])
      XCTAssertEqual(try shelfie.json("list", "--private", "--catalog", "b/c.db")["books"].array.count, 1)
    }
  }

  func testAWholeExportCarriesMarksAndPrivateTagsIntoANewCatalog() throws {
    let shelfie = try withBooks()
    try shelfie.shell("shelfie tag private diary && shelfie edit Kim --private")
    for format in ["json", "jsonl", "csv", "goodreads"] {
      let moved = try Shelfie()
      try moved.run("import", "-", input: shelfie.run("export", "--format", format).output)
      XCTAssertEqual(try moved.privateTitles(), ["Kim", "Leaving"], format)
      guard format != "goodreads" else { continue }
      try moved.run("add", "--title", "Staying", "--author", "Ann Lee", "--tag", "diary")
      XCTAssertEqual(try moved.privateTitles(), ["Kim", "Leaving", "Staying"], format)
    }
  }

  func testImportingAnExportForOthersClearsNothing() throws {
    let original = try withBooks()
    let cover = Shelfie.project + "/samples/covers/9000000032.jpg"
    try original.run("edit", "Emma", "--pdf", "https://ann:word@example.org/a.pdf", "--cover", cover)
    try original.shell("shelfie tag private diary && shelfie reading-list add Leaving Emma")
    for format in ["json", "csv", "goodreads"] {
      let moved = try Shelfie()
      try moved.run("import", "-", input: original.run("export", "--format", format).output)
      for shelfie in [original, moved] {
        func books() throws -> [JSONDocument] {
          let books = try shelfie.json("export")["books"]
          return ["title", "notes", "pdf", "cover", "private"].map(books.each) + [books[0]["extras"]["Lent to"]]
        }
        let before = try books()
        XCTAssertEqual(before[0].strings, ["Emma", "Kim", "Leaving"], format)
        let forOthers = try original.run("export", "--public", "--format", format).output
        XCTAssertEqual(try shelfie.run("import", "-", input: forOthers).errors, "", format)
        try shelfie.assertFails("import", "-", "--prune", input: forOthers, saying: "is an export for others")
        XCTAssertEqual(try books(), before, format)
      }
    }
  }

  func testNotTagFollowsARenameAndStopsAtATypo() throws {
    let shelfie = try withBooks()
    try shelfie.run("tag", "rename", "diary", "personal")
    XCTAssertEqual(try publicTitles(shelfie, "--not-tag", "diary"), ["Emma", "Kim"])
    for typo in ["persnal", "Personals", "per-sonal", "dairy", "diaries", "personal,other"] {
      for command in ["export --out out/a.json", "collage --out out", "run --out out"] {
        let errors = try shelfie.shell("shelfie \(command) --not-tag \(typo)", status: 1).errors
        XCTAssert(errors.contains("Did you mean"), errors)
      }
    }
    try shelfie.assertFails("tag", "private", "persnal", saying: "Did you mean 'personal'")
    try shelfie.assertFails(
      "run", "mine.csv", "--out", "out", "--not-tag", "dairy", "--catalog", "new.db", saying: "Did you mean")
    XCTAssertFalse(try shelfie.names(in: ".").contains { $0 == "out" || $0 == "new.db" })
    try shelfie.run("tag", "add", "dnf-2026", "Kim")
    XCTAssert(try shelfie.run("export", "--not-tag", "dnf-2027").errors.contains("leaves none out"))
  }

  func testAColumnThatBecomesPrivateStopsBeingTheReview() throws {
    let shelfie = try Shelfie()
    for heading in ["Thoughts", "Thoughts (private)"] {
      let text = "title,author,\(heading)\nKim,Rudyard Kipling,Bo left\nEmma,Jane Austen,So so\n"
      try shelfie.run("import", shelfie.folder.write("mine.csv", text))
      if heading == "Thoughts" {
        try shelfie.run("edit", "Emma", "--review", "My own")
      }
    }
    let books = try shelfie.json("export")["books"]
    XCTAssertEqual(books.each("review").array.map(\.string), ["My own", nil])
    XCTAssertEqual(books.each("notes").strings, ["So so", "Bo left"])
  }

  func testASeriesThatWasBegunOnlyInPrivateIsNotNext() throws {
    let shelfie = try Shelfie()
    let rows = "title,author,series,series number,status,tags\nOne,A B,S,1,read,private\nTwo,A B,S,2,to-read,\n"
    try shelfie.run("import", "-", input: rows)
    XCTAssertEqual(try shelfie.listedIDs("--next-in-series").count, 1)
    XCTAssertEqual(try publicTitles(shelfie, "--next-in-series"), [])
  }
}
