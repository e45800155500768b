import Foundation
import TestSupport
import XCTest

/// Folders of Markdown notes, and the YAML files that lie in folders.
final class MarkdownTests: XCTestCase {
  private func note(_ properties: String, _ text: String = "") -> String { "---\n\(properties)\n---\n\(text)\n" }

  private func shelfie(with files: [String: String]) throws -> Shelfie {
    let shelfie = try Shelfie()
    for (path, text) in files {
      try shelfie.folder.write(path, text)
    }
    return shelfie
  }

  /// The catalog's books, by their titles.
  private func books(of shelfie: Shelfie) throws -> [String: JSONDocument] {
    var books: [String: JSONDocument] = [:]
    for book in try shelfie.booksByID() {
      books[try XCTUnwrap(book["title"].string)] = book
    }
    return books
  }

  private func titlesAndAuthors(in shelfie: Shelfie) throws -> [String] {
    try books(of: shelfie).map { title, book in ([title] + book["authors"].strings).joined(separator: " / ") }.sorted()
  }

  private func withBooks() throws -> Shelfie {
    try shelfie(with: [
      "Books/Salt.md": note("author: Ann Lee\nrating: 4\nmood: calm\nfinished: 2021-03-04", "Wet."),
      "Books/Rain.md": note("author: Bo Chen\npages: 120\nfinished: 2022-05-06"),
      "Books/Kim.md": note("title: Kim\nauthor: Al Dunn"),
      "Books/Nana.md": note("author: Cy Eng\nyear: 1990\npages: 77"),
    ])
  }

  func testAVaultGivesItsBooksAndNothingElse() throws {
    let shelfie = try shelfie(with: [
      "v/.obsidian/app.json": "{}",
      "v/.trash/Old.md": note("type: book"),
      "v/board.canvas": "{\"nodes\": []}",
      "v/Refs/Salt.md": note(
        """
        categories: ["[[Books]]"]
        author: ["[[People/Ann Lee]]", "[[Chen, Bo|Bo Chen]]"]
        cover: "[[salt.jpg]]"
        tags: ["#sea", books]
        review: Short.
        created: {{date}}
        """, "# Salt\nSee [[Rain|that one]] again."),
      "v/Refs/Rain - Al Dunn.md": "\u{FEFF}---\r\ntags: #book #wet\r\n---\r\nMine.\r\n",
      "v/Refs/Kim.md": note(
        "title: Kim\nauthor: [[Cy Eng]]\npublish: 2005-01-01\ntotal: 320\nisbn: 0141439580 9780141439587\nstatus: unread"
      ),
      "v/Refs/Jaws.md": note("categories: [\"[[Movies]]\"]\nauthor: Di Fox\nrating: 4\nyear: 1975"),
      "v/Refs/Ann Lee.md": note("type: person\ntags: [books]\nrating: 5"),
      "v/Refs/On tides.md": note("title: On tides\nauthor: Ann Lee\nsource: https://a.example\nstatus: unread"),
      "v/Refs/A quote.md": note("book: \"[[Salt]]\"\nauthor: \"[[Ann Lee]]\"\npage: 12"),
      "v/Days/2021-03-04.md": note("book: Salt\npages: 30\nmood: bad: very"),
      "v/Templates/Book.md": note("type: book\nauthor:\ncreated: <% tp.date.now() %>"),
      "v/New book.md": note("title: {{title}}\ntags: [book]\nauthor: [{{author}}]"),
      "v/Shopping.md": "Milk",
      "v/Empty.md": "",
    ])
    try shelfie.shell("mkdir v/Files && cp '\(Shelfie.project)/samples/covers/9000000032.jpg' v/Files/salt.jpg")
    try shelfie.assertFails("import", "v", saying: "3 notes on books passed over; --markdown takes them")

    let report = try shelfie.run("import", "v", "--markdown").output
    XCTAssert(report.contains("v (v): 3 read, 3 added"), report)
    XCTAssert(report.contains("Passed over (not books): 9 notes"), report)
    XCTAssertEqual(try titlesAndAuthors(in: shelfie), ["Kim / Cy Eng", "Rain / Al Dunn", "Salt / Ann Lee / Bo Chen"])

    let books = try books(of: shelfie)
    XCTAssertEqual(books["Salt"]?["notes"].string, "Short.\n\nSee that one again.")
    XCTAssertEqual(books["Salt"]?["review"], .null)
    XCTAssertEqual(books["Salt"]?["tags"].strings, ["sea"])
    XCTAssertNotNil(books["Salt"]?["cover"].string)
    XCTAssertEqual(books["Rain"]?["tags"].strings, ["wet"])
    XCTAssertEqual(books["Rain"]?["review"], .null)
    XCTAssertEqual(books["Kim"]?["status"].string, "to-read")
    XCTAssertEqual(books["Kim"]?["editions"][0]["pages"].int, 320)
    XCTAssertEqual(try shelfie.privateTitles(), [])
  }

