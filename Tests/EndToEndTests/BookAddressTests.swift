import TestSupport
import XCTest

/// The address of a book's page on the site stays the same, or forwards to the new one.
final class BookAddressTests: XCTestCase {
  private let goodreads = "Book Id,Title,Author,Exclusive Shelf\n"

  /// Saves a list and runs on it with a fresh catalog, as a scheduled job that keeps no catalog would.
  private func runAfresh(_ shelfie: Shelfie, file: String, _ text: String, out: String = "out") throws {
    try shelfie.folder.write(file, text)
    try shelfie.shell("rm -f catalog.db*; shelfie run \(file) --out \(out) --format html --size 200x200")
  }

  /// The address that a page forwards to, or nil if it is an ordinary page.
  private func target(of page: String, in shelfie: Shelfie, site: String = "out/site") throws -> String? {
    let html = try shelfie.folder.read("\(site)/books/\(page)")
    guard let match = html.firstMatch(of: /url=(?<address>[^"]*)/) else { return nil }
    return String(match.address)
  }

  func testTheAddressIsTheSameWhateverTheFileIsCalledAndHoweverItsRowsAreNumbered() throws {
    let shelfie = try Shelfie()
    try runAfresh(shelfie, file: "a.csv", "id,title,author\n1,Kim,Rudyard Kipling\n2,百年,莫言\n", out: "one")
    try runAfresh(
      shelfie, file: "b.csv", "id,title,author\n1,Emma,Jane Austen\n2,百年,莫言\n3,Kim,Rudyard Kipling\n", out: "two")
    for title in ["Kim", "百年"] {
      XCTAssertEqual(try shelfie.page(of: title, in: "one/site"), try shelfie.page(of: title, in: "two/site"))
    }
  }

  func testTheAddressSurvivesEditsAndACorrectedTitleAndForwardsToAnotherEdition() throws {
    let shelfie = try Shelfie()
    try runAfresh(shelfie, file: "g.csv", goodreads + "1,Kimm,Rudyard Kipling,read\n2,Emma,Jane Austen,read\n")
    let pages = try ["Kimm", "Emma"].map { try shelfie.page(of: $0, in: "out/site") }
    try runAfresh(shelfie, file: "g.csv", goodreads + "7,Emma,Jane Austen,read\n1,Kim,Rudyard Kipling,read\n")
    try shelfie.shell("shelfie edit Kim --title Other && shelfie export --format html --out out/site")
    XCTAssertEqual(try shelfie.page(of: "Other", in: "out/site"), pages[0])
    XCTAssertEqual(try target(of: pages[1], in: shelfie), try shelfie.page(of: "Emma", in: "out/site"))
  }

  func testBooksWithOneTitleGetAPageEachAndAMergedOneForwardsUntilItIsHidden() throws {
    let shelfie = try Shelfie()
    let export = "shelfie export --format html --out site"
    try shelfie.run("import", "-", input: "id,title,author\n1,Poems,\n2,Poems,\n3,Kim,Rudyard Kipling\n")
    try shelfie.shell(export)
    let pages = try shelfie.names(in: "site/books")
    XCTAssertEqual(pages.count, 3)
    try shelfie.shell("shelfie merge 1 2 3 && \(export) && \(export)")
    XCTAssertEqual(try shelfie.names(in: "site/books"), pages)
    let targets = try pages.compactMap { try target(of: $0, in: shelfie, site: "site") }
    XCTAssertEqual(targets.count, 2)
    XCTAssertEqual(Set(targets).intersection(pages).count, 1)
    try shelfie.shell("shelfie edit 1 --private && \(export)")
    XCTAssertEqual(try shelfie.files(under: "site").keys.filter { $0.hasPrefix("books/") }, [])
  }

  func testANumberedPageForwardsToItsBookAndNotToTheOneThatHasItsNumberNow() throws {
    let shelfie = try Shelfie()
    try shelfie.shell("tar xzf '\(Shelfie.project)/Tests/Fixtures/version-2-outputs/folders.tar.gz'")
    let rows = "title,author\nEmma,Jane Austen\nWalden,Henry Thoreau\nKim & Co,Rudyard Kipling\n"
    try runAfresh(shelfie, file: "books.csv", rows, out: "shelf")
    for (number, title) in [(1, "Kim"), (3, "Emma"), (4, "Emma")] {
      XCTAssertEqual(
        try target(of: "\(number).html", in: shelfie, site: "shelf/site"), try shelfie.page(of: title, in: "shelf/site")
      )
    }
    XCTAssertFalse(try shelfie.names(in: "shelf/site/books").contains("2.html"))
  }
}
