import TestSupport
import XCTest

/// What happens to a book when its row is dropped from its source, or comes back under another key.
final class LeavingTests: XCTestCase {
  private var shelfie: Shelfie!
  private let header =
    "Book Id,Title,Author,My Rating,Number of Pages,Date Read,Date Added,Exclusive Shelf,My Review,Read Count\n"
  private let emma = "1,Emma,Jane Austen,4,300,2020/03/01,2020/01/02,read,Witty,1\n"
  private let others = [
    "2,Kim,Rudyard Kipling,5,300,2023/02/01,2023/01/01,read,,1\n", "3,Nana,Émile Zola,0,400,,2023/01/01,to-read,,0\n",
    "4,Ivanhoe,Walter Scott,0,500,,2025/01/10,to-read,,0\n",
  ]

  override func setUpWithError() throws {
    shelfie = try Shelfie()
    try load([emma] + others)
  }

  @discardableResult
  private func load(_ rows: [String], _ options: String..., status: Int32 = 0) throws -> Outcome {
    try shelfie.run(["import", shelfie.folder.write("export.csv", header + rows.joined())] + options, status: status)
  }

  func testABookLeavesWholeAndReturnsWithItsRow() throws {
    let before = try shelfie.json("show", "emma")
    XCTAssert(try load(others).output.contains("1 book left goodreads-csv:\n  - Emma"))
    XCTAssertEqual(try shelfie.listedIDs().count, 3)
    XCTAssertEqual(try shelfie.json("stats")["years"].array.map { $0["year"].int }, [2023])
    let left = try shelfie.json("list", "--deleted")["deleted"][0]
    XCTAssertEqual(left["title"], .text("Emma"))
    XCTAssertEqual(left["left_source"], .boolean(true))
    try load([emma] + others)
    XCTAssertEqual(try shelfie.json("show", "emma"), before)
  }

  func testRestoreBringsItBackWholeAndForGood() throws {
    let before = try shelfie.json("show", "emma")
    try load(others)
    try shelfie.run("restore", "emma")
    for rows in [[emma] + others, others] {
      try load(rows)
      XCTAssertEqual(try shelfie.json("show", "emma"), before)
    }
  }

  func testAnEditedBookAndOneThatAnotherSourceHasStay() throws {
    try shelfie.run("edit", "emma", "--notes", "Mine")
    try shelfie.run("import", "-", input: "title,author\nKim,Rudyard Kipling\n")
    try shelfie.run("dedupe")
    try load(Array(others.dropFirst()))
    XCTAssertEqual(try shelfie.listedIDs().count, 4)
    XCTAssertEqual(try shelfie.json("show", "emma")["review"].string, "Witty")
  }

  func testAFileThatMayBeIncompleteRemovesNoBook() throws {
    for _ in 1...2 {
      XCTAssert(try load([others[2]], "--quiet").errors.contains("lacks 3 of the 4 books"))
    }
    try load(others, "--keep-missing")
    let broken = try load(others + ["5,Broken,\"Row\n"], status: 3)
    XCTAssert(broken.errors.contains("since a row was rejected"), broken.errors)
    XCTAssertEqual(try shelfie.listedIDs().count, 4)
    let conflict = try load(others, "--keep-missing", "--prune", status: 2)
    XCTAssert(conflict.errors.contains("cannot be used together"), conflict.errors)
    try load([others[2]], "--prune")
    XCTAssertEqual(try shelfie.listedIDs().count, 1)
  }

  func testASmallListThatIsMostlyReplacedSaysThatItsBooksStay() throws {
    let new = ["5,Dune,Herbert,0,1,,2025/02/01,to-read,,0\n", "6,Solaris,Lem,0,1,,2025/02/01,to-read,,0\n"]
    XCTAssert(try load([emma] + new).errors.contains("lacks 3 of the 4 books"))
  }

