import TestSupport
import XCTest

/// `tag add --fetch`, which fills a tag with books on an Open Library subject.
final class SubjectTests: XCTestCase {
  private typealias Entry = OpenLibraryStandIn.Entry

  private func library() throws -> OnlineLibrary {
    try OnlineLibrary(
      (1...12).map { number in
        var entry = Entry(number)
        entry.subjects = ["Sea stories"]
        return entry
      })
  }

  private func tagged(in library: OnlineLibrary) throws -> Set<String> {
    Set(try library.books().filter { $0["tags"].strings == ["Sea Stories"] }.compactMap { $0["title"].string })
  }

  func testFetchFillsATagReadyForACollage() throws {
    for canJoin in [true, false] {
      let library = try library()
      library.site.contents.canJoin = canJoin
      try library.shelfie.run("tag", "add", "Sea Stories", "--fetch", "--limit", "3")
      XCTAssertEqual(try tagged(in: library), Set((1...3).map { Entry($0).title }))
      XCTAssertEqual(try library.covers(), [1, 2, 3])
      XCTAssertEqual(try library.books().map { $0["description"].string }, (1...3).map { "Synopsis \($0)." })
      XCTAssertEqual(try library.books().map { $0["average_rating"].double }, [4.25, 4.25, 4.25])
    }
  }

  func testRerollSwapsTheFetchedBooksAndKeepsTheReadersOwn() throws {
    let library = try library()
    try library.shelfie.run("add", "--title", "Mine", "--author", "Me", "--tag", "Sea Stories")
    try library.shelfie.run("tag", "add", "sea stories", "--fetch", "--limit", "4")
    try library.shelfie.run("edit", Entry(1).title, "--rating", "5")
    for _ in 0..<4 {
      let before = try tagged(in: library)
      try library.shelfie.run("tag", "add", "Sea Stories", "--fetch", "--reroll")
      let after = try tagged(in: library)
      XCTAssertEqual(after.intersection(before), ["Mine"])
      XCTAssertEqual(after.count, 5)
      XCTAssertEqual(Set(try library.books().compactMap { $0["title"].string }), after.union([Entry(1).title]))
    }
    XCTAssertFalse(library.site.server.requests.contains { $0.target.contains("Mine") })
  }

  func testAFailedFetchChangesNothing() throws {
    let library = try library()
    try library.shelfie.assertFails("tag", "add", "knots", "--fetch", saying: "no books on")
    try library.shelfie.assertFails(
      "tag", "add", "knots", "--limit", "3", status: 2, saying: "--limit goes with --fetch")
    try library.shelfie.assertFails("tag", "add", "Sea Stories", "--fetch", "--offline", saying: "needs the network")
    try library.shelfie.run("tag", "add", "Sea Stories", "--fetch")
    let entries = try library.shelfie.historyLength()
    try library.shelfie.assertFails("tag", "add", "Sea Stories", "--reroll", saying: "no other page")
    XCTAssertEqual(try library.shelfie.historyLength(), entries)
    XCTAssertEqual(try library.books().count, 12)
  }
}
