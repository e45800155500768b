import TestSupport
import XCTest

/// The `export` command: its formats, its files and its mistakes.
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

  func testTextCannotSendControlCodesToATerminal() throws {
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
      "--out a.md --fields title": "--format csv", "--format csv --json": "standard output",
      "--title A": "--title needs",
    ]
    for (arguments, message) in messages {
      try shelfie.assertFails(["export"] + arguments.asArguments, status: 2, saying: message)
    }
  }

  func testNeverReplacesTheCatalogOrAPageThatShelfieDidNotWrite() throws {
    let shelfie = try Shelfie.withThreeBooks()
    try shelfie.assertFails("export", "--format", "json", "--out", "catalog.db", saying: "the catalog itself")
    try shelfie.folder.write("blog/index.html", "Mine")
    try shelfie.assertFails(
      "export", "--format", "html", "--out", "blog", saying: "blog/index.html was not made by shelfie")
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
    XCTAssert(try shelfie.folder.read("tags/gothic.csv").contains("Dracula"))
    XCTAssertFalse(try shelfie.folder.read("tags/gothic.csv").contains("Emma"))
    try shelfie.run("edit", "Dracula", "--untag", "gothic")
    try shelfie.run(command)
    XCTAssertEqual(try shelfie.names(in: "tags"), ["classics.csv", "own.csv"])
  }

  func testEveryLinkInAGalleryLeadsToAFile() throws {
    let shelfie = try Shelfie()
    try shelfie.run("import", Shelfie.project + "/samples/books", "--covers", Shelfie.project + "/samples/covers")
    try shelfie.run("export", "--format", "html", "--out", "site", "--limit", "12")

    // Each line is such as `site/index.html:href="books/emma.html`.
    let lines = try shelfie.shell(#"grep -roE '(href|src)="[^"?#]+' site --include='*.html'"#).lines
    var localLinks: [String] = []
    for line in lines {
      let match = try XCTUnwrap(line.wholeMatch(of: /(?<page>[^:]+):\w+="(?<link>.+)/), line)
      let link = String(match.link)
      if link.hasPrefix("http") { continue }

      let page = URL(fileURLWithPath: shelfie.folder.path(String(match.page)))
      let target = try XCTUnwrap(URL(string: link, relativeTo: page))
      XCTAssertTrue(FileManager.default.fileExists(atPath: target.absoluteURL.path), line)
      localLinks.append(link)
    }
    XCTAssertTrue(localLinks.contains { $0.contains("covers/") })
    XCTAssertTrue(localLinks.contains { $0.contains("collages/") })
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
