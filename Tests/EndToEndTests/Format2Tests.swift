import TestSupport
import XCTest

/// Every later version must open what version 2 wrote. The fixture has each kind of change, and is never made again.
final class Format2Tests: XCTestCase {
  private let fixture = Shelfie.project + "/Tests/Fixtures/version-2"

  func testACatalogOpensWhole() throws {
    let shelfie = try Shelfie()
    try shelfie.shell(
      "gunzip < '\(fixture)/catalog.db.gz' > catalog.db; cp -r '\(fixture)'/sync/*/covers shelfie-covers")
    try assertHasTheFixturesBooks(shelfie)
    try shelfie.run("rebuild")
    try assertHasTheFixturesBooks(shelfie)
    let again = try shelfie.json("import", fixture + "/shelf.csv", fixture + "/goodreads.csv")
    XCTAssertEqual(again["unchanged"].int, 11, "its keys still match")
  }

  func testABackupOpensWhole() throws {
    let shelfie = try Shelfie()
    try shelfie.shell("gunzip < '\(fixture)/backup.db.gz' > catalog.db; shelfie rebuild; shelfie check")
    try assertHasTheFixturesBooks(shelfie)
  }

  func testASyncFolderOpensWhole() throws {
    let shelfie = try Shelfie()
    try shelfie.shell("cp -r '\(fixture)/sync' sync; shelfie sync sync; shelfie check")
    try assertHasTheFixturesBooks(shelfie)
    try shelfie.run("restore", "misérables")
    XCTAssertEqual(try shelfie.json("show", "misérables")["tags"], .list([]), "its tag was deleted")
  }

  /// Version 2 read this inbox with `--map`, `--date-order` and `--encoding`, and kept none of them.
  func testAnInboxIsReadAgainOnlyWhereThatHidesPrivateText() throws {
    let shelfie = try Shelfie()
    try shelfie.shell("tar xzf '\(fixture)-inbox/folders.tar.gz'")
    // The catalog knows the files by their paths, which are other ones here.
    try shelfie.shell(
      """
      hash() { printf %s "$1" | sha256sum | cut -c 1-12; }
      sqlite3 catalog.db "UPDATE inbox_files SET path = replace(path, '/home/reader', '$(pwd -P)')"
      for file in in/*; do
        sqlite3 catalog.db "UPDATE files SET body = replace(body, '$(hash /home/reader/$file)', '$(hash "$(realpath $file)")')"
      done
      """)

    for _ in 1...2 {
      let outcome = try shelfie.run("run", "in", "--out", "shelf", "--quiet")
      XCTAssertEqual(outcome.errors, "")
      XCTAssertEqual(try shelfie.files(under: "shelf", containing: "zq").filter { $0.hasPrefix("books.") }, [])
    }
    XCTAssertEqual(try shelfie.json("list")["books"].each("title").strings, ["Dracula", "Emma", "Kim", "Łąka"])
    XCTAssertEqual(try shelfie.json("show", "emma")["notes"].string, "zqmapped")
    XCTAssertEqual(try shelfie.json("show", "kim")["notes"].string, "zqheaded")
  }

  private func assertHasTheFixturesBooks(_ shelfie: Shelfie, line: UInt = #line) throws {
    let addedKeys = [
      "list_positions", "extras", "review_with_spoilers", "abandoned_readings", "other_reviews", "other_notes",
    ]
    try shelfie.assertHasBooks(ofFixture: fixture, alsoComparing: addedKeys, line: line)
    XCTAssertEqual(try shelfie.json("show", "walden")["genres"].strings, ["Nature Writing"], line: line)
    XCTAssertEqual(try shelfie.json("show", "dracula")["genres"].strings, ["Gothic"], line: line)
  }
}
