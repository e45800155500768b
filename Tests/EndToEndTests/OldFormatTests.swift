import TestSupport
import XCTest

/// Every later version must open what version 1 wrote. The fixture is never made again.
final class OldFormatTests: XCTestCase {
  private let fixture = Shelfie.project + "/Tests/Fixtures/version-1"

  func testAVersion1CatalogOpensWhole() throws {
    let shelfie = try Shelfie()
    try shelfie.shell(
      "gunzip < '\(fixture)/catalog.db.gz' > catalog.db; cp -r '\(fixture)'/sync/*/covers shelfie-covers")
    try assertHoldsTheFixturesBooks(shelfie)
    try shelfie.run("rebuild")
    try assertHoldsTheFixturesBooks(shelfie)
    XCTAssertEqual(try shelfie.json("import", fixture + "/shelf.csv")["unchanged"].int, 6, "its keys still match")
  }

  func testAVersion1SyncFolderOpensWhole() throws {
    let shelfie = try Shelfie()
    try shelfie.shell("cp -r '\(fixture)/sync' sync; shelfie sync sync")
    try assertHoldsTheFixturesBooks(shelfie)
    try shelfie.run("check")
  }

  /// Each device gave id 1 to a book of its own and reviewed it. The catalog is the first's, after they had met.
  func testBooksThatVersion1KeptUnderOneKeyGetTheirOwnEditsBack() throws {
    for start in ["gunzip < '\(fixture)-two-devices/catalog.db.gz' > catalog.db", "true"] {
      let shelfie = try Shelfie()
      try shelfie.shell("\(start); cp -r '\(fixture)-two-devices/sync' sync; shelfie sync sync")
      XCTAssertEqual(
        try shelfie.json("list")["books"].array.map { $0["review"].string }, ["About Emma", "About Kim", nil])
      try shelfie.run("check")

      // Version 1 imported this sheet with --as-of now.
      try shelfie.folder.write("log.csv", "id,title,author,rating,date read\n1,Walden,Henry Thoreau,5,2024-01-15\n")
      try shelfie.run("import", "log.csv")
      XCTAssertEqual(try shelfie.json("show", "walden")["rating"].int, 5)
    }
  }

  /// Compares the keys that version 1 had, so that later versions may add some.
  private func assertHoldsTheFixturesBooks(_ shelfie: Shelfie, line: UInt = #line) throws {
    let expected = try shelfie.shell("cat '\(fixture)/books.json'").json()["books"].array
    let found = try shelfie.run("export", "--format", "json").json()["books"].array
    XCTAssertEqual(found.count, expected.count, line: line)
    let keys = """
      title authors contributors year series status rating review notes favorite added acquired read_count readings \
      tags subjects lists description pdf editions identifiers sources
      """
    for (book, wanted) in zip(found, expected) {
      for key in keys.split(separator: " ").map(String.init) { XCTAssertEqual(book[key], wanted[key], key, line: line) }
      XCTAssertEqual(book["cover"].string?.suffix(36), wanted["cover"].string?.suffix(36), line: line)
    }
    XCTAssertEqual(try shelfie.json("show", "walden")["genres"].strings, ["Nature Writing"], line: line)
  }
}