  func testABlogGivesReviewsButNotItsDraftsOrOtherPosts() throws {
    let post = "layout: post\nauthor: Pat Blog\n"
    let shelfie = try shelfie(with: [
      "b/_config.yml": "title: Pat's blog\nauthor: Pat Blog\n",
      "b/package.json": "{\"name\": \"blog\", \"author\": \"Pat Blog\"}",
      "b/_posts/2021-03-04-salt.md": note(
        post + "title: 'Review: Salt'\nbook_title: Salt\nbook_author: Ann Lee\ndescription: My take\ncomments: true",
        "Wet and\n**cold**.{% comment %}Secret{% endcomment %}"),
      "b/_posts/2021-04-04-rain.md": note(post + "title: 'Book review: \"Rain\" by Bo Chen'", "Long."),
      "b/_posts/2021-05-04-kim.md": note(post + "title: A fine tale\nbook: Kim\nrating: 3\npublished: false", "Secret"),
      "b/_drafts/nana.md": note(post + "title: Nana\nisbn: 9780141439587\nreview: Secret", "Secret too"),
      "b/_books/the-mill-of-tides/index.md": note("layout: book-review\nauthor: Al Dunn\nreleased: 1990", "Fine."),
      "b/_posts/2021-06-04-year.md": note(post + "title: My year in books\ntags: [books]\ndate: 2021-06-04"),
      "b/_posts/2021-07-04-jaws.md": note(post + "title: 'Review: Jaws'\ncategories: film\nrating: 4"),
      "b/_posts/2021-08-04-bad.md": note(post + "title: Swift: a tour"),
      "b/_posts/2021-09-04-toml.md": "+++\ntitle = 'Sula'\n+++\n",
    ])
    let outcome = try shelfie.run("import", "b", "--markdown")
    XCTAssert(outcome.errors.contains("leaves out 1 note: _posts/2021-09-04-toml.md"), outcome.errors)
    XCTAssertEqual(
      try titlesAndAuthors(in: shelfie),
      ["Kim", "Nana", "Rain / Bo Chen", "Salt / Ann Lee", "The Mill of Tides / Al Dunn"])

    let books = try books(of: shelfie)
    XCTAssertEqual(books.values.compactMap { $0["review"].string }.sorted(), ["Fine.", "Long.", "Wet and cold."])
    XCTAssertEqual(books["Kim"]?["notes"].string, "Secret")
    XCTAssertEqual(books["Salt"]?["notes"], .null)
  }

  func testTextIsPrivateInDoubtAndCoversStayInTheFolder() throws {
    let shelfie = try shelfie(with: ["n/Salt.md": note("author: Ann Lee\nrating: 4\ncover: ../salt.jpg", "Mine.")])
    try shelfie.shell("cp '\(Shelfie.project)/samples/covers/9000000032.jpg' salt.jpg")
    try shelfie.run("import", "n", "--markdown")
    XCTAssertEqual(try books(of: shelfie)["Salt"]?["notes"].string, "Mine.")
    XCTAssertEqual(try books(of: shelfie)["Salt"]?["cover"], .null)

    try shelfie.run("import", "n", "--markdown", "--map", "text=review")
    XCTAssertEqual(try books(of: shelfie)["Salt"]?["review"].string, "Mine.")
  }

