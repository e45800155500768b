import TestSupport
import XCTest

/// Every later version must open what version 3 wrote. The fixture is version 2's catalog, with a change of each newer
/// kind: books that left or were kept, a mended title, private marks, a preferred source, highlights and reading time.
final class Format3Tests: XCTestCase {
  private let fixture = Shelfie.project + "/Tests/Fixtures/version-3"

  func testACatalogOpensWhole() throws {
    let shelfie = try Shelfie()
    try shelfie.shell("gunzip < '\(fixture)/catalog.db.gz' > catalog.db")
    try shelfie.shell("cp -r '\(fixture)'/sync/*/covers shelfie-covers")
    try assertHasTheFixturesBooks(shelfie)
    try shelfie.run("rebuild")
    try assertHasTheFixturesBooks(shelfie)
  }

  func testABackupOpensWhole() throws {
    let shelfie = try Shelfie()
    try shelfie.shell("gunzip < '\(fixture)/backup.db.gz' > catalog.db && shelfie check")
    try assertHasTheFixturesBooks(shelfie)
  }

  func testASyncFolderOpensWhole() throws {
    let shelfie = try Shelfie()
    try shelfie.shell("cp -r '\(fixture)/sync' sync && shelfie sync sync && shelfie check")
    try assertHasTheFixturesBooks(shelfie)
  }

  private func assertHasTheFixturesBooks(_ shelfie: Shelfie, line: UInt = #line) throws {
    let addedKeys = [
      "list_positions", "extras", "review_with_spoilers", "abandoned_readings", "other_reviews", "other_notes",
      "private", "private_tags", "highlights", "minutes_read", "length_minutes", "reading_days",
    ]
    try shelfie.assertHasBooks(ofFixture: fixture, alsoComparing: addedKeys, line: line)
    XCTAssertEqual(try shelfie.json("show", "walden")["genres"].strings, ["Nature"], line: line)

    let gone = try shelfie.json("list", "--deleted")["deleted"].array
    let left = gone.filter { $0["left_source"].bool == true }
    XCTAssertEqual(left.map { $0["title"].string }, ["Ivanhoe"], line: line)

    let sources = try shelfie.json("source", "list")["sources"].array
    let preferred = sources.filter { $0["preferred"].bool == true }
    XCTAssertEqual(preferred.map { $0["name"].string }, ["diary"], line: line)

    // The file needs the `--map` that its source remembers, and has a title that was mended.
    let again = try shelfie.json("import", fixture + "/log.csv", "--dry-run")
    XCTAssertEqual(again["unchanged"].int, 5, line: line)
  }
}
