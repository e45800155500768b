import Foundation
import TestSupport
import XCTest

/// The filters, sorts and groups, and changes to many books at once.
final class ChoosingTests: XCTestCase {
  private let rows = """
    id,title,author,series,series number,status,rating,pages,date read,tags,Mood,average rating
    1,Tenth,Ann Lee,The Ember Wars,10,to-read,,500,,epic,,4.5
    2,First,Ann Lee,The Ember Wars,1,read,5,100,2020-01-02,epic;private,"Dark, Tense",3.1
    3,Second,Ann Lee,The Ember Wars,2,to-read,,300,,epic,,
    4,Between,Ann Lee,The Ember Wars,2.5,to-read,,,,,,
    5,Harbour,Bo Dee,Coast,1,to-read,,200,,,Light,3.9
    6,Alone,Bo Dee,,,dnf,2,,,,,
    7,Undated,Cy Fox,,,read,,,,,,

    """

  private func withBooks() throws -> Shelfie {
    let shelfie = try Shelfie()
    try shelfie.run("import", shelfie.folder.write("books.csv", rows))
    return shelfie
  }

  /// The titles that `export` gives with these options, joined by spaces.
  private func titles(_ shelfie: Shelfie, _ options: String) throws -> String {
    let output = try shelfie.run(["export", "--fields", "title"] + options.asArguments).output
    return output.split(whereSeparator: \.isNewline).dropFirst().joined(separator: " ")
  }

  func testFiltersAndSorts() throws {
    let shelfie = try withBooks()
    let cases = [
      "--series ember": "First Second Between Tenth", "--series ember --reverse --limit 1": "Tenth",
      "--next-in-series": "Second", "--sort series": "Harbour First Second Between Tenth Alone Undated",
      "--not-tag EPIC --not-status tbr": "Alone Undated", "--status dnf": "Alone", "--field mood=tense": "First",
      "--field Mood=": "First Harbour", "--missing pages --missing rating": "Between Undated",
      "--missing date": "Undated",
      "--sort pages --limit 3": "First Harbour Second", "--sort average --limit 2": "Tenth Harbour",
      "--missing isbn --tag private": "First",
    ]
    for (options, expected) in cases {
      XCTAssertEqual(try titles(shelfie, options), expected, options)
    }
    XCTAssertEqual(try shelfie.listedIDs("--sort", "random").sorted(), Array(1...7))
    XCTAssertEqual(try shelfie.json("stats", "--series", "coast")["books"].int, 1)
  }

  func testSeriesListAndPaintInOrderWithTheirNumbers() throws {
    let shelfie = try withBooks()
    let groups = try shelfie.json("list", "--by", "series")["groups"]
    XCTAssertEqual(groups[1]["books"].each("title").strings, ["First", "Second", "Between", "Tenth"])
    XCTAssert(try shelfie.run("list", "--series", "ember").output.contains("The Ember Wars #2.5"))
    let picture = try shelfie.json("collage", "--series", "ember", "--include-private", "--out", "s.png")["collages"][0]
    XCTAssertEqual(picture["title"].string, "The Ember Wars")
    XCTAssertEqual(picture["tiles"].each("book").array.map(\.int), [2, 3, 4, 1])
  }

  func testYearsOfPublicationAreNotConfusedWithYearsOfReading() throws {
    let shelfie = try withBooks()
    try shelfie.run("edit", "Harbour", "--year", "1999")
    XCTAssert(try shelfie.run("list", "--by", "year", "--status", "to-read").errors.contains("years of publication"))
    XCTAssertEqual(try shelfie.run("list", "--by", "year").errors, "")
    XCTAssert(try shelfie.run("list", "--read-in", "1999").output.contains("finished in 1999"))
  }

  func testAChangeToManyBooksIsOneStep() throws {
    let shelfie = try withBooks()
    let before = try shelfie.json("export")
    let ids = try shelfie.run("list", "--ids", "--series", "ember").output
    XCTAssertEqual(ids, "2\n3\n4\n1\n")
    let commands = [
      ["edit", "-", "--pages", "42", "--binding", "Hardcover"], ["tag", "add", "new", "-"],
      ["tag", "remove", "EPIC", "-"],
      ["delete", "-", "--yes"], ["reading-list", "add", "-"], ["author", "rename", "ann lee", "Anne Leigh"],
    ]
    for command in commands {
      try shelfie.run(command, input: ids)
      XCTAssertNotEqual(try shelfie.json("export"), before, "\(command)")
      try shelfie.run("check")
      try shelfie.run("undo")
      XCTAssertEqual(try shelfie.json("export"), before, "\(command)")
    }
    try shelfie.assertFails(["edit", "-", "--rating", "1"], input: "1\n99\n", saying: "line 2")
    try shelfie.run(["edit", "-", "--rating", "1"], input: "")
    XCTAssertEqual(try shelfie.json("export"), before)
  }

  func testEditsAndRenamesOutlastLaterImports() throws {
    let shelfie = try withBooks()
    try shelfie.run("edit", "First", "--pages", "42", "--binding", "Hardcover")
    try shelfie.run("tag", "remove", "epic", "First")
    try shelfie.run("author", "rename", "Cy Fox", "Ann Lee")
    try shelfie.run("author", "rename", "Ann Lee", "A. B. Lee")
    try shelfie.run(
      "import", shelfie.folder.write("books.csv", rows.replacing(",100,", with: ",101,") + "8,New,Cy Fox\n"))
    let book = try shelfie.json("show", "First")
    XCTAssertEqual(book["editions"][0]["pages"].int, 42)
    XCTAssertEqual(book["editions"][0]["format"].string, "hardcover")
    XCTAssertEqual(book["tags"].strings, ["private"])
    let authors = try shelfie.json("author", "list")["authors"]
    XCTAssertEqual(authors.each("name").strings, ["Bo Dee", "A. B. Lee"])
    XCTAssertEqual(authors[1]["books"].int, 6)
    try shelfie.run("check")
    try shelfie.run("edit", "First", "--reset", "pages")
    XCTAssertEqual(try shelfie.json("show", "First")["editions"][0]["pages"].int, 101)
  }

  func testDedupeUsesAnAuthorsNewName() throws {
    let shelfie = try withBooks()
    try shelfie.run("import", shelfie.folder.write("more.csv", "title,author\nHarbour,B. Dee\nAlone,Cy Fox\n"))
    try shelfie.run("dedupe")
    XCTAssertEqual(try shelfie.listedIDs().count, 8)
    try shelfie.run("author", "rename", "Bo Dee", "Cy Fox")
    for _ in 0..<2 {
      try shelfie.run("dedupe")
    }
    XCTAssertEqual(try titles(shelfie, "--author fox"), "Alone Harbour Undated")
    XCTAssertEqual(try shelfie.listedIDs().count, 7)
    try shelfie.assertFails(
      "add", "--title", "Harbour", "--author", "Cy Fox", saying: "Harbour (book 5) is already there")
    XCTAssertEqual(try shelfie.json("stats", "--sort", "pages", "--limit", "2")["books"].int, 2)
  }

  func testAListInACellIsNotTakenForTheHeader() throws {
    let shelfie = try Shelfie()
    try shelfie.run(
      "import", "-", input: "title,tags\nEmma,novels\nKim,to-read; books; series; favorites; owned; genre; rating\n")
    XCTAssertEqual(try titles(shelfie, ""), "Emma Kim")
  }
}