  func testNotesFollowTheirFolder() throws {
    let shelfie = try withBooks()
    try shelfie.run("import", "Books/", "--markdown")
    let ids = try shelfie.listedIDs().sorted()
    XCTAssertEqual(try shelfie.json("import", "Books", "--markdown")["entry"], .null)

    try shelfie.folder.write("Books/Salt.md", note("author: Ann Lee\npages: 9\nfinished: 2021-03-04"))
    try shelfie.shell("cd Books && mkdir Old && mv Kim.md Old/k.md")
    try shelfie.run("import", "Books", "--markdown")
    XCTAssertEqual(try shelfie.listedIDs().sorted(), ids)
    let salt = try XCTUnwrap(books(of: shelfie)["Salt"])
    XCTAssertEqual(salt["editions"][0]["pages"].int, 9)
    XCTAssertEqual(salt["rating"], .null)
    XCTAssertEqual(salt["notes"], .null)
    XCTAssertFalse(try shelfie.run("export", "--format", "json").output.contains("calm"))

    try shelfie.shell("rm Books/Rain.md")
    try shelfie.run("import", "Books", "--markdown")
    XCTAssertEqual(try books(of: shelfie).keys.sorted(), ["Kim", "Nana", "Salt"])
    try shelfie.run("undo")
    XCTAssertEqual(try shelfie.listedIDs().sorted(), ids)
  }

  func testABrokenNoteIsReportedAndItsBookStays() throws {
    let shelfie = try withBooks()
    try shelfie.shell("mv Books n")
    try shelfie.folder.write("n/Kim.md", note("title: Kim\ntype: book"))
    try shelfie.run("import", "n", "--markdown")

    let broken = [
      note("type: book\ntitle: Kim: A Life"): "Kim.md, line 3: rejected: not valid YAML",
      note("title: [Kim"): "Kim.md, line 3: rejected: not valid YAML",
      "---\ntitle: Kim\ntype: book\n": "Kim.md, line 1: rejected: the front matter has no closing line",
      note("type: book", String(repeating: "long ", count: 300_000)): "larger than the limit of 1 MiB",
    ]
    for (text, message) in broken {
      try shelfie.folder.write("n/Kim.md", text)
      try shelfie.assertFails("import", "n", "--markdown", status: 3, saying: message)
      XCTAssertEqual(try shelfie.listedIDs().count, 4)
    }
  }

  func testARunReadsTheNotesOnlyWhenOneHasChanged() throws {
    let shelfie = try withBooks()
    let run = ["run", "Books", "--markdown", "--out", "Books/out", "--format", "obsidian", "--offline"]
    XCTAssert(try shelfie.run(run).output.contains("4 read"))
    // The first run has put pictures into the folder, and any of them may be a cover.
    try shelfie.run(run)
    XCTAssertFalse(try shelfie.run(run).output.contains("4 read"))
    try shelfie.folder.write("Books/Kim.md", note("title: Kim\nauthor: Al Dunn\nrating: 2"))
    XCTAssert(try shelfie.run(run).output.contains("4 read, 1 updated"))
  }

  func testShelfiesOwnNotesAddNothing() throws {
    let shelfie = try withBooks()
    try shelfie.run("import", "Books", "--markdown")
    try shelfie.run("export", "--format", "obsidian", "--out", "mine")
    let steps = try shelfie.historyLength()
    XCTAssert(try shelfie.run("import", "mine", "--markdown").output.contains("shelfie's export): 4 notes"))
    try shelfie.run("import", "mine/Kim - Al Dunn.md")
    XCTAssertEqual(try shelfie.listedIDs().count, 4)
    XCTAssertEqual(try shelfie.historyLength(), steps)
  }

  func testANoteThatIsNamedNeedsNoFlagAndTheAdviceOnTypesWorks() throws {
    let shelfie = try shelfie(with: ["n/Salt.md": note("mood: calm"), "Rain.md": note("author: Bo Chen")])
    try shelfie.run("import", "Rain.md")
    try shelfie.assertFails("import", "n", "--markdown", saying: "the property `type: book` makes a note one")
    try shelfie.folder.write("n/Salt.md", note("mood: calm\ntype: book"))
    try shelfie.run("import", "n", "--markdown")
    XCTAssertEqual(try titlesAndAuthors(in: shelfie), ["Rain / Bo Chen", "Salt"])
  }

