import TestSupport
import XCTest

/// Books with one title that may be two, and books with two titles that may be one.
final class WrongMergeTests: XCTestCase {
  private let goodreads =
    "Book Id,Title,Author,Additional Authors,Number of Pages,Binding,Original Publication Year,ISBN13,Exclusive Shelf\n"

  /// The reasons of the doubts, or else "merged" or "apart".
  private func outcome(_ csv: String) throws -> String {
    let shelfie = try Shelfie()
    try shelfie.importShelf(csv)
    let report = try shelfie.json("dedupe")
    let reasons = report["doubtful"].each("reason").strings
    if !reasons.isEmpty { return Set(reasons).sorted().joined(separator: " ") }
    return report["merges"].array.isEmpty ? "apart" : "merged"
  }

  func testYearsPagesAndPlacesInASeriesMakeDoubts() throws {
    let novel = "1,\"Salt Road (Ember, #2)\",Mara Quill,,300,,1968,9780306406157,read\n"
    let outcomes = [
      "Salt Road,Mara Quill,,700,,1968,": "merged",
      "Salt Road,Mara Quill,,300,,2011,": "different-years",
      "Salt Road,Mara Quill,,120,,1968,": "different-lengths",
      "Salt Road,Mara Quill,,40,Audio CD,1968,": "merged",
      "Salt Road,Mara Quill,,8,,1968,": "merged",
      "Salt Road,Mara Quill,,120,,2011,9780306406157": "merged",
      "\"Die Salzstraße (Ember, #2)\",Mara Quill,,300,,1968,": "same-place",
      "\"Die Salzstraße (Ember, #2)\",Bo Chen,,300,,1968,": "apart",
    ]
    for (row, expected) in outcomes {
      XCTAssertEqual(try outcome(goodreads + novel + "2,\(row),read\n"), expected, row)
    }
  }

  func testInASheetYearsMatterOnlyBesideAnotherFirstAuthor() throws {
    let novel = "id,title,author,year\n1,Salt Road,Mara Quill,1968\n"
    XCTAssertEqual(try outcome(novel + "2,Salt Road,Mara Quill,2011\n"), "merged")
    XCTAssertEqual(try outcome(novel + "2,Salt Road,Bo Chen; Mara Quill,1968\n"), "merged")
    XCTAssertEqual(try outcome(novel + "2,Salt Road,Bo Chen; Mara Quill,2011\n"), "possible-adaptation")
  }

  func testARecordThatFitsTheNovelAndTheComicJoinsNeither() throws {
    let shelfie = try Shelfie()
    try shelfie.importShelf(
      "id,title,author,pages\n1,Salt Road,Mara Quill,400\n2,Salt Road,Mara Quill,90\n3,Salt Road,Mara Quill,\n")
    try shelfie.run("dedupe")
    XCTAssertEqual(try shelfie.booksByID().count, 3)
  }

  func testPartsOfAVolumeStayApart() throws {
    func rows(_ titles: String...) -> String {
      "id,title,author\n" + titles.enumerated().map { "\($0),\"\($1)\",Ann Lee\n" }.joined()
    }
    XCTAssertEqual(try outcome(rows("Ember, Vol. 2 (Part 1)", "Ember, Vol 2 (Part 2)")), "apart")
    XCTAssertEqual(try outcome(rows("Ember, Vol. 2 (Part 1)", "Ember, Vol 2, Part 1")), "merged")
    XCTAssertEqual(try outcome(rows("Ember, Part 2 (Part 2)", "Ember, Part 2")), "merged")
  }

  func testEditsCountUntilTheyAreReset() throws {
    let shelfie = try Shelfie()
    try shelfie.importShelf("id,title,author\n1,Salt Road,Ann Lee\n2,Salt Road,Ann Lee\n3,Thaw,Ann Lee\n")
    try shelfie.run("edit", "2", "--title", "Ember")
    try shelfie.run("edit", "3", "--title", "The Salt Road")
    try shelfie.run("dedupe")
    XCTAssertEqual(try shelfie.booksByID().map { $0["id"].int }, [1, 2])

    try shelfie.run("edit", "2", "--reset", "title")
    try shelfie.run("dedupe")
    XCTAssertEqual(try shelfie.booksByID().count, 1)
  }

  func testOnePersonIsCreditedOnce() throws {
    let shelfie = try Shelfie()
    let people = ["Mara Quill; M. J. Quill", "John Quill; Jane Quill", "John Quill; John Quill Jr."]
    try shelfie.importShelf("title,author\n" + people.enumerated().map { "Book \($0),\($1)\n" }.joined())
    XCTAssertEqual(try shelfie.booksByID().map { $0["authors"].strings.count }, [1, 2, 2])
  }

  func testAnEarlierMergeThatIsNowDoubtfulStaysAndDoctorAsksAboutIt() throws {
    let shelfie = try Shelfie()
    func rows(pages: Int) -> String { "id,title,author,pages\n1,Salt Road,Ann Lee,400\n2,Salt Road,Ann Lee,\(pages)\n" }
    func problems() throws -> [JSONDocument] {
      try shelfie.json("doctor", "--problem", "doubtful-merge")["problems"].array
    }

    try shelfie.importShelf(rows(pages: 300))
    try shelfie.run("dedupe")
    XCTAssertEqual(try problems().count, 0)
    try shelfie.importShelf(rows(pages: 90))
    try shelfie.run("dedupe")
    XCTAssertEqual(try shelfie.booksByID().count, 1)

    try shelfie.shell(try XCTUnwrap(problems().first?["command"].string))
    XCTAssertEqual([try shelfie.booksByID().count, try problems().count], [2, 0])

    try shelfie.run("undo")
    XCTAssertEqual(try problems().count, 1)
    try shelfie.run("merge", "1")
    XCTAssertEqual([try shelfie.booksByID().count, try problems().count], [1, 0])
  }

  func testAnInitialThatFitsTwoAuthorsOfABookDropsNeither() throws {
    let shelfie = try Shelfie()
    try shelfie.run("import", "-", input: "title,author\nEmber,J. Quill; John Quill; Jane Quill\nTide,J. Lee; Jo Lee\n")
    XCTAssertEqual(try shelfie.booksByID().map { $0["authors"].strings.count }, [3, 1])
  }
}
