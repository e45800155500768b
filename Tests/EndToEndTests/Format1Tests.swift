import TestSupport
import XCTest

/// Every later version must open what version 1 wrote. The fixture is never made again.
final class Format1Tests: XCTestCase {
  private let fixture = Shelfie.project + "/Tests/Fixtures/version-1"

  func testAVersion1CatalogOpensWhole() throws {
    let shelfie = try Shelfie()
    try shelfie.shell(
      "gunzip < '\(fixture)/catalog.db.gz' > catalog.db; cp -r '\(fixture)'/sync/*/covers shelfie-covers")
    try assertHasTheFixturesBooks(shelfie)
    try shelfie.run("rebuild")
    try assertHasTheFixturesBooks(shelfie)
    XCTAssertEqual(try shelfie.json("import", fixture + "/shelf.csv")["unchanged"].int, 6, "its keys still match")
  }

  func testAVersion1SyncFolderOpensWhole() throws {
    let shelfie = try Shelfie()
    try shelfie.shell("cp -r '\(fixture)/sync' sync; shelfie sync sync")
    try assertHasTheFixturesBooks(shelfie)
    try shelfie.run("check")
  }

  /// Each device gave id 1 to a different book and reviewed it. The catalog is the first device's, after both synced.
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

  /// Version 1 misread each row of these files in some way, and the reader then edited most of the books.
  func testFilesThatVersion1MisreadReachTheSameRecordsAndKeepTheirEdits() throws {
    let shelfie = try Shelfie()
    try shelfie.shell("cp '\(fixture)-misread'/* .; gunzip catalog.db.gz")
    func book(_ id: Int) throws -> JSONDocument { try shelfie.json("show", "\(id)") }
    XCTAssertEqual(try book(1)["readings"].each("finished").strings, ["2023-04-09"])
    XCTAssertEqual(try book(2)["readings"].each("finished").strings, ["2022-05-06"])
    XCTAssertEqual(try book(1)["extras"], try JSONDocument(#"{"Lent to":"Bo"}"#))
    XCTAssertEqual(try book(7)["review_with_spoilers"].string, "<spoiler-alert>The gardener did it.")

    XCTAssertEqual(try shelfie.json("import", "log.csv", "keyed.json", "goodreads.csv")["added"].int, 0)
    XCTAssertEqual(try book(1)["readings"].each("finished").strings, ["2023-04-09"])
    XCTAssertEqual(try book(2)["readings"].each("finished").strings, ["2022-05-06"])
    XCTAssertEqual(try book(1)["authors"].strings, ["Sappho", "Ann Carver"])
    XCTAssertEqual(try book(1)["tags"].strings, ["verse"])
    XCTAssertEqual(try book(3)["title"].string, "The <b> Element")
    XCTAssertEqual(try book(3)["review"].string, "My own words.")
    XCTAssertEqual(try book(8)["review"].string, "Mine too.")
    XCTAssertEqual(try book(4)["status"], .text("to-read"))
    XCTAssertEqual(try book(4)["extras"], try JSONDocument("{}"))
    XCTAssertEqual(try book(6)["rating"], .number(5))
    XCTAssertEqual(try book(6)["editions"][0]["isbn13"], .text("9780141439587"))
    try shelfie.run("check")
  }

  private func assertHasTheFixturesBooks(_ shelfie: Shelfie, line: UInt = #line) throws {
    try shelfie.assertHasBooks(ofFixture: fixture, line: line)
    XCTAssertEqual(try shelfie.json("show", "walden")["genres"].strings, ["Nature Writing"], line: line)
  }
}