  func testAFolderGivesOnlyTheYAMLThatListsBooks() throws {
    let shelfie = try shelfie(with: [
      "in/_config.yml": "title: My site\nauthor: Pat Blog\nplugins:\n  - feed\n",
      "in/menu.yml": "- title: Home\n  url: /\n",
      "in/todo.txt": "- milk\n- eggs\n",
      "in/2023.yaml": "- title: Salt\n  author: Ann Lee\n",
      "in/reading.yml": "- Rain\n",
      "in/later.yml": "- Kim\n",
    ])
    XCTAssert(try shelfie.run("import", "in").output.contains("4 other files passed over"))
    XCTAssertEqual(try books(of: shelfie).keys.sorted(), ["Rain", "Salt"])
    try shelfie.run("import", "in/later.yml")
    XCTAssertEqual(try books(of: shelfie).keys.sorted(), ["Kim", "Rain", "Salt"])
  }

  func testFieldsInTheTextCountAsProperties() throws {
    let text = "Author:: [[Ann Lee]]\n- **Rating**:: 4\nPages:: 9\nReview:: Mine alone."
    let shelfie = try shelfie(with: ["n/Salt.md": note("type: book\npages: 120", text)])
    try shelfie.run("import", "n", "--markdown")

    let salt = try XCTUnwrap(books(of: shelfie)["Salt"])
    XCTAssertEqual(salt["authors"].strings, ["Ann Lee"])
    XCTAssertEqual(salt["rating"].int, 4)
    XCTAssertEqual(salt["editions"][0]["pages"].int, 120)
    XCTAssertEqual(salt["review"], .null)
  }

  func testWhatASiteDoesNotPublishIsPrivate() throws {
    let settings = [
      "publishDate: 2099-01-01", "expiryDate: 2020-01-01", "build: {render: never}", "permalink: false",
      "date: 2099-01-01",
    ]
    var files = [
      "h/hugo.toml": "",
      "h/content/open.md": note("type: book\ntitle: Open", "Public words."),
      "h/content/_hidden.md": note("type: book\ntitle: Hidden", "SECRET"),
      "h/content/later/_index.md": note("cascade:\n  draft: true"),
      "h/content/later/below.md": note("type: book\ntitle: Below\nreview: SECRET", "SECRET"),
      "v/.obsidian/app.json": "{}",
      "v/Salt.md": note("type: book\nthoughts: SECRET\nsummary: SECRET", "SECRET"),
      "v/SECRET.md": note("type: book", "Only for me. #private"),
      "v/Journal/SECRET session.md": note("tags: [journal, books]\nrating: 2"),
      "v/Ideas/SECRET novel.md": note("tags: [book, writing]"),
      "list.yml": "- title: Fog\n  draft: true\n  review: SECRET\n",
    ]
    for (number, setting) in settings.enumerated() {
      files["h/content/\(number).md"] = note("type: book\ntitle: Book \(number)\n\(setting)", "SECRET")
    }
    let shelfie = try shelfie(with: files)
    try shelfie.run("import", "h", "v", "list.yml", "--markdown")

    let published = try shelfie.run("export", "--public").output
    XCTAssert(published.contains("Public words."))
    XCTAssertFalse(published.contains("SECRET"), published)
    XCTAssertFalse(published.contains("2099"), published)
    XCTAssertEqual(try shelfie.listedIDs().count, 11)
  }

  func testAPartOfAVaultContinuesItsSource() throws {
    let shelfie = try withBooks()
    try shelfie.folder.write("Books/To Read/Fog.md", note("author: Di Fox\npages: 90"))
    try shelfie.folder.write("Books/Salt.sync-conflict-20240101-120000-ABC.md", note("author: Ann Lee\nrating: 1"))
    for path in ["Books/Salt.md", "Books", "Books/To Read", "Books/Rain.md", "Books"] {
      try shelfie.run("import", path, "--markdown")
    }
    XCTAssertEqual(try shelfie.listedIDs().count, 5)
    XCTAssertEqual(try books(of: shelfie)["Fog"]?["status"].string, "to-read")
  }

  func testAKeyThatIsDeletedFromAYAMLListClearsItsValue() throws {
    let shelfie = try shelfie(with: ["list.yml": "- title: Salt\n  rating: 4\n  review: Wet.\n  mood: calm\n"])
    try shelfie.run("import", "list.yml")
    try shelfie.folder.write("list.yml", "- title: Salt\n")
    try shelfie.run("import", "list.yml")

    let salt = try XCTUnwrap(books(of: shelfie)["Salt"])
    XCTAssertEqual([salt["rating"], salt["review"], salt["extras"]], [.null, .null, .object([:])])
  }
}
