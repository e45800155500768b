import TestSupport
import XCTest

/// Which covers `enrich` downloads, and which it refuses.
final class EnrichCoverTests: XCTestCase {
  private typealias Entry = OpenLibraryStandIn.Entry

  /// Books that lack nothing but the cover that their URL names.
  private func importCovers(_ urls: [String], into library: OnlineLibrary) throws {
    let rows = zip(1..., urls).map { number, url in
      "\(Entry(number).title),\(Entry(number).author),A synopsis.,Sea,200,\(url)"
    }
    try library.importRows("title,author,description,subjects,pages,cover", rows)
  }

  func testImportedCoversComeAtTheirLargerSizeAndPlaceholdersAreSkipped() throws {
    let library = try OnlineLibrary([Entry(3)])
    let pictures = ["/books/7l/a.jpg": 11, "/books/7m/a.jpg": 12, "/books/8l/b._SX98_.jpg": 13]
    library.site.contents.intercept = { request in
      guard let id = pictures[request.path] else { return nil }
      return .ok(OpenLibraryStandIn.cover(id))
    }
    try importCovers(
      ["/books/7m/a.jpg", "/books/8l/b._SX98_.jpg", "/nophoto/book/111x148.png"].map { library.site.server.url + $0 },
      into: library)
    try library.shelfie.run("enrich")
    XCTAssertEqual(try library.covers(), [11, 13, 3])
    let sent = library.site.server.requests.map(\.target).joined()
    XCTAssertFalse(sent.contains("nophoto"), sent)
    XCTAssertFalse(sent.contains("Cel"), "the first book needed no lookup: \(sent)")
  }

  func testAMissingOrBlankCoverFallsBackToTheCoverOfTheWork() throws {
    var entries = (1...3).map { Entry($0) }
    entries[0].workCover = 20
    entries[1].workCover = 21
    let library = try OnlineLibrary(entries)
    library.site.contents.missingCovers = [1, 3]
    library.site.contents.intercept = { $0.path == "/b/id/2-L.jpg" ? .ok(OpenLibraryStandIn.blankGIF) : nil }
    try library.importBooks(entries)
    try library.shelfie.run("enrich")
    XCTAssertEqual(try library.covers(), [20, 21, nil])
    library.site.server.takeRequests()
    try library.shelfie.run("enrich")
    XCTAssertEqual(library.site.server.requests.count, 0)
  }

  func testWhatIsNotAWholePictureFromAnAllowedServerIsNeverStored() throws {
    let hidden = try LoopbackServer { _ in .ok(OpenLibraryStandIn.cover(1)) }
    let library = try OnlineLibrary([])
    let replies: [String: LoopbackServer.Reply] = [
      "/other.jpg": .ok([0, 1, 2, 3]), "/half.jpg": .ok(Array(OpenLibraryStandIn.cover(1).prefix(600))),
      "/huge.jpg": .ok(OpenLibraryStandIn.cover(1) + [UInt8](repeating: 0, count: 16 << 20)),
      "/inside.jpg": .redirect(to: hidden.url + "/a.jpg"),
      "/file.jpg": .redirect(
        to: "file://" + (try library.shelfie.folder.write("a.gif", bytes: OpenLibraryStandIn.cover(1)))),
    ]
    library.site.contents.intercept = { replies[$0.path] }
    try importCovers(replies.keys.map { library.site.server.url + $0 } + [hidden.url + "/b.jpg"], into: library)
    let warnings = try library.shelfie.json("enrich")["warnings"].strings
    XCTAssertEqual(warnings.count, 6)
    XCTAssertEqual(warnings.count { $0.hasSuffix("127.0.0.1 is a private address") }, 2)
    XCTAssertEqual(try library.covers(), Array(repeating: nil, count: 6))
    XCTAssertEqual(hidden.requests.count, 0)
  }
}
