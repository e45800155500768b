import Foundation
import TestSupport
import XCTest

/// The `year` command, and collages of the books that were read in a period.
final class YearCommandTests: XCTestCase {
  private func withBooks() throws -> Shelfie {
    let shelfie = try Shelfie()
    let rows = """
      title,author,genre,rating,pages,binding,date read,status,notes
      Emma,Jane Austen,Romance,5,400,,2019-01-10,read,SECRET
      Persuasion,Jane Austen,Romance,4,250,,2019-03-02,read,
      Dracula,Bram Stoker,Horror,4,500,,2019-03-12,read,
      Carmilla,Sheridan Le Fanu,Horror,3,100,,2019-03-20,read,
      Kim,Rudyard Kipling,,3,12,Audio CD,2019-03-25,read,
      Walden,Henry Thoreau,,2,300,,2019,read,
      Ulysses,James Joyce,,,900,,2019-05-01,dnf,
      Ivanhoe,Walter Scott,,3,450,,2018-07-01,read,

      """
    try shelfie.run("import", shelfie.folder.write("books.csv", rows))
    try shelfie.run("edit", "Emma", "--finished", "2019-11-30")
    return shelfie
  }

  func testTheCardsAndStatsAgree() throws {
    let shelfie = try withBooks()
    let made = try shelfie.json("year", "2019", "--goal", "5", "--out", shelfie.folder.path("year"))
    let facts = made["facts"]
    XCTAssertEqual(facts, try shelfie.json("stats", "--read-in", "2019")["period"])
    XCTAssertEqual(facts["books"].int, 7)
    XCTAssertEqual(facts["pages"].int, 1962)
    XCTAssertEqual(facts["average_length"].int, 325)
    XCTAssertEqual(facts["year_before"]["pages"].int, 450)
    XCTAssertEqual(facts["longest"]["title"].string, "Dracula")
    XCTAssertEqual(facts["shortest"]["title"].string, "Carmilla")
    XCTAssertEqual(facts["months"].each("books").array.map(\.int), [1, 0, 4, 0, 0, 0, 0, 0, 0, 0, 1, 0])
    XCTAssertEqual(made["cards"].each("name").strings, ["opener", "favourite", "months", "pages", "genres", "summary"])
    XCTAssert(made["cards"][0]["texts"].each("text").strings.contains("7 BOOKS · GOAL OF 5 BEATEN · 1,962 PAGES"))
    XCTAssert(made["cards"][5]["texts"].each("text").strings.contains("5, beaten by 2"))
    XCTAssert(made["cards"][5]["alt"].string?.contains("Book of the year: Emma. Top author: Jane Austen.") == true)
    XCTAssertFalse("\(made)".contains("SECRET"))
    let again = try shelfie.json("year", "2019", "--goal", "5", "--out", shelfie.folder.path("year"))
    XCTAssertEqual(Set(again["cards"].each("changed").array.map(\.bool)), [false])
  }

  func testAMonthHoldsOnlyWhatIsDatedInIt() throws {
    let shelfie = try withBooks()
    XCTAssertEqual(try shelfie.listedIDs("--read-in", "2019-03").count, 4)
    XCTAssertEqual(try shelfie.listedIDs("--read-in", "2018-07..2019-02").count, 2)
    XCTAssertEqual(try shelfie.json("stats", "--read-in", "2019-11")["years"].each("books").array.map(\.int), [1])
    let out = shelfie.folder.path("months")
    let months = try shelfie.json(
      "collage", "--read-in", "2019", "--by", "month", "--layout", "calendar", "--out", out)["collages"]
    XCTAssertEqual(months.each("title").strings, ["January 2019", "March 2019", "November 2019"])
    XCTAssertEqual(months.each("layout").strings, ["rows", "calendar", "rows"])
    XCTAssert(months[0]["texts"].each("text").strings.contains("Finished 10 January 2019 · 400 pages"))
    let large = try shelfie.json("collage", "--by", "month", "--min-books", "2", "--out", shelfie.folder.path("large"))
    XCTAssertEqual(large["collages"].each("title").strings, ["March 2019"])
    XCTAssertEqual(large["too_small"].array.count, 3)
  }

  func testATitleSaysWhatWasChosen() throws {
    let shelfie = try withBooks()
    let titles = [
      (["--min-rating", "5"], "Five-star reads"), (["--author", "austen"], "Jane Austen"),
      (["--status", "read"], "Books I’ve read"),
      (["--read-in", "2019", "--layout", "spines"], "My 2019 shelf"), (["--layout", "ranked", "--limit", "3"], "Emma"),
    ]
    for (options, title) in titles {
      let made = try shelfie.run(["collage", "--json", "--out", shelfie.folder.path("one.png")] + options)
      XCTAssert(made.output.contains("\"\(title)\""), title)
    }
  }

  func testAPictureOfSomeOfTheBooksSaysSo() throws {
    let shelfie = try withBooks()
    let out = shelfie.folder.path("year")
    let cards = try shelfie.json("year", "2019", "--genre", "horror", "--out", out)["cards"]
    XCTAssertEqual(cards[0]["path"].string, out + "/2019-horror-1-opener.png")
    for card in cards.array {
      XCTAssert(card["texts"].each("text").strings.joined().lowercased().contains("horror"))
    }
    let few = try shelfie.json("collage", "--read-in", "2019", "--limit", "2", "--out", out + "/few.png")["collages"][0]
    XCTAssertEqual(few["texts"].each("text").strings, ["2019 in books", "2 OF 6 BOOKS"])
  }

  func testACardThatIsNoLongerTrueGoesButTheReadersFileStays() throws {
    let shelfie = try withBooks()
    let out = shelfie.folder.path("year")
    try shelfie.run("year", "2019", "--out", out)
    XCTAssert(FileManager.default.fileExists(atPath: out + "/2019-3-months.png"))
    try shelfie.run("delete", "Dracula")
    try shelfie.folder.write("year/2019-1-opener.png", "mine")
    let outcome = try shelfie.run("year", "2019", "--out", out, status: 3)
    XCTAssert(outcome.output.contains("Skipped the months card: it needs 6 books"))
    XCTAssertFalse(FileManager.default.fileExists(atPath: out + "/2019-3-months.png"))
    XCTAssertEqual(try String(contentsOfFile: out + "/2019-1-opener.png", encoding: .utf8), "mine")
  }

  func testOneFileGetsTheSummaryAndAnEmptyYearNothing() throws {
    let shelfie = try withBooks()
    let card = try shelfie.json(
      "year", "2019", "--size", "portrait", "--pick", "Kim", "--out", shelfie.folder.path("one.jpg"))["cards"]
    XCTAssertEqual(card[0]["name"].string, "summary")
    XCTAssertEqual(card[0]["height"].int, 1350)
    XCTAssert(card[0]["alt"].string?.contains("Book of the year: Kim.") == true)
    let out = shelfie.folder.path("none")
    try shelfie.assertFails("year", "2020", "--out", out, saying: "years with some: 2018, 2019")
    try shelfie.assertFails(
      "year", "2019", "--pick", "Ivanhoe", "--out", out, saying: "not among the books finished in 2019")
    XCTAssertFalse(FileManager.default.fileExists(atPath: out))
  }
}
