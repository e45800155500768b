import TestSupport
import XCTest

extension Shelfie {
  /// Three books, of which two have tags and one has private notes.
  static func withThreeBooks() throws -> Shelfie {
    let shelfie = try Shelfie()
    try shelfie.folder.write(
      "mine.csv",
      """
      id,title,author,tags,rating,notes
      1,Emma,Jane Austen,classics,4.5,Lent to a neighbour
      2,Dracula,Bram Stoker,classics;gothic,3,
      3,Kim,Rudyard Kipling,,,
      """)
    try shelfie.run("import", "mine.csv")
    return shelfie
  }

  /// The visible names in a folder.
  func names(in path: String) throws -> [String] {
    try FileManager.default.contentsOfDirectory(atPath: folder.path(path)).filter { !$0.hasPrefix(".") }.sorted()
  }
}

final class ExportTests: XCTestCase {
  func testFormatFollowsTheExtension() throws {
    let shelfie = try Shelfie.withThreeBooks()
    for (name, format) in [("a.json", "json"), ("a.JSONL", "jsonl"), ("new/a.csv", "csv"), ("a.md", "markdown")] {
      XCTAssertEqual(try shelfie.json("export", "--out", name)["format"].string, format)
      try shelfie.shell("shelfie export --format \(format) | cmp - \(name)")
    }
  }

  func testFieldsFollowFiltersAndSorts() throws {
    let shelfie = try Shelfie.withThreeBooks()
    let outcome = try shelfie.run("export", "--fields", "rating, title", "--tag", "classics", "--sort", "author")
    XCTAssertEqual(outcome.output, "\u{FEFF}rating,title\r\n4.5,Emma\r\n3,Dracula\r\n")
  }

  func testTextCannotSteerATerminal() throws {
    let shelfie = try Shelfie()
    try shelfie.run("import", "-", input: "title,author,review\nEmma,Jane Austen,a\u{1B}]0;b\u{9B}c\n")
    XCTAssertEqual(try shelfie.runInTerminal("export", "--fields", "review").lines.last, "\"a]0;bc\"")
  }

  func testManyBatchesKeepTheirOrder() throws {
    let shelfie = try Shelfie()
    let rows = (0..<4500).map { "Book \($0 * 7 % 4500),Author \($0 * 7 % 4500)\n" }
    try shelfie.run("import", "-", input: "title,author\n" + rows.joined())
    let lines = try shelfie.run("export", "--fields", "title,author").output.components(separatedBy: "\r\n")
    XCTAssertTrue(lines.dropFirst().dropLast().elementsEqual((0..<4500).map { "Book \($0),Author \($0)" }))
  }

  func testWrongUsage() throws {
    let shelfie = try Shelfie.withThreeBooks()
    let messages = [
      "--out a.txt": "add --format", "--fields titel": "Did you mean 'title'?", "--format html": "add --out DIR",
      "--by tag": "add --out DIR", "--by tag --out a.csv": "must be a folder", "--out a.json --keep 2": "needs {date}",
      "--out a.json --fields title": "--format csv", "--format csv --json": "standard output",
      "--title A": "--title needs",
    ]
    for (arguments, message) in messages {
      let errors = try shelfie.run(["export"] + arguments.split(separator: " ").map(String.init), status: 2).errors
      XCTAssertTrue(errors.contains(message), errors)
    }
  }

  func testNeverReplacesTheCatalogOrAStrangersPage() throws {
    let shelfie = try Shelfie.withThreeBooks()
    try shelfie.run("export", "--format", "json", "--out", "catalog.db", status: 1)
    try shelfie.folder.write("blog/index.html", "Mine")
    try shelfie.run("export", "--format", "html", "--out", "blog", status: 1)
    XCTAssertEqual(try shelfie.names(in: "blog"), ["index.html"])
    XCTAssertEqual(try shelfie.json("export")["books"].array.count, 3)
  }

  func testGoodreadsSaysWhatItCannotCarry() throws {
    let errors = try Shelfie.withThreeBooks().run("export", "--format", "goodreads").errors
    XCTAssertTrue(errors.contains("part stars (rounded): 1 book"), errors)
  }

  func testOneFileAGroupUntilTheGroupIsGone() throws {
    let shelfie = try Shelfie.withThreeBooks()
    try shelfie.folder.write("tags/own.csv", "Mine")
    let command = ["export", "--by", "tag", "--format", "csv", "--out", "tags"]
    XCTAssertTrue(try shelfie.run(command).errors.contains("1 book with no tag"))
    try shelfie.run(command + ["--tag", "gothic"])
    XCTAssertEqual(try shelfie.names(in: "tags"), ["classics.csv", "gothic.csv", "own.csv"])
    XCTAssertFalse(try shelfie.folder.read("tags/gothic.csv").contains("Emma"))
    try shelfie.run("edit", "Dracula", "--untag", "gothic")
    try shelfie.run(command)
    XCTAssertEqual(try shelfie.names(in: "tags"), ["classics.csv", "own.csv"])
  }

  func testEveryLinkInAGalleryLeadsToAFile() throws {
    let shelfie = try Shelfie()
    try shelfie.run("import", Shelfie.project + "/samples/books", "--covers", Shelfie.project + "/samples/covers")
    try shelfie.run("export", "--format", "html", "--out", "site", "--limit", "12")
    let links = try shelfie.shell(#"grep -roE '(href|src)="[^"?#]+' site --include='*.html'"#).lines
    XCTAssertTrue(links.contains { $0.contains("covers/") } && links.contains { $0.contains("collages/") })
    for parts in links.map({ $0.split(separator: "\"") }) where !parts[1].hasPrefix("http") {
      let page = URL(fileURLWithPath: shelfie.folder.path(String(parts[0].prefix { $0 != ":" })))
      let target = try XCTUnwrap(URL(string: String(parts[1]), relativeTo: page))
      XCTAssertTrue(FileManager.default.fileExists(atPath: target.absoluteURL.path), "\(parts)")
    }
  }

  func testGalleryDropsWhatIsNoLongerExported() throws {
    let shelfie = try Shelfie.withThreeBooks()
    try shelfie.run("export", "--format", "html", "--out", "site", "--notes")
    try shelfie.shell("grep -rq neighbour site")
    try shelfie.folder.write("site/books/own.html", "Mine")
    try shelfie.run("export", "--format", "html", "--out", "site", "--author", "Austen")
    try shelfie.shell("grep -rqE 'neighbour|Dracula' site", status: 1)
    XCTAssertEqual(try shelfie.names(in: "site/books"), [try shelfie.page(of: "Emma", in: "site"), "own.html"])
    XCTAssertEqual(try shelfie.names(in: "site/tags"), ["classics.html"])
  }
}
