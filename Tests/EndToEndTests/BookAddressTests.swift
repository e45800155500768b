import TestSupport
import XCTest

/// A book's address on the site.
final class BookAddressTests: XCTestCase {
  private let goodreads = "Book Id,Title,Author,Exclusive Shelf\n"

  /// A night of a job that starts from a fresh catalog.
  private func night(_ shelfie: Shelfie, file: String, _ text: String, out: String = "out") throws {
    try shelfie.folder.write(file, text)
    try shelfie.shell("rm -f catalog.db*; shelfie run \(file) --out \(out) --format html --size 200x200")
  }

  private func target(of page: String, in shelfie: Shelfie, site: String = "out/site") throws -> String? {
    try shelfie.folder.read("\(site)/books/\(page)").firstMatch(of: /url=([^"]*)/).map { String($0.1) }
  }

  func testItIsTheSameWhateverTheFileIsCalledAndHoweverItsRowsAreNumbered() throws {
    let shelfie = try Shelfie()
    try night(shelfie, file: "a.csv", "id,title,author\n1,Kim,Rudyard Kipling\n2,百年,莫言\n", out: "one")
    try night(
      shelfie, file: "b.csv", "id,title,author\n1,Emma,Jane Austen\n2,百年,莫言\n3,Kim,Rudyard Kipling\n", out: "two")
    for title in ["Kim", "百年"] {
      XCTAssertEqual(try shelfie.page(of: title, in: "one/site"), try shelfie.page(of: title, in: "two/site"))
    }
  }

  func testItOutlastsEditsAndAMendedTitleAndFollowsAnotherEdition() throws {
    let shelfie = try Shelfie()
    try night(shelfie, file: "g.csv", goodreads + "1,Kimm,Rudyard Kipling,read\n2,Emma,Jane Austen,read\n")
    let pages = try ["Kimm", "Emma"].map { try shelfie.page(of: $0, in: "out/site") }
    try night(shelfie, file: "g.csv", goodreads + "7,Emma,Jane Austen,read\n1,Kim,Rudyard Kipling,read\n")
    try shelfie.shell("shelfie edit Kim --title Other && shelfie export --format html --out out/site")
    XCTAssertEqual(try shelfie.page(of: "Other", in: "out/site"), pages[0])
    XCTAssertEqual(try target(of: pages[1], in: shelfie), try shelfie.page(of: "Emma", in: "out/site"))
  }

  func testNamesakesGetAPageEachAndAMergedOneForwardsUntilItIsHidden() throws {
    let shelfie = try Shelfie()
    let export = "shelfie export --format html --out site"
    try shelfie.run("import", "-", input: "id,title,author\n1,Poems,\n2,Poems,\n3,Kim,Rudyard Kipling\n")
    try shelfie.shell(export)
    let pages = try shelfie.names(in: "site/books")
    XCTAssertEqual(pages.count, 3)
    try shelfie.shell("shelfie merge 1 2 3 && \(export) && \(export)")
    XCTAssertEqual(try shelfie.names(in: "site/books"), pages)
    let targets = try pages.compactMap { try target(of: $0, in: shelfie, site: "site") }
    XCTAssertEqual([targets.count, Set(targets).intersection(pages).count], [2, 1])
    try shelfie.shell("shelfie edit 1 --private && \(export)")
    XCTAssertEqual(try shelfie.files(under: "site").keys.filter { $0.hasPrefix("books/") }, [])
  }

  func testANumberedPageForwardsToItsBookAndNotToTheOneThatHasItsNumberNow() throws {
    let shelfie = try Shelfie()
    try shelfie.shell("tar xzf '\(Shelfie.project)/Tests/Fixtures/version-2-outputs/folders.tar.gz'")
    let rows = "title,author\nEmma,Jane Austen\nWalden,Henry Thoreau\nKim & Co,Rudyard Kipling\n"
    try night(shelfie, file: "books.csv", rows, out: "shelf")
    for (number, title) in [(1, "Kim"), (3, "Emma"), (4, "Emma")] {
      XCTAssertEqual(
        try target(of: "\(number).html", in: shelfie, site: "shelf/site"), try shelfie.page(of: title, in: "shelf/site")
      )
    }
    XCTAssertFalse(try shelfie.names(in: "shelf/site/books").contains("2.html"))
  }
}