  func testAnotherWorkByTheAuthorFromTheSameDayIsAnotherBook() throws {
    let start = "Title,Author,Year,Added\nDune,Herbert,1965,2024-01-01\n"
    try shelfie.run("import", shelfie.folder.write("a.csv", start + "Persuasion,Austen,1817,2024-01-01\n"))
    let report = try shelfie.json(
      "import", shelfie.folder.write("a.csv", start + "Lady Susan,Austen,1871,2024-01-01\n"))
    XCTAssertEqual(report["pruned_titles"].strings, ["Persuasion"])
  }

  func testAnotherProgramsGoodreadsFileIsFollowed() throws {
    let start = "Book Id,Title,Author,Exclusive Shelf,Spoiler,Read Count,Owned Copies\n7,Dune,Herbert,read,,1,\n"
    try shelfie.run("import", shelfie.folder.write("a.csv", start + "8,Solaris,Lem,read,,1,\n"))
    XCTAssertEqual(try shelfie.json("import", shelfie.folder.write("a.csv", start))["pruned"].int, 1)
  }

  func testAnEditionSwitchIsTheSameBook() throws {
    try shelfie.run("edit", "emma", "--notes", "Mine")
    func names() throws -> [String] {
      try shelfie.shell(
        "shelfie export --format html --out site -q; ls site/books; shelfie export --format bibtex | grep ^@ | sort"
      ).lines
    }
    let before = try names()
    XCTAssertEqual(before.count, 8, "a page and a citation key for each book")
    let report = try load(["11,Miss Woodhouse,Jane Austen,4,512,2024/03/01,2020/01/02,read,Witty,2\n"] + others)
    XCTAssert(report.output.contains("Emma is now Miss Woodhouse"))
    let book = try shelfie.json("show", "woodhouse")
    XCTAssertEqual(book["id"].int, 1)
    XCTAssertEqual(book["editions"][0]["pages"].int, 512)
    XCTAssertEqual(book["readings"].array.count, 2)
    XCTAssertEqual(book["notes"].string, "Mine")
    XCTAssertEqual(try names(), before)

    // Another device knows of the new key too.
    let other = try Shelfie()
    try shelfie.run("sync", "shared")
    try other.run("sync", shelfie.folder.path("shared"))
    XCTAssertEqual(try other.json("import", shelfie.folder.path("export.csv"))["entry"], .null)
  }

  func testTwoDevicesListsOfOneNameRemoveNothingOfEachOther() throws {
    let other = try Shelfie()
    func sheet(_ titles: String...) -> String { "title,author\n" + titles.map { "\($0),Ann Lee\n" }.joined() }
    func syncBoth() throws {
      for device: Shelfie in [shelfie, other, shelfie] {
        try device.run("sync", shelfie.folder.path("shared"))
      }
    }
    try other.run("import", other.folder.write("books.csv", sheet("Walden")))
    for text in [sheet("Ulysses", "Beloved", "Dracula"), sheet("Ulysses", "Beloved")] {
      try shelfie.run("import", shelfie.folder.write("books.csv", text))
      try syncBoth()
    }
    XCTAssertEqual(try other.json("list", "--deleted")["deleted"].each("title").strings, ["Dracula"])
  }

  func testUndoingTheFirstOfTwoMergesSplitsOffThatBook() throws {
    try shelfie.shell("shelfie merge 1 2; shelfie merge 1 3; shelfie undo 2")
    XCTAssertEqual(try shelfie.listedIDs().sorted(), [1, 2, 4])
    try shelfie.shell("shelfie merge 1 2; shelfie split 1 goodreads-csv:1")
    XCTAssertEqual(try shelfie.json("show", "2")["sources"].array.count, 2)
  }

  func testGivingUpARereadByHandLeavesTheEarlierFinish() throws {
    try shelfie.shell("shelfie edit emma --status reading; shelfie edit emma --status abandoned")
    let moved = try Shelfie()
    try moved.run("import", "-", input: shelfie.run("export", "--format", "json").output)
    for catalog: Shelfie in [shelfie, moved] {
      XCTAssertEqual(try catalog.json("list", "--read-in", "2020")["books"].array.count, 1)
    }
  }
}
