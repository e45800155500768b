import TestSupport
import XCTest

/// What `enrich` found for a book is dropped once the book turns out to be a different one.
final class EnrichRenamedTests: XCTestCase {
  private typealias Entry = OpenLibraryStandIn.Entry

  /// Books 1 to 3, known by title and author alone, and looked up. The server has a fourth.
  private func enriched() throws -> OnlineLibrary {
    let library = try OnlineLibrary((1...4).map { Entry($0, author: "Ann Lee") })
    try library.importRows("id,title,author", (1...3).map { "\($0),\(Entry($0).title),Ann Lee" })
    try library.shelfie.run("enrich")
    return library
  }

  private func synopses(_ library: OnlineLibrary) throws -> [String?] {
    try library.books().map { $0["description"].string }
  }

  func testACorrectedBookLosesWhatWasFoundForItsOldName() throws {
    let library = try enriched()
    try library.shelfie.run("edit", "1", "--title", Entry(4).title)
    try library.shelfie.run("edit", "2", "--author", "Bo Dee")
    try library.shelfie.run("edit", "3", "--title", Entry(3).title + ": A Novel")
    let report = try library.shelfie.json("enrich")
    XCTAssertEqual(report["dropped"].int, 2)
    XCTAssertEqual(report["found"].int, 1)
    XCTAssertEqual(try library.covers(), [4, nil, 3])
    XCTAssertEqual(try synopses(library), ["Synopsis 4.", nil, "Synopsis 3."])
    XCTAssertEqual(try library.books()[1]["subjects"], .list([]))

    let entries = try library.shelfie.historyLength()
    library.site.server.takeRequests()
    try library.shelfie.run("enrich")
    XCTAssertEqual(library.site.server.requests.map(\.target), [])
    XCTAssertEqual(try library.shelfie.historyLength(), entries)
    try library.shelfie.run("check")
    try library.shelfie.run("undo")
    XCTAssertEqual(try library.covers(), [1, 2, 3])
  }

  func testACorrectionInTheImportedFileCountsToo() throws {
    let library = try enriched()
    let rows = ["1,\(Entry(4).title),Ann Lee", "2,\(Entry(2).title),Ann Lee", "3,\(Entry(3).title),Ann Lee"]
    try library.importRows("id,title,author", rows)
    try library.shelfie.run("enrich")
    XCTAssertEqual(try library.covers(), [4, 2, 3])
  }

  func testABookThatIsSplitOffLosesTheOthersCover() throws {
    let library = try OnlineLibrary([Entry(1), Entry(2)])
    try library.importRows("id,title,author", (1...2).map { "\($0),\(Entry($0).title),\(Entry($0).author)" })
    for command in ["merge 1 2", "enrich", "split 1 books:2", "enrich"] {
      try library.shelfie.shell("shelfie " + command)
    }
    XCTAssertEqual(try library.covers(), [1, 2])
  }

  func testTheReadersOwnCoverStays() throws {
    let library = try enriched()
    let cover = try library.shelfie.folder.write("own.gif", bytes: OpenLibraryStandIn.cover(50))
    try library.shelfie.run("edit", "1", "--title", Entry(4).title, "--cover", cover)
    try library.shelfie.run("enrich")
    XCTAssertEqual(try library.covers(), [50, 2, 3])
    XCTAssertEqual(try synopses(library).first, "Synopsis 4.")
  }

  func testAFailedRequestDropsNothingAndIsTriedAgain() throws {
    let library = try enriched()
    try library.shelfie.run("edit", "1", "--title", Entry(4).title)
    library.site.contents.intercept = { _ in .text("Down", status: 500) }
    try library.shelfie.assertFails("enrich", status: 3, saying: "the server answered HTTP 500")
    XCTAssertEqual(try library.covers(), [1, 2, 3])
    library.site.contents.intercept = { _ in nil }
    try library.shelfie.run("enrich")
    XCTAssertEqual(try library.covers(), [4, 2, 3])
  }

  func testEnrichingFromADumpAlsoDropsWhatWasFoundForTheOldName() throws {
    let library = try enriched()
    try library.shelfie.run("edit", "1", "--title", Entry(4).title)
    let dump = try library.site.contents.dump(of: "edition", "work", "author")
    try library.shelfie.run("enrich", "--dump", library.shelfie.folder.write("dump.txt", dump))
    XCTAssertEqual(try library.covers(), [nil, 2, 3])
    XCTAssertEqual(try synopses(library).first, "Synopsis 4.")
  }
}
