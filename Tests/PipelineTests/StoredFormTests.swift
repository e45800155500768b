import Books
import SQLite
import TestSupport
import XCTest

@testable import Catalog
@testable import Pipeline

/// What is on disk must stay readable by every later version.
final class StoredFormTests: XCTestCase {
  func testAFieldOfALaterVersionIsKeptAndPassedOn() throws {
    let shared = try ScratchFolder()
    let other = try ScratchFolder()
    let devices = try [Device(), Device(), Device()]
    try devices[0].load("title,author\nEmma,Jane Austen\n")
    try devices[0].change("Emma", .tag(name: "a"))
    // Field 60, with three bytes, and an edit of it.
    let later = #"{"set":{"to":{"mood":{"_0":"sunny"}}}}"#
    try devices[0].library.catalog.database.run("UPDATE record_versions SET body = CAST(body || x'7806010203' AS BLOB)")
    try devices[0].library.catalog.database.run("UPDATE changes SET body = ?", [later])
    for (device, folder) in [(0, shared), (1, shared), (1, other), (2, other)] {
      XCTAssertEqual(try devices[device].sync(with: folder).problems, [])
    }
    let database = devices[2].library.catalog.database
    XCTAssertEqual(try devices[2].titles(), ["Emma"])
    XCTAssert(try database.exists("SELECT 1 FROM record_versions WHERE hex(body) GLOB '*7806010203'"))
    XCTAssertEqual(try database.all("SELECT body FROM changes") { $0.text(0) }, [later])
    XCTAssertEqual(try devices[2].tablesUnlikeRebuild(), [])
  }

  func testAMigrationBacksUpFirstAndAFailedOneChangesNothing() throws {
    let device = try Device()
    try device.load("title,author\nEmma,Jane Austen\n")
    let path = device.library.path
    func open(adding step: String) throws -> Catalog {
      let migrations = Migrations(steps: Migrations.current.steps + [step])
      return try Catalog(
        path: path, creating: false, waitPolicy: WaitPolicy(job: "", seconds: 0), migrations: migrations)
    }
    XCTAssertThrowsError(try open(adding: "DELETE FROM book_authors; NOT SQL")) { error in
      XCTAssert("\(error)".contains("syntax error"), "\(error)")
    }
    XCTAssertEqual(try Library(path: path).books().map(\.authors), [["Jane Austen"]])

    let migrated = try open(adding: "UPDATE books SET title = upper(title)")
    XCTAssertEqual(try BookReader(migrated).books([1]).map(\.title), ["EMMA"])
    XCTAssertEqual(try Library(path: "\(path).v\(Migrations.current.steps.count).bak").books().map(\.title), ["Emma"])
    XCTAssertThrowsError(try Library(path: path)) { error in
      XCTAssert("\(error)".contains("newer shelfie"), "\(error)")
    }
  }
}
