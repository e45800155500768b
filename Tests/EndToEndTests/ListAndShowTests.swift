import TestSupport
import XCTest

/// The `list` and `show` commands, in a pipe and on a terminal.
final class ListAndShowTests: XCTestCase {
  private let plain = ["NO_COLOR": "1"]

  func testEveryFilter() throws {
    let shelfie = try Shelfie.withSmallLibrary()
    try shelfie.run("edit", "6", "--favorite")
    XCTAssertEqual(try shelfie.listedIDs("--tag", "Classics", "--tag", "giveaway"), [4])
    XCTAssertEqual(try shelfie.listedIDs("--genre", "science fiction"), [5, 2])
    XCTAssertEqual(try shelfie.listedIDs("--genre", "All").count, 6)
    XCTAssertEqual(try shelfie.listedIDs("--author", "austen"), [1, 6])
    XCTAssertEqual(try shelfie.listedIDs("--favorite"), [6])
    XCTAssertEqual(try shelfie.listedIDs("--min-rating", "4.5"), [1, 6])
    XCTAssertEqual(try shelfie.listedIDs("--read-in", "2021"), [2])
    XCTAssertEqual(try shelfie.listedIDs("--limit", "2", "--reverse"), [4, 2])
    XCTAssertEqual(try shelfie.listedIDs("--status", "to-read", "--sort", "acquired").sorted(), [3, 4])
  }

  func testEverySortIsMarkedAndStaysInANarrowTerminal() throws {
    let shelfie = try Shelfie.withSmallLibrary()
    XCTAssertEqual(try shelfie.listedIDs(), [1, 3, 6, 5, 2, 4])
    XCTAssertEqual(try shelfie.listedIDs("--sort", "author"), [1, 6, 5, 3, 2, 4])
    XCTAssertEqual(try shelfie.listedIDs("--sort", "rating", "--limit", "4"), [6, 1, 5, 2])
    for sort in ["title", "author", "acquired", "added", "read", "rating", "year", "series", "pages", "average"] {
      let column = sort == "year" ? "Published" : sort.capitalized
      let headers = try [[], ["--reverse"]].map { more in
        try shelfie.run(["list", "--sort", sort] + more).lines[0]
      }
      for mark in ["▲", "▼"] {
        XCTAssertEqual(headers.count { $0.contains("\(column) \(mark)") }, 1, sort)
      }
      let narrow = try shelfie.runInTerminal("list", "--sort", sort, columns: 36, environment: plain)
      XCTAssertTrue(narrow.lines[0].contains(column), narrow.output)
    }
  }

  func testTheTableIsAlignedAndFitsTheTerminal() throws {
    let shelfie = try Shelfie.withSmallLibrary()
    XCTAssertEqual(
      try shelfie.runInTerminal("list", "--tag", "giveaway", columns: 44, environment: plain).lines,
      [
        "ID  Title ▲             Author", " 3  Les Misérables      Victor Hugo",
        " 5  A Princess of Mars  Edgar Rice Burroughs",
        " 4  紅樓夢              曹雪芹", "3 books",
      ])
    for columns in [20, 30, 60, 80] {
      let lines = try shelfie.runInTerminal("list", columns: columns, environment: plain).lines
      XCTAssertEqual(lines.count, 8, "a header, six books and a total")
      for line in lines {
        let doubleWidthCount = line.count { "紅樓夢曹雪芹".contains($0) }
        XCTAssertLessThanOrEqual(line.count + doubleWidthCount, columns, line)
      }
    }
  }

  func testGroupsPutFavouritesFirst() throws {
    let shelfie = try Shelfie.withSmallLibrary()
    try shelfie.run("edit", "2", "--favorite")
    let groups = try shelfie.json("list", "--by", "tag")["groups"].array
    XCTAssertEqual(groups.map { $0["name"].string }, ["Favourites", "book-club", "classics", "giveaway", "scifi", nil])
    XCTAssertEqual(groups[2]["books"].array.map { $0["id"].int }, [2, 1, 4])
    let headings = try shelfie.run("list", "--by", "genre").lines.filter { $0.hasSuffix(")") }
    XCTAssertEqual(headings, ["Favourites (1)", "Historical Fiction (1)", "Romance (3)", "Science Fiction (2)"])
  }

  func testSearchIgnoresCaseAndAccentsAndTakesAnyInput() throws {
    let shelfie = try Shelfie.withSmallLibrary()
    let expected = ["MISERABLES": [3], "hügo": [3], "morlocks": [2], "sharp comedy": [1], "樓夢": [4], "\"emma": [1]]
    for (text, ids) in expected {
      XCTAssertEqual(try shelfie.listedIDs("--search", text), ids, text)
    }
    for text in ["\"", "*", "zz OR", "NEAR(zz", "title:zz", "-zz", "^", "'; DROP TABLE books; --", "\\", "%"] {
      XCTAssertEqual(try shelfie.listedIDs("--search", text), [], text)
    }
  }

