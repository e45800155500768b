import TestSupport
import XCTest

/// Imports from a URL: Goodreads shelf feeds, Open Library reading logs and plain files.
final class FeedTests: XCTestCase {
  /// One page of a Goodreads shelf feed, with the books of these ids.
  private static func feed(_ ids: [Int]) -> LoopbackServer.Reply {
    let items = ids.map {
      "<item><title>Book \($0)</title><book_id>\($0)</book_id><author_name>Ann Lee</author_name></item>"
    }
    return .text(
      "<rss><channel><title>Ann's bookshelf: to-read</title><link>http://g.example/?key=SECRET</link>\(items.joined())</channel></rss>"
    )
  }

  /// The page that a request asks for. The last page repeats without end.
  private static func feed(pages: [[Int]], for request: LoopbackServer.Request) -> LoopbackServer.Reply {
    feed(pages[min(page(request), pages.count) - 1])
  }

  /// One page of an Open Library reading log, which claims to have `total` books in all.
  private static func log(_ ids: [Int], of total: Int? = nil) -> LoopbackServer.Reply {
    let entries = ids.map { id -> [String: Any] in
      ["work": ["key": "/works/OL\(id)W", "title": "Book \(id)"], "logged_date": "2021/03/09, 14:05:00"]
    }
    return .json(["page": 1, "numFound": total ?? ids.count, "reading_log_entries": entries] as [String: Any])
  }

  private static func page(_ request: LoopbackServer.Request) -> Int { Int(request.query["page"] ?? "") ?? 1 }

  func testAShelfFeedIsReadToItsEmptyOrRepeatedPageAndItsKeyIsNotKept() throws {
    for lastPage in [[], [4, 5]] {
      let library = try OnlineLibrary([])
      let server = try LoopbackServer { Self.feed(pages: [[1, 2], [3], [4, 5], lastPage], for: $0) }
      let outcome = try library.shelfie.run(
        "import", server.url + "/review/list_rss/7?key=SECRET&shelf=to-read", "--json")
      XCTAssertEqual(try outcome.json()["read"].int, 5)
      XCTAssertEqual(try library.books().map { $0["status"].string }, Array(repeating: "to-read", count: 5))
      XCTAssertEqual(server.requests.map { $0.query["key"] }, Array(repeating: "SECRET", count: 5))
      XCTAssertFalse((outcome.output + outcome.errors).contains("SECRET"))
      try library.shelfie.shell("grep -r SECRET .", status: 1)
    }
  }

  func testARunFollowsAFeedUnderTheSourceThatItNames() throws {
    let library = try OnlineLibrary([])
    for ids in [[1, 2, 3], [2, 3, 4]] {
      library.site.contents.intercept = { request in
        guard request.path == "/review/list_rss/7" else { return nil }
        return Self.feed(Self.page(request) == 1 ? ids : [])
      }
      let url = library.site.server.url + "/review/list_rss/7?key=SECRET"
      try library.shelfie.run("run", url, "--source", "ann", "--out", "out")
      XCTAssertEqual(try library.books().map { $0["title"].string }, ids.map { "Book \($0)" })
    }
    XCTAssertEqual(try library.shelfie.json("source", "list")["sources"].each("name").strings, ["ann"])
    try library.shelfie.shell("grep -r SECRET .", status: 1)
  }

  func testAFailureOnALaterPageImportsNothingAndPrintsNoKey() throws {
    let faults: [LoopbackServer.Reply] = [
      .text("", status: 503), .text("", status: 403), .redirect(to: "?page=2&key=SECRET"),
      .text("<error>/review/list_rss/7?key=SECRET is down</error>"),
    ]
    let library = try OnlineLibrary([])
    for fault in faults {
      let server = try LoopbackServer { Self.page($0) == 1 ? Self.feed([1]) : fault }
      let errors = try library.shelfie.run("import", server.url + "/review/list_rss/7?key=SECRET", status: 1).errors
      XCTAssert(errors.contains("Page 2 of the list did not arrive"), errors)
      XCTAssertFalse(errors.contains("SECRET"), errors)
    }
    let url = library.site.server.url + "/review/list_rss/7?key=SECRET&shelf=read"
    let refusals = [
      (["import", url, "--offline"], "needs the network"),
      (["import", url, "--prune"], "would remove the books of your other shelves"),
      (["import", "feed" + url.dropFirst("http".count)], "cannot read"),
      (["import", "http://[?key=SECRET"], "not a valid http or https URL"),
    ]
    for (arguments, reason) in refusals {
      let errors = try library.shelfie.run(arguments, status: 1).errors
      XCTAssert(errors.contains(reason), errors)
      XCTAssertFalse(errors.contains("SECRET"), errors)
    }
    XCTAssertEqual(library.site.server.requests.count, 0)
    try library.shelfie.assertFails("list", saying: "no catalog")
  }

