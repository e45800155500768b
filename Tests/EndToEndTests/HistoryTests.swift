import TestSupport
import XCTest

/// The `history` and `undo` commands.
final class HistoryTests: XCTestCase {
  func testHistoryListsImportsMergesAndEdits() throws {
    let shelfie = try Shelfie.withSmallLibrary()
    let review = String(repeating: "long ", count: 40) + "end"
    try shelfie.run("edit", "2", "--rating", "2", "--review", review)
    try shelfie.run("merge", "1", "6")
    XCTAssertEqual(try shelfie.json("history")["entries"].each("kind").strings, ["merge", "edit", "import"])
    XCTAssertTrue(try shelfie.run("history").lines[2].contains("The Time Machine (book 2): rating: 2"))
    XCTAssertTrue(try shelfie.run("history", "2").output.contains("The Time Machine (book 2): review: " + review))
    XCTAssertEqual(try shelfie.json("history", "--book", "2")["entries"].each("kind").strings, ["edit", "import"])
    XCTAssertEqual(try shelfie.json("history", "--limit", "1")["entries"].array.count, 1)
    try shelfie.assertFails("history", "9", saying: "there is no entry 9")
  }

  func testUndoWalksBack() throws {
    let shelfie = try Shelfie.withSmallLibrary()
    for rating in ["2", "3"] {
      try shelfie.run("edit", "1", "--rating", rating)
    }
    for rating in [2, 4.5] {
      try shelfie.run("undo")
      XCTAssertEqual(try shelfie.json("show", "1")["rating"].double, rating)
    }
    XCTAssertEqual(try shelfie.run("history").lines.count { $0.contains("undone") }, 2)
    try shelfie.run("undo", "4")
    XCTAssertEqual(try shelfie.json("show", "1")["rating"].double, 3)
    try shelfie.assertFails("undo", "99", saying: "there is no entry 99")
  }

  func testUndoingAnImportKeepsLaterEdits() throws {
    let shelfie = try Shelfie.withSmallLibrary()
    try shelfie.importShelf(
      Shelfie.smallLibrary.replacingOccurrences(of: "1815", with: "1915") + "g,Kim,Rudyard Kipling,,,,,,,,,,,,\n")
    try shelfie.run("edit", "1", "--notes", "Mine")
    XCTAssertEqual(try shelfie.json("undo", "2")["undone"]["kind"].string, "import")
    let emma = try shelfie.json("show", "1")
    XCTAssertEqual(emma["year"].int, 1815)
    XCTAssertEqual(emma["notes"].string, "Mine")
    XCTAssertEqual(try shelfie.listedIDs().count, 6)
  }

  func testEveryChangeByHandCanBeUndoneAndPrintsJSON() throws {
    let shelfie = try Shelfie.withSmallLibrary()
    try shelfie.run("reading-list", "add", "1", "2")
    try shelfie.run("genre", "add", "Western")
    try shelfie.run("delete", "6")
    func state() throws -> [String] {
      try ["list", "tag", "genre", "restore"].map { try shelfie.run($0, "--json").output }
    }
    let before = try state()
    for command in [
      "add --title Kim --author Kipling --tag new", "edit 1 --title X --clear tags", "delete 1 2 --yes", "restore 6",
      "tag add new", "tag add new 1", "tag rename scifi classics", "tag delete classics",
      "tag delete giveaway --with-books --yes", "genre add Noir", "genre delete Western", "reading-list add 3 --list b",
      "reading-list move 2 1", "reading-list remove 1", "reading-list delete reading",
    ] {
      _ = try shelfie.run(command.asArguments + ["--json"]).json()
      XCTAssertNotEqual(try state(), before, command)
      try shelfie.run("check")
      try shelfie.run("undo")
      XCTAssertEqual(try state(), before, command)
    }
  }

  func testAnImportAndADedupeNameTheirBooks() throws {
    let shelfie = try Shelfie()
    try shelfie.importShelf(
      "title,author,rating\nEmma,Jane Austen,4\nKim,Rudyard Kipling,\nWalden,Thoreau,\nUlysses,Joyce,\n")
    try shelfie.importShelf(
      "title,author,rating\nEmma,Jane Austen,5\nWalden,Thoreau,\nUlysses,Joyce,\nIvanhoe,Scott,\n")
    let rows = try shelfie.json("history", "2")["books"]
    XCTAssertEqual(rows.each("title").strings, ["Emma", "Kim", "Ivanhoe"])
    XCTAssertEqual(rows.each("change").strings, ["its row changed", "no longer in the file", "added"])

    try shelfie.run(
      "import", shelfie.folder.write("two.csv", "title,author,rating\nEmma (Penguin Classics),Jane Austen,\n"))
    try shelfie.run("dedupe")
    let merges = try shelfie.run("history", "4").output
    XCTAssert(merges.contains(#""Emma (Penguin Classics)" (two:"#), merges)
  }
}