  func testEmptyStatesSayWhatToDo() throws {
    let shelfie = try Shelfie()
    try shelfie.assertFails("list", saying: "no catalog")
    try shelfie.run("genre", "add", "Solarpunk")
    let advice = [
      "list": "shelfie import", "stats": "shelfie import", "tag": "shelfie tag add", "reading-list": "reading-list add",
    ]
    for (command, text) in advice {
      XCTAssertTrue(try shelfie.run(command).output.contains(text), command)
    }
    XCTAssertTrue(try shelfie.run("list", "--tag", "x").output.contains("No book matches"))
  }

  func testShow() throws {
    let shelfie = try Shelfie.withSmallLibrary()
    try shelfie.run("edit", "1", "--series", "Novels #4", "--description", "A matchmaker errs.")
    try shelfie.run("reading-list", "add", "1")
    let page = try shelfie.run("show", "0141439580").output
    for text in [
      "Emma\nby Jane Austen", "Novels #4", "Romance", "★★★★½ 4.5", "A sharp comedy", "A matchmaker errs.",
      "1. finished 2019-03-04", "ISBN 9780141439587, 474 pages", "reading (#1)",
    ] {
      XCTAssertTrue(page.contains(text), "\(text) in \(page)")
    }
    XCTAssertTrue(try shelfie.run("show", "1", "--emoji").output.contains("🙂 4.5"))
    XCTAssertTrue(try shelfie.runInTerminal("show", "2").output.contains("\u{1B}[31m★½☆☆☆ 1.5"))
    XCTAssertFalse(try shelfie.runInTerminal("show", "5").output.contains("\u{1B}[31m"))
    XCTAssertEqual(try shelfie.json("show", "1"), try shelfie.json("list")["books"][0])
    XCTAssertEqual(try shelfie.json("show", "princess", "of", "mars")["id"].int, 5)
    XCTAssertEqual(try shelfie.run("show", "1", "--quiet").output, "")
  }

  func testTheCoverIsDrawnOnlyWhereItCanBe() throws {
    let shelfie = try Shelfie.withSmallLibrary()
    try shelfie.makePicture("front.png")
    try shelfie.run("edit", "1", "--cover", "front.png")
    let drawings: [([String: String], String)] = [
      (["TERM": "xterm-kitty"], "\u{1B}_Ga=T,f=100"), (["TERM_PROGRAM": "iTerm.app"], "\u{1B}]1337;File=inline=1"),
      (["TERM": "foot"], "\u{1B}Pq"), (["COLORTERM": "truecolor"], "\u{1B}[38;2;"),
      (["TERM": "tmux-256color"], "\u{1B}[38;5;"),
    ]
    for (environment, start) in drawings {
      XCTAssertTrue(try shelfie.runInTerminal("show", "1", environment: environment).output.hasPrefix(start), start)
      XCTAssertFalse(try shelfie.runInTerminal("show", "2", environment: environment).output.contains(start), start)
      XCTAssertTrue(try shelfie.run("show", "1", environment: environment).output.hasPrefix("Emma"))
    }
  }

  func testAReadersTextCannotSendControlCodesToTheTerminal() throws {
    let shelfie = try Shelfie()
    let text = "a\u{1B}]0;x\u{7}\u{9B}2J\u{202E}b"
    try shelfie.run("add", "--title", text, "--author", text, "--review", text, "--tag", text, "--genre", text)
    for command in [
      "list", "list --by tag", "show 1", "show 1 --json", "list --json", "tag", "genre", "history", "history 1",
      "stats",
    ] {
      let output = try shelfie.run(command.asArguments).output
      XCTAssert(output.contains("]0;x"), "\(command) shows the text: \(output)")
      XCTAssertFalse(
        output.unicodeScalars.contains { "\u{1B}\u{7}\u{9B}\u{202E}".unicodeScalars.contains($0) }, command)
    }
  }

  func testThePictureOptionOverrulesTheTerminal() throws {
    let shelfie = try Shelfie.withSmallLibrary()
    try shelfie.makePicture("cover.png")
    try shelfie.run("edit", "1", "--cover", "cover.png")
    let starts = [
      "kitty": "\u{1B}_G", "iterm": "\u{1B}]1337;File=", "sixel": "\u{1B}Pq", "blocks": "\u{1B}[38;", "never": "Emma",
    ]
    for (way, start) in starts {
      let shown = try shelfie.run("show", "1", "--picture", way, environment: ["TERM": "xterm-kitty"])
      XCTAssertTrue(shown.output.hasPrefix(start), way)
    }
  }
}
