import TestSupport
import XCTest

final class FeedTests: XCTestCase {
  private static func feed(_ ids: [Int]) -> LoopbackServer.Reply {
    let items = ids.map {
      "<item><title>Book \($0)</title><book_id>\($0)</book_id><author_name>Ann Lee</author_name></item>"
    }
    return .text(
      "<rss><channel><title>Ann's bookshelf: to-read</title><link>http://g.example/?key=SECRET</link>\(items.joined())</channel></rss>"
    )
  }

  private static func log(_ ids: [Int], of total: Int? = nil) -> LoopbackServer.Reply {
    let entries = ids.map { id -> [String: Any] in
      ["work": ["key": "/works/OL\(id)W", "title": "Book \(id)"], "logged_date": "2021/03/09, 14:05:00"]
    }
    return .json(["page": 1, "numFound": total ?? ids.count, "reading_log_entries": entries] as [String: Any])
  }

  private static func page(_ request: LoopbackServer.Request) -> Int { Int(request.query["page"] ?? "") ?? 1 }

  func testAShelfFeedIsReadToItsEmptyOrRepeatedPageAndItsKeyIsNotKept() throws {
    for last in [[], [4, 5]] {
      let library = try OnlineLibrary([])
      let server = try LoopbackServer { Self.feed([[1, 2], [3], [4, 5], last][min(Self.page($0), 4) - 1]) }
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
      XCTAssertFalse(errors.contains("SECRET"), errors)
    }
    let url = library.site.server.url + "/review/list_rss/7?key=SECRET&shelf=read"
    for arguments in [
      ["import", url, "--offline"], ["import", url, "--prune"], ["import", "feed" + url.dropFirst(4)],
      ["import", "http://[?key=SECRET"],
    ] {
      XCTAssertFalse(try library.shelfie.run(arguments, status: 1).errors.contains("SECRET"), "\(arguments)")
    }
    XCTAssertEqual(library.site.server.requests.count, 0)
    XCTAssert(try library.shelfie.run("list", status: 1).errors.contains("no catalog"))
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
    for (fault, page) in faults.map({ ($0, 2) }) + [(Self.feed([]), 1)] {
      library.site.contents.intercept = { request in
        Self.page(request) == page ? fault : Self.feed([[1, 9], [2], [3], []][min(Self.page(request), 4) - 1])
      }
      let errors = try library.shelfie.run("import", url, "--prune", "--quiet", status: 1).errors
      XCTAssert(errors.contains("Page \(page) of the list did not arrive"), errors)
      XCTAssertEqual(try library.books().map { $0["title"].string }, ["Book 1", "Book 2", "Book 3"])
    }
  }

  func testAReadingLogThatIsShorterThanItSaysIsRefused() throws {
    let library = try OnlineLibrary([])
    library.site.contents.intercept = { Self.log(Self.page($0) == 1 ? [1, 2] : [], of: 3) }
    let outcome = try library.shelfie.run("import", library.site.server.url + "/people/ann", status: 1)
    XCTAssert(outcome.errors.contains("only 2 of its 3 books"), outcome.errors)
  }
}
