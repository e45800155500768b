import TestSupport
import XCTest

/// `shelfie doctor`, and its kinds as filters.
final class DoctorTests: XCTestCase {
  /// Each book from 2 on has a problem besides its lack of a cover.
  private func untidyCatalog() throws -> Shelfie {
    let shelfie = try Shelfie()
    try shelfie.importShelf(
      """
      title,author,status,date started,date read,pages,binding,rating,genre
      SPQR,Mary Beard,read,,2020-01-02,,Audio CD,4,History
      Kim,Rudyard Kipling,read,,,300,,,Adventure
      Walden,Henry Thoreau,read,2021-12-28,2021-01-03,200,,,Nature
      Ivanhoe,Walter Scott,,,,450,,,Adventure
      Emma,Jane Austen,read,,2019-03-04,474,,2,Romance
      Dracula,Bram Stoker,to-read,,,,,,Horror
      Beowulf,,to-read,,,100,,,Poetry
      The Idiot,Fyodor Dostoevsky,to-read,,,600,,,Classics
      Demons,Fyodor Dostoevsky,to-read,,,700,,,Classics
      Poor Folk,Fyodor Dostoyevsky,to-read,,,150,,,Classics
      salt road,Mara Quill,to-read,,,90,,,Fantasy
      Ulysses,JAMES JOYCE,to-read,,,900,,,Classics

      """)
    let other =
      "name,writer,status,rating,pages,genre\nEmma,Jane Austen,read,5,474,Romance\nSPQR,Mary Beard,to-read,,,\n"
    try shelfie.run("import", shelfie.folder.write("other.csv", other))
    return shelfie
  }

  private func problems(in shelfie: Shelfie, _ options: String...) throws -> [String] {
    try shelfie.run(["doctor", "--json"] + options).json()["problems"].array.map { problem in
      let ids = problem["books"].array.compactMap(\.int).map(String.init)
      return ([problem["kind"].string ?? ""] + ids).joined(separator: " ")
    }
  }

  func testEachKindIsFoundInItsOrderAndIsAFilter() throws {
    let shelfie = try untidyCatalog()
    XCTAssertEqual(try problems(in: shelfie, "--problem", "duplicate"), ["duplicate 1 5 13 14"])
    try shelfie.run("dedupe")
    try shelfie.run("import", shelfie.folder.write("third.csv", "title,status,pages\nKim,to-read,9\n"))
    let length = try shelfie.historyLength()

    let expected = [
      "undated 2", "backwards-dates 3", "no-status 4", "doubtful-pair 2 15", "sources-disagree 5", "no-pages 6",
      "no-author 7 15", "author-spelling 8 9 10", "capitals 11 12", "no-cover 1 2 3 4 5 6 7 8 9 10 11 12 15",
    ]
    XCTAssertEqual(try problems(in: shelfie), expected)
    XCTAssertEqual(try shelfie.historyLength(), length)

    for line in expected {
      let words = line.split(separator: " ").map(String.init)
      XCTAssertEqual(try shelfie.listedIDs("--problem", words[0]).sorted().map(String.init), Array(words.dropFirst()))
    }
    XCTAssertEqual(try shelfie.listedIDs("--problem", "undated", "--problem", "no-pages").sorted(), [2, 6])
    XCTAssertEqual(try problems(in: shelfie, "--author", "kipling"), ["undated 2", "doubtful-pair 2", "no-cover 2"])
    XCTAssertEqual(try shelfie.listedIDs("--source", "other").sorted(), [1, 5])
  }

  func testEachAdvisedCommandLeadsToTheMend() throws {
    let shelfie = try untidyCatalog()
    let typedCells: [String: [(title: String, heading: String, text: String)]] = [
      "undated": [("Kim", "date_read", "2018")],
      "backwards-dates": [("Walden", "readings", "2020-12-28..2021-01-03")],
      "no-status": [("Ivanhoe", "status", "to-read")],
      "sources-disagree": [("Emma", "rating", "4")],
      "no-pages": [("Dracula", "pages", "400")],
      "no-author": [("Beowulf", "authors", "Anonymous")],
      "capitals": [("salt road", "title", "Salt Road"), ("Ulysses", "authors", "James Joyce")],
    ]

    var mended: [String] = []
    while mended.count < 12, case let problem = try shelfie.json("doctor")["problems"][0],
      problem["kind"].string != "no-cover"
    {
      let kind = try XCTUnwrap(problem["kind"].string)
      mended.append(kind)
      try shelfie.shell(XCTUnwrap(problem["command"].string))
      guard let cells = typedCells[kind] else { continue }

      var sheet = try Sheet(shelfie.folder.read("mend.csv"))
      for cell in cells {
        sheet[cell.title, cell.heading] = cell.text
      }
      try shelfie.run("import", shelfie.folder.write("mend.csv", sheet.text()))
    }
    XCTAssertEqual(
      mended,
      [
        "duplicate", "undated", "backwards-dates", "no-status", "sources-disagree", "no-pages", "no-author",
        "author-spelling", "capitals",
      ])
  }

  func testAGuessedGenreIsConfirmedInTheSheet() throws {
    let shelfie = try Shelfie()
    try shelfie.importShelf("title,author\nThe Dragon Wizard's Sword,Mara Quill\n")
    try shelfie.run("genres")
    var sheet = try shelfie.sheet("--problem", "guessed-genre")
    let guess = sheet.rows[0][sheet.column("genres")]
    sheet.changeAll(in: "genres_guessed") { _ in "no" }
    try shelfie.save(sheet)
    XCTAssertEqual(try problems(in: shelfie, "--problem", "guessed-genre"), [])
    XCTAssertEqual(try shelfie.json("show", "1")["genres"].strings, [guess])
  }

  func testCapitalsThatTheReaderChoseOrThatAScriptLacksAreNoProblem() throws {
    let shelfie = try Shelfie()
    try shelfie.importShelf(
      "title,author\nAll About Love,bell hooks\nვეფხისტყაოსანი,შოთა\n1Q84,村上春樹\nthe way,Ann Lee\n")
    XCTAssertEqual(try problems(in: shelfie, "--problem", "capitals"), ["capitals 1 4"])
    try shelfie.run("edit", "1", "--author", "bell hooks")
    try shelfie.run("edit", "4", "--title", "the way")
    XCTAssertEqual(try problems(in: shelfie, "--problem", "capitals"), [])
    try shelfie.run("edit", "4", "--reset", "title")
    XCTAssertEqual(try problems(in: shelfie, "--problem", "capitals"), ["capitals 4"])
  }

  func testOnlyNamesThatMayBeOnePersonsAreSpellings() throws {
    let shelfie = try Shelfie()
    let names = ["Murakami Haruki", "Haruki Murakami", "G. Willow Wilson", "Graeme Wilson", "Ann Lee", "Bo Lee"]
    try shelfie.importShelf("title,author\n" + names.map { "By \($0),\($0)\n" }.joined())
    XCTAssertEqual(try problems(in: shelfie, "--problem", "author-spelling"), ["author-spelling 1 2"])
  }

  func testRunAndYearPointToIt() throws {
    let shelfie = try untidyCatalog()
    let run = try shelfie.run("run", "--out", "out", "--min-books", "99")
    XCTAssertEqual(run.lines.last, "`shelfie doctor` shows what needs mending, such as 1 book read but with no date.")
    XCTAssertEqual(try shelfie.run("run", "--out", "out", "--min-books", "99", "--quiet").output, "")

    let year = try shelfie.run("year", "2019", "--out", "summary.png")
    XCTAssert(year.errors.contains("Left out 1 read book for want of a date"), year.errors)
  }
}