  func testAWholeReadingLogComesWithItsShelves() throws {
    let library = try OnlineLibrary([])
    library.site.contents.intercept = { request in
      let pages = ["/people/ann/books/want-to-read.json": [[1], [2]], "/people/ann/books/already-read.json": [[3]]]
      return Self.log(pages[request.path]?.dropFirst(Self.page(request) - 1).first ?? [])
    }
    let url = library.site.server.url + "/people/ann"
    try library.shelfie.run("import", url + "/books/want-to-read")
    XCTAssertEqual(try library.books().count, 2)
    XCTAssertEqual(try library.shelfie.json("import", url)["added"].int, 1)
    XCTAssertEqual(try library.books().map { $0["status"].string }, ["to-read", "to-read", "read"])
  }

  func testAnyOtherListIsFetchedOnce() throws {
    let library = try OnlineLibrary([])
    library.site.contents.intercept = { _ in .text("title,author\nEmma,Jane Austen\n") }
    let summary = try library.shelfie.json("import", library.site.server.url + "/club.csv")
    XCTAssertEqual(summary["files"][0]["source"].string, "club")
    XCTAssertEqual(library.site.server.requests.map(\.target), ["/club.csv"])
  }

  func testAFailedPageInTheMiddleImportsAndPrunesNothing() throws {
    let library = try OnlineLibrary([])
    let url = library.site.server.url + "/review/list_rss/7"
    library.site.contents.intercept = { Self.feed(Self.page($0) <= 3 ? [Self.page($0)] : []) }
    try library.shelfie.run("import", url)
    let faults: [LoopbackServer.Reply] = [
      .text("", status: 404), .text("", status: 403), .text("", status: 204), .text(""),
      .text("<!DOCTYPE html><html><body>Sign in</body></html>"), .text("<rss><channel><item><title>Bo"),
      .text("[]"), .text("title\nEmma\n"), Self.feed([]), Self.feed([1, 9]),
    ]
    let faultsAndPages = faults.map { ($0, 2) } + [(Self.feed([]), 1)]
    for (fault, page) in faultsAndPages {
      library.site.contents.intercept = { request in
        Self.page(request) == page ? fault : Self.feed(pages: [[1, 9], [2], [3], []], for: request)
      }
      try library.shelfie.assertFails(
        "import", url, "--prune", "--quiet", saying: "Page \(page) of the list did not arrive")
      XCTAssertEqual(try library.books().map { $0["title"].string }, ["Book 1", "Book 2", "Book 3"])
    }
  }

  func testAReadingLogThatIsShorterThanItSaysIsRefused() throws {
    let library = try OnlineLibrary([])
    library.site.contents.intercept = { Self.log(Self.page($0) == 1 ? [1, 2] : [], of: 30) }
    try library.shelfie.assertFails("import", library.site.server.url + "/people/ann", saying: "only 2 of its 30 books")
  }

  func testAReadingLogThatIsShortByADeletedWorkIsImportedAndNoBookLeaves() throws {
    let library = try OnlineLibrary([])
    let url = library.site.server.url + "/people/ann/books/already-read"
    library.site.contents.intercept = { Self.log(Self.page($0) == 1 ? [1, 2, 3, 4] : [], of: 4) }
    try library.shelfie.run("import", url, "--source", "log")

    library.site.contents.intercept = { Self.log(Self.page($0) == 1 ? [1, 2, 4, 5] : [], of: 5) }
    try library.shelfie.assertFails("import", url, "--source", "log", "--prune", saying: "cannot be used with --prune")
    XCTAssert(try library.shelfie.run("import", url, "--source", "log").errors.contains("1 book more than it sent"))
    XCTAssertEqual(try library.books().count, 5)
  }

  func testTheSuggestedFeedJoinsTheExportAndGivesItsCovers() throws {
    let library = try OnlineLibrary([])
    try library.importRows("Book Id,Title,Author,Exclusive Shelf", ["77,Salt Road,Ann Lee,read"])
    XCTAssert(try library.shelfie.run("enrich").errors.contains("1 book from Goodreads still had no cover"))
    XCTAssertFalse(try library.shelfie.run("enrich").errors.contains("Goodreads"))

    let server = library.site.server.url
    let item = """
      <item><title>The Salt Road</title><book_id>77</book_id><author_name>Ann Lee</author_name>
      <book_large_image_url>\(server)/archive/5.jpg</book_large_image_url></item>
      """
    library.site.contents.intercept = { request in
      request.path == "/review/list_rss/7" ? .text("<rss><channel>\(item)</channel></rss>") : nil
    }
    try library.shelfie.run("import", server + "/review/list_rss/7")
    try library.shelfie.run("dedupe")
    try library.shelfie.run("enrich")
    XCTAssertEqual(try library.covers(), [5])
  }
}
