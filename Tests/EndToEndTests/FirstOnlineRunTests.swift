import Synchronization
import TestSupport
import XCTest

/// Open Library as it is in practice.
final class FirstOnlineRunTests: XCTestCase {
  private typealias Entry = OpenLibraryStandIn.Entry

  func testMissingPagesAreFilledInAndAnISBNOnlyForTheVeryEdition() throws {
    let entries = (1...5).map { Entry($0) }
    let library = try OnlineLibrary(entries)
    let cells = ["\(entries[0].isbn),,,", ",\(entries[1].goodreadsID),,", ",,,", ",,99,", ",,,Audio CD"]
    let rows = zip(entries, cells).map { "\($0.title),\($0.author),\($1)" }
    try library.importRows("title,author,isbn,goodreads id,pages,binding", rows)
    func cellsOfBooks(_ field: String) throws -> [String] {
      let sheet = try Sheet(library.shelfie.run("export", "--format", "csv", "--fields", "title," + field).output)
      return entries.map { sheet[$0.title, field] }
    }

    XCTAssertEqual(try library.shelfie.json("enrich")["pages"].int, 3)
    XCTAssertEqual(try cellsOfBooks("pages"), ["201", "202", "203", "99", ""])
    XCTAssertEqual(
      try cellsOfBooks("isbn").map { $0.replacing("-", with: "") }, [entries[0].isbn, entries[1].isbn, "", "", ""])

    try library.shelfie.run("edit", "1", "--clear", "pages")
    try library.shelfie.run("enrich", "--refresh")
    XCTAssertEqual(try cellsOfBooks("pages"), ["", "202", "203", "99", ""])
  }

  func testBooksAreFoundByTheSubtitlesOfEditionsAndWithoutAndOrTheArticle() throws {
    var entries = ["Night Warden", "Night Warden", "Maud & Finch", "Salt and Iron", "Harbour Lights"].enumerated().map {
      Entry($0 + 1, title: $1, author: "Ann Lee")
    }
    entries[0].subtitle = "First Year"
    entries[1].subtitle = "The Long Winter"
    let library = try OnlineLibrary(entries)
    let titles = [
      "Night Warden: First Year", "Night Warden: The Long Winter", "Maud and Finch", "Salt & Iron",
      "The Harbour Lights",
    ]
    try library.importRows("title,author", titles.map { $0 + ",Ann Lee" })
    try library.shelfie.run("enrich")
    XCTAssertEqual(try library.covers(), [1, 2, 3, 4, 5])
  }

  func testTheBooksAPIGetsAtMostTwentyFiveKeys() throws {
    let entries = (1...60).map { Entry($0) }
    let library = try OnlineLibrary(entries)
    try library.importBooks(entries)
    try library.shelfie.run("enrich")
    let keys = library.takeLookups().compactMap { $0.query["bibkeys"]?.split(separator: ",").count }
    XCTAssertEqual(keys, [25, 25, 10])
  }

  func testARefusalNamesTheContactOnlyIfNoneIsSet() throws {
    for status in [403, 429] {
      let library = try OnlineLibrary([Entry(1)])
      try library.importBooks([Entry(1)])
      library.site.contents.intercept = { _ in .text("No", status: status) }
      XCTAssert(try library.shelfie.run("enrich", status: 3).errors.contains("SHELFIE_CONTACT"))

      library.shelfie.environment["SHELFIE_CONTACT"] = "ann@example.org"
      XCTAssertFalse(try library.shelfie.run("enrich", status: 3).errors.contains("SHELFIE_CONTACT"))
    }
  }

  func testAWebPageInPlaceOfACoverIsAskedForAgain() throws {
    let library = try OnlineLibrary([Entry(1)])
    try library.importBooks([Entry(1)])
    for body in ["<!DOCTYPE html><p>Back soon", #"{"error": "busy"}"#, ""] {
      library.site.contents.intercept = { $0.path.hasPrefix("/b/") ? .text(body) : nil }
      try library.shelfie.run("enrich", status: 3)
    }

    library.site.contents.intercept = { _ in nil }
    try library.shelfie.run("enrich")
    XCTAssertEqual(try library.covers(), [1])
  }

  func testAFailedCoverIsTriedAgainAfterAllOthers() throws {
    final class Flag: Sendable { let hasFailed = Atomic(false) }
    let entries = (1...20).map { Entry($0) }
    let library = try OnlineLibrary(entries)
    try library.importBooks(entries)

    let flag = Flag()
    library.site.contents.intercept = { request in
      guard request.path == "/b/id/2-L.jpg", !flag.hasFailed.exchange(true, ordering: .relaxed) else { return nil }
      return .text("Bad gateway", status: 502)
    }
    XCTAssertEqual(try library.shelfie.json("enrich")["covers"].int, 20)
    XCTAssertEqual(try library.covers(), Array(1...20))
    XCTAssertEqual(library.site.server.requests.suffix(2).map(\.path), ["/b/id/2-L.jpg", "/archive/2.jpg"])
  }

  func testABestBookGetsTheOriginalPictureUnlessThatIsNoUse() throws {
    let entries = (1...3).map { Entry($0) }
    let library = try OnlineLibrary(entries)
    library.site.contents.originals = [1: OpenLibraryStandIn.cover(51), 2: [1, 2, 3], 3: OpenLibraryStandIn.cover(53)]
    let rows = zip(entries, [5, 5, 3]).map { "\($0.title),\($0.author),\($0.isbn),\($1)" }
    try library.importRows("title,author,isbn,rating", rows)

    XCTAssertEqual(try library.shelfie.json("enrich")["warnings"].strings, [])
    XCTAssertEqual(try library.covers(), [51, 2, 3])
  }
}
