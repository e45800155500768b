import Books
import Platform
import SQLite
import TestSupport
import XCTest

@testable import Catalog

/// What a catalog's file promises by itself: whole writes, one writer at a time, and no harm to other files.
final class StorageTests: XCTestCase {
  private struct Interruption: Error {}

  func testAFailedWriteChangesNothing() throws {
    let folder = try ScratchFolder()
    let catalog = try Catalog.open(at: folder.path("catalog.db"))
    try catalog.addRecord(id: "1", title: "Emma", author: "Jane Austen")

    XCTAssertThrowsError(try addRecordAndFail(in: catalog)) { XCTAssert($0 is Interruption, "\($0)") }

    let reopened = try Catalog.open(at: folder.path("catalog.db"), creating: false)
    for view in [catalog, reopened] {
      XCTAssertEqual(try view.titlesByID(), ["1": "Emma"])
      XCTAssertEqual(try view.entries().map(\.summary), ["Emma"])
    }
  }

  func testAFailedFirstWriteLeavesNoCatalog() throws {
    let folder = try ScratchFolder()
    let catalog = try Catalog.open(at: folder.path("catalog.db"))

    XCTAssertThrowsError(try addRecordAndFail(in: catalog)) { XCTAssert($0 is Interruption, "\($0)") }

    XCTAssertFalse(catalog.exists)
    XCTAssertEqual(try catalog.titlesByID(), [:])
    XCTAssertEqual(try Files.names(in: folder.root), ["catalog.db.lock"])
  }

  func testADryRunIsRolledBack() throws {
    let folder = try ScratchFolder()
    let catalog = try Catalog.open(at: folder.path("catalog.db"))
    try catalog.addRecord(id: "1", title: "Emma", author: "Jane Austen")
    try catalog.addRecord(id: "2", title: "Dune", author: "Frank Herbert", dryRun: true)
    XCTAssertEqual(try catalog.titlesByID(), ["1": "Emma"])
  }

  func testASecondWriterIsRefusedButCanRead() throws {
    let folder = try ScratchFolder()
    let first = try Catalog.open(at: folder.path("catalog.db"), job: "import")
    try first.addRecord(id: "1", title: "Emma", author: "Jane Austen")
    let second = try Catalog.open(at: folder.path("catalog.db"))

    try first.write(.small) {
      try first.addRecord(id: "2", title: "Dune", author: "Frank Herbert")
      XCTAssertEqual(try second.titlesByID(), ["1": "Emma"])
      XCTAssertThrowsError(try second.addRecord(id: "3", title: "Kim", author: "Rudyard Kipling")) { error in
        guard case CatalogError.busy(let path, let otherWriter, _) = error else {
          XCTFail("\(error)")
          return
        }
        XCTAssertEqual(path, first.path)
        XCTAssertEqual(otherWriter, "`shelfie import` (process \(getpid()))")
      }
    }

    try second.addRecord(id: "3", title: "Kim", author: "Rudyard Kipling")
    XCTAssertEqual(try first.titlesByID(), ["1": "Emma", "2": "Dune", "3": "Kim"])
  }

  func testAFileThatIsNoCatalogIsRefusedByNameAndLeftUntouched() throws {
    let folder = try ScratchFolder()
    let sheet = try folder.write("books.csv", String(repeating: "Emma,Jane Austen\n", count: 100))
    let otherDatabase = folder.path("other.db")
    try Database(path: otherDatabase, access: .create).execute("CREATE TABLE books (title TEXT)")

    for path in [sheet, otherDatabase] {
      let before = try Files.read(path, limit: 1 << 20)
      XCTAssertThrowsError(try Catalog.open(at: path)) { error in
        guard case CatalogError.notACatalog(let named) = error else {
          XCTFail("\(error)")
          return
        }
        XCTAssertEqual(named, path)
      }
      XCTAssertEqual(try Files.read(path, limit: 1 << 20), before)
    }
  }

  func testACatalogOfALaterFormatIsRefused() throws {
    let folder = try ScratchFolder()
    let catalog = try Catalog.open(at: folder.path("catalog.db"))
    try catalog.addRecord(id: "1", title: "Emma", author: "Jane Austen")
    try catalog.database.execute("PRAGMA user_version = 99")

    XCTAssertThrowsError(try Catalog.open(at: catalog.path)) { error in
      guard case CatalogError.tooNew(_, let found, let known) = error else {
        XCTFail("\(error)")
        return
      }
      XCTAssertEqual(found, 99)
      XCTAssertEqual(known, Migrations.current.steps.count)
    }
  }

  func testABackupMayBeReplacedOnlyUntilItIsWrittenTo() throws {
    let folder = try ScratchFolder()
    let catalog = try Catalog.open(at: folder.path("catalog.db"))
    try catalog.addRecord(id: "1", title: "Emma", author: "Jane Austen")
    let backup = folder.path("backup.db")
    _ = try catalog.backUp(to: backup) { _ in }

    XCTAssertFalse(Catalog.mayReplace(catalog.path))
    XCTAssertTrue(Catalog.mayReplace(backup))

    let restored = try Catalog.open(at: backup, creating: false)
    XCTAssertEqual(try restored.titlesByID(), ["1": "Emma"])
    try restored.addRecord(id: "2", title: "Dune", author: "Frank Herbert")
    XCTAssertFalse(Catalog.mayReplace(backup))
  }

  private func addRecordAndFail(in catalog: Catalog) throws {
    try catalog.write(.small) {
      try catalog.addRecord(id: "2", title: "Dune", author: "Frank Herbert")
      throw Interruption()
    }
  }
}
