import TestSupport
import XCTest

/// A run does not take published books away in silence.
final class PublishingTests: XCTestCase {
  private let listing = "find . -type f ! -name '*.lock' | sort | xargs sha256sum"

  func testARunWithNoBooksChangesNothing() throws {
    let shelfie = try Shelfie.withThreeBooks()
    try shelfie.shell("shelfie run --out out --format html && mkdir empty")
    try shelfie.folder.write("header.csv", "title,author\n")
    try shelfie.folder.write("stray/export.json", #"{"title":"Unauthorized","status":401}"#)
    let before = try shelfie.shell(listing).output
    for (input, words) in [("empty", "mounted"), ("header.csv", "brought none"), ("stray", "Unauthorized")] {
      let errors = try shelfie.run("run", input, "--out", "out", "--format", "html", "--catalog", "new.db", status: 1)
        .errors
      XCTAssert(errors.contains("no catalog at") && errors.contains(words), errors)
    }
    try shelfie.shell("! shelfie run empty --out out --catalog disk/catalog.db && [ ! -e disk ]")
    XCTAssertEqual(try shelfie.shell(listing).output, before)
    try shelfie.run("delete", "1", "2", "3", "--yes")
    XCTAssert(try shelfie.run("run", "--out", "out", status: 1).errors.contains("shelfie undo"))
    XCTAssert(try shelfie.folder.read("out/books.json").contains("Emma"))
  }

  func testDroppingOverHalfWarnsAndFreshCatalogsKeepWorking() throws {
    let shelfie = try Shelfie()
    var catalogs = 0
    func warnings(_ titles: String, out: String = "out") throws -> String {
      catalogs += 1
      let list = "title\n" + titles.map { "Book \($0)\n" }.joined()
      return try shelfie.run("run", "-", "--out", out, "--quiet", "--catalog", "\(catalogs).db", input: list).errors
    }
    XCTAssertEqual(try ["ABCDEF", "FEDCBA", "ABC"].map { try warnings($0) }, ["", "", ""])
    XCTAssert(try warnings("AXYZ").contains("dropped 2 of the 3 books"))
    try shelfie.shell("mkdir days && mv out days/2001-01-01")
    XCTAssert(try warnings("A", out: "days/{date}").contains("dropped 3 of the 4 books"))
  }

  func testBooksThatDedupeHidAreCountedAsAChange() throws {
    let shelfie = try Shelfie()
    try shelfie.folder.write("a.csv", "title,author\nEmma,Jane Austen\nKim,Rudyard Kipling\n")
    try shelfie.folder.write("b.csv", "title,author\nEmma (Penguin Classics),Jane Austen\n")
    try shelfie.shell("shelfie import a.csv && shelfie delete 1 && shelfie import b.csv && mkdir -p out/books.csv")
    // With the collage in place beforehand, dedupe is the only stage that changes anything.
    try shelfie.shell("cp catalog.db copy.db && shelfie run --out out --catalog copy.db", status: 3)
    XCTAssertEqual(try shelfie.json("run", "--out", "out", status: 3)["stages"][1]["deleted"].int, 1)
  }

  func testARunTakesTheAgeOfAFile() throws {
    let shelfie = try Shelfie()
    func rating(_ stars: Int, asOf date: String) throws -> Double? {
      try shelfie.folder.write("sheet.csv", "title,rating\nEmma,\(stars)\n")
      try shelfie.run("run", "sheet.csv", "--out", "out", "--as-of", date)
      return try shelfie.json("show", "emma")["rating"].double
    }
    XCTAssertEqual(try [rating(5, asOf: "2020"), rating(2, asOf: "2019"), rating(3, asOf: "now")], [5, 5, 3])
  }
}
