import Foundation
import Synchronization
import TestSupport
import XCTest

/// `enrich` against a server that fails, stalls or cannot be reached.
final class EnrichFaultTests: XCTestCase {
  private typealias Entry = OpenLibraryStandIn.Entry
  private typealias Reply = LoopbackServer.Reply

  private let faults: [Reply] = [
    .text(#"{"status": 429, "message": "Too Many Requests"}"#, status: 429), .text("Forbidden", status: 403),
    .text("<html>Internal error</html>", status: 500), .cut(Array(#"{"numFound": 0, "docs": []}"#.utf8)),
  ]

  private func library(of count: Int) throws -> OnlineLibrary {
    let library = try OnlineLibrary((1...count).map { Entry($0) })
    try library.importBooks(library.site.contents.entries)
    return library
  }

  func testAFaultOnEveryFirstTryLosesNothing() throws {
    for fault in faults {
      let library = try library(of: 2)
      let seen = Mutex<Set<String>>([])
      library.site.contents.intercept = { request in
        let isFirstTry = seen.withLock { $0.insert(request.target).inserted }
        return isFirstTry ? fault : nil
      }
      XCTAssertEqual(try library.shelfie.run("enrich").errors, "")
      XCTAssertEqual(try library.covers(), [1, 2])
    }
  }

  func testLastingFaultsAreReportedBrieflyAndNeverRememberedAsMisses() throws {
    let library = try library(of: 30)
    for fault in faults + [.text("{}"), .text("internal error"), .redirect(to: "/loop")] {
      library.site.contents.intercept = { _ in fault }
      let outcome = try library.shelfie.run("enrich", "--json", status: 3)
      XCTAssertEqual(try outcome.json()["failed"].array.count, 30)
      XCTAssertLessThanOrEqual(outcome.errors.split(separator: "\n").count, 3, outcome.errors)
      XCTAssertLessThanOrEqual(library.site.server.takeRequests().count, 20, "\(fault)")
    }
    library.site.contents.intercept = { _ in nil }
    XCTAssertEqual(try library.shelfie.json("enrich")["covers"].int, 30)
  }

  func testAnEmptyBatchIsCheckedBySearch() throws {
    for canJoin in [true, false] {
      let library = try OnlineLibrary([Entry(1), Entry(2)])
      try library.importRows("isbn", (1...3).map { Entry($0).isbn })
      library.site.contents.canJoin = canJoin
      library.site.contents.intercept = { $0.path == "/api/books.json" ? .text("{}") : nil }
      XCTAssertEqual(try library.shelfie.json("enrich")["not_found"].array.count, 1)
      XCTAssertEqual(try library.covers(), [1, 2, nil])
      let searchedAlone = library.takeLookups().contains { $0.query["isbn"] == Entry(3).isbn }
      XCTAssertEqual(searchedAlone, !canJoin)
    }
  }

  func testAJoinedSearchThatIsRefusedOrHalfUnderstoodStillFindsEveryBook() throws {
    let first: [String: Any] = [
      "key": "/works/OL1W", "title": Entry(1).title, "author_name": [Entry(1).author], "cover_i": 1,
    ]
    for reply in [
      Reply.text("{}", status: 422), .text("<html>", status: 500),
      .json(["numFound": 1, "docs": [first]] as [String: Any]),
    ] {
      let library = try OnlineLibrary((1...3).map { Entry($0) })
      try library.importRows("title,author", (1...3).map { "\(Entry($0).title),\(Entry($0).author)" })
      library.site.contents.intercept = { request in
        let isJoined = request.query["q", default: ""].contains(" OR ")
        return isJoined ? reply : nil
      }
      try library.shelfie.run("enrich")
      XCTAssert(library.takeLookups().contains { $0.query["q", default: ""].contains(" OR ") })
      XCTAssertEqual(try library.covers(), [1, 2, 3])
    }
  }

  func testWithNoNetworkItSaysSoOnce() throws {
    let library = try library(of: 30)
    library.site.server.stop()
    let errors = try library.shelfie.run("enrich", status: 3).errors
    XCTAssert(errors.hasPrefix("warning: no network"), errors)
    XCTAssertEqual(errors.count { $0 == "\n" }, 1, errors)
  }

  /// The last cover stalls. Meanwhile another command writes, and then the job is stopped by a signal.
  func testAStalledJobHoldsNoLockAndResumesAfterAnySignal() throws {
    for (signal, status, kept) in [("TERM", 143, 2), ("KILL", 137, 0)] {
      let library = try library(of: 3)
      library.site.contents.intercept = { $0.path == "/b/id/3-L.jpg" ? .stall : nil }
      let outcome = try library.shelfie.shell(
        """
        '\(Shelfie.binary)' enrich & job=$!
        count() { sqlite3 -cmd '.timeout 9000' catalog.db "SELECT count(*) FROM remembered_answers WHERE question LIKE 'cover:%'"; }
        for try in $(seq 600); do [ "$(count)" = 2 ] && break; sleep 0.05; done
        shelfie edit 1 --rating 4 --wait 5 --quiet && kill -\(signal) $job; wait $job; echo $?
        """)
      XCTAssertEqual(outcome.lines, [String(status)])
      XCTAssertEqual(try library.covers().count { $0 != nil }, kept)
      library.site.contents.intercept = { _ in nil }
      library.site.server.takeRequests()
      try library.shelfie.run("enrich")
      XCTAssertEqual(try library.covers(), [1, 2, 3])
      XCTAssertEqual(library.site.server.requests.map(\.path), ["/b/id/3-L.jpg", "/archive/3.jpg"])
    }
  }
}
