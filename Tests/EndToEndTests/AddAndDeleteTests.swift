import TestSupport
import XCTest

/// The `add`, `delete` and `restore` commands.
final class AddAndDeleteTests: XCTestCase {
  func testAddMakesTheCatalogAndKeepsEveryField() throws {
    let shelfie = try Shelfie()
    let book = try shelfie.json(
      "add", "--title", " Good  Omens", "--author", "Terry Pratchett", "--author", "Gaiman, Neil", "--id", "B-17",
      "--isbn", "0-06-085398-0", "--genre", "Fantasy", "--acquired", "2020-05", "--status", "read", "--rating", "4.25",
      "--review", "Line one\nLine two", "--favorite", "--tag", "funny", "--pdf", "https://example.org/a.pdf",
      "--series", "Omens #1", "--year", "1990")
    XCTAssertEqual(book["title"].string, "Good Omens")
    XCTAssertEqual(book["authors"].strings, ["Terry Pratchett", "Neil Gaiman"])
    XCTAssertEqual(book["sources"][0]["id"].string, "B-17")
    XCTAssertEqual(book["editions"][0]["isbn13"].string, "9780060853983")
    XCTAssertEqual(book["genres"].strings, ["Fantasy"])
    XCTAssertEqual(book["tags"].strings, ["funny"])
    XCTAssertEqual(book["acquired"].string, "2020-05")
    XCTAssertEqual(book["status"].string, "read")
    XCTAssertEqual(book["review"].string, "Line one\nLine two")
    XCTAssertEqual(book["pdf"].string, "https://example.org/a.pdf")
    XCTAssertEqual(book["rating"].double, 4.25)
    XCTAssertEqual(book["year"].double, 1990)
    XCTAssertEqual(book["series"][0]["number"].string, "1")
    XCTAssertEqual(book["favorite"].bool, true)
    XCTAssertNotNil(book["added"].string)
    XCTAssertEqual(try shelfie.json("show", "B-17"), book)
    try shelfie.run("check")
  }

  func testABookThatIsAlreadyThereIsNamed() throws {
    let shelfie = try Shelfie.withSmallLibrary()
    for fields in [
      ["--title", "EMMA", "--author", "Austen, Jane"], ["--title", "Emma: A Novel", "--author", "Jane Austen"],
      ["--title", "Jane Austin's Emma, 2nd Edition", "--author", "Jane Austin"],
      ["--title", "Other", "--author", "Nobody", "--isbn", "0141439580"],
    ] {
      try shelfie.assertFails(["add"] + fields, saying: "Emma (book 1) is already there")
    }
    XCTAssertEqual(try shelfie.historyLength(), 1)
    try shelfie.run("add", "--title", "Emma", "--author", "Kaoru Mori", "--id", "X")
    try shelfie.assertFails(
      "add", "--title", "Kim", "--author", "Rudyard Kipling", "--id", "X", saying: "already belongs to Emma (book 7)")
  }

  func testAForcedDuplicateIsNotMerged() throws {
    let shelfie = try Shelfie.withSmallLibrary()
    try shelfie.run("add", "--title", "Emma", "--author", "Jane Austen", "--force")
    try shelfie.run("dedupe")
    XCTAssertEqual(try shelfie.listedIDs("--search", "emma"), [1, 7])
  }

  func testWhatWasAddedByHandSurvivesAnImportOfTheSameBook() throws {
    let shelfie = try Shelfie()
    try shelfie.run("add", "--title", "Emma", "--author", "Jane Austen", "--rating", "2")
    try shelfie.importShelf(Shelfie.smallLibrary)
    try shelfie.run("dedupe")
    let emma = try shelfie.json("show", "emma")
    XCTAssertEqual(emma["rating"].double, 2)
    XCTAssertEqual(emma["year"].double, 1815)
  }

  func testADeletedBookStaysDeletedUntilItIsRestored() throws {
    let shelfie = try Shelfie.withSmallLibrary()
    let before = try shelfie.json("edit", "emma", "--notes", "Lent out")
    XCTAssertTrue(try shelfie.run("delete", "emma").output.contains("shelfie restore 1"))
    try shelfie.importShelf(Shelfie.smallLibrary + "g,Kim,Rudyard Kipling,,,,,,,,,,,,\n")
    XCTAssertEqual(try shelfie.listedIDs("--search", "emma"), [])
    XCTAssertEqual(try shelfie.json("restore")["deleted"].each("title").strings, ["Emma"])
    XCTAssertTrue(try shelfie.run("list", "--deleted").output.contains("Jane Austen"))
    try shelfie.assertFails("add", "--title", "Emma", "--author", "Jane Austen", saying: "shelfie restore 1")
    for name in ["1", "emma", "9780141439587"] {
      XCTAssertEqual(try shelfie.json("restore", name)["restored"][0], before)
      try shelfie.run("delete", "1")
    }
    try shelfie.assertFails("restore", "kim", saying: "no deleted book")
  }

  func testDeletingSeveralAsksFirst() throws {
    let shelfie = try Shelfie.withSmallLibrary()
    try shelfie.assertFails("delete", "1", "2", saying: "--yes")
    XCTAssertTrue(
      try shelfie.runInTerminal("delete", "1", "2", typing: "n\n", status: 1).output.contains("The Time Machine"))
    try shelfie.assertFails("delete", "1", "no such book", "--yes", saying: "no book matches")
    XCTAssertEqual(try shelfie.listedIDs().count, 6)
    try shelfie.runInTerminal("delete", "1", "2", typing: "y\n")
    XCTAssertEqual(try shelfie.json("delete", "3", "4", "--yes")["deleted"].array.count, 2)
    XCTAssertEqual(try shelfie.listedIDs(), [6, 5])
  }

  func testAnAmbiguousBookIsListedAndNothingChanges() throws {
    let shelfie = try Shelfie.withSmallLibrary()
    let errors = try shelfie.run("delete", "austen", status: 1).errors
    XCTAssertTrue(errors.contains("Emma"), errors)
    XCTAssertTrue(errors.contains("Persuasion"), errors)
    XCTAssertEqual(try shelfie.historyLength(), 1)
  }
}
