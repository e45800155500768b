import TestSupport
import XCTest

/// Published pages and pictures state only what the catalog knows, under the right headings.
final class TruePublishingTests: XCTestCase {
  func testAGuessedGenreIsNeverStatedAsAFact() throws {
    let shelfie = try Shelfie()
    let books = """
      {"id":1,"title":"Oak","editions":[],"read_count":0,"sources":[],"genres":["Western"],"genres_guessed":true}
      {"id":2,"title":"Elm","editions":[],"read_count":0,"sources":[],"genres":["Horror"],"genres_guessed":false}
      """
    try shelfie.run(
      "import", "-", input: #"{"format":"shelfie","version":1,"books":["# + books.replacing("\n", with: ",") + "]}")
    XCTAssert(try shelfie.run("list").output.contains("Western?"))
    let commands = [
      "export --format html --by genre --out out/site", "export --format obsidian --out out/notes",
      "export --format markdown --by genre --out out/lists", "export --public --fields title,genres --out out/a.csv",
      "collage --by genre --size 200x200 --out out/collages",
    ]
    for command in commands {
      try shelfie.shell("shelfie " + command)
    }
    XCTAssertEqual(try shelfie.files(under: "out", containing: "western"), [])
    XCTAssertGreaterThan(try shelfie.files(under: "out", containing: "horror").count, commands.count)
    try shelfie.assertFails("collage", "--genre", "western", "--out", "a.png", saying: "only a guess")
  }

  func testTheSitesYearNeedsTheSameDataAsTheCards() throws {
    /// The figures on the page of a year of six books, where `known` books have pages and one fewer a rating.
    func figures(known: Int) throws -> String {
      let shelfie = try Shelfie()
      let rows = (0..<6).map { index in
        let pages = index < known ? String(100 + index) : ""
        let rating = index < known - 1 ? "4" : ""
        return "Tale \(index),Ann Lee,2024-01-0\(index + 1),\(pages),\(rating)"
      }
      try shelfie.run(
        "import", "-", input: "title,author,date read,pages,rating\n" + rows.joined(separator: "\n") + "\n")
      try shelfie.run("export", "--format", "html", "--out", "site")
      let page = try shelfie.folder.read("site/years/2024.html")
      return page.matches(of: /<dt>(?<label>[^<]*)/).map(\.label).joined(separator: "; ")
    }
    XCTAssertEqual(try figures(known: 3), "Books")
    XCTAssertEqual(try figures(known: 5), "Books; Pages, at least; Average rating; Longest; Shortest")
  }

  func testAListIsHeadedByItsName() throws {
    let shelfie = try Shelfie.withThreeBooks()
    try shelfie.run("reading-list", "add", "Emma", "--list", "Spring 2027")
    let export = ["export", "--list", "spring 2027", "--format"]
    XCTAssertEqual(try shelfie.run(export + ["markdown"]).lines.first, "# Spring 2027")
    XCTAssertEqual(try shelfie.run(export + ["markdown", "--title", "Ours"]).lines.first, "# Ours")
    try shelfie.run(export + ["html", "--out", "site"])
    XCTAssert(try shelfie.folder.read("site/index.html").contains("<title>Spring 2027</title>"))
  }

  func testAShelfOfTheReadersOwnForUnreadBooksIsToRead() throws {
    let shelfie = try Shelfie()
    let shelves = ["poetry-to-read", "tbr-2027", "to-read-owned", "learning-to-read", "reference"]
    var rows = shelves.enumerated().map { id, shelf in "\(id),Tale \(id),Ann Lee,\(shelf),\(shelf)\n" }
    rows.append("9,Tale 9,Ann Lee,poetry-to-read,read\n")
    try shelfie.run("import", "-", input: "Book Id,Title,Author,Bookshelves,Exclusive Shelf\n" + rows.joined())
    let books = try shelfie.json("export")["books"]
    XCTAssertEqual(books.each("status").array.map(\.string), ["to-read", "to-read", "to-read", nil, nil, "read"])
    XCTAssertEqual(books[0]["tags"].strings, ["poetry-to-read"])
  }
}
