import Books
import Catalog
import TestSupport
import XCTest

/// Journal entries on their way from one catalog to another.
final class SyncFileTests: XCTestCase {
  func testAnEntryIsReceivedOnlyOnce() throws {
    let folder = try ScratchFolder()
    let laptop = try Catalog.open(at: folder.path("laptop.db"))
    let desktop = try Catalog.open(at: folder.path("desktop.db"))
    try laptop.addRecord(id: "1", title: "Emma", author: "Jane Austen")
    let file = try firstFile(of: laptop, device: "laptop")

    XCTAssertEqual(try receive(file, in: desktop), 1)
    XCTAssertNil(try receive(file, in: desktop))

    XCTAssertEqual(try desktop.titlesByID(), ["1": "Emma"])
    XCTAssertEqual(try desktop.entries().map(\.device), ["laptop"])
  }

  func testTheBookThatHadAKeyFirstKeepsItOnBothDevices() throws {
    let folder = try ScratchFolder()
    let laptop = try Catalog.open(at: folder.path("laptop.db"))
    let desktop = try Catalog.open(at: folder.path("desktop.db"))
    try laptop.addRecord(id: "1", title: "Emma", author: "Jane Austen")
    try desktop.addRecord(id: "1", title: "Dune", author: "Frank Herbert")
    let fromLaptop = try firstFile(of: laptop, device: "laptop")
    let fromDesktop = try firstFile(of: desktop, device: "desktop")

    try receive(fromLaptop, in: desktop)
    try receive(fromDesktop, in: laptop)

    var dune = Record()
    dune.title = "Dune"
    let newKey = KeyRecipe.key(sharing: RecordKey(source: "books", id: "1"), for: dune)
    for device in [laptop, desktop] {
      XCTAssertEqual(try device.titlesByID(), ["1": "Emma", newKey.id: "Dune"])
    }
  }

  func testAFileThatIsCutShortAnywhereIsDamaged() throws {
    let folder = try ScratchFolder()
    let laptop = try Catalog.open(at: folder.path("laptop.db"))
    try laptop.addRecord(id: "1", title: "Emma", author: "Jane Austen")
    let file = try firstFile(of: laptop, device: "laptop")
    XCTAssertGreaterThan(file.count, 100)

    for length in 0..<file.count {
      XCTAssertThrowsError(try SyncFile(Array(file.prefix(length)))) { error in
        XCTAssertEqual("\(error)", SyncFileError.damaged.description)
      }
    }
  }

  func testAFileOfALaterFormatIsRefusedWithItsVersion() {
    XCTAssertThrowsError(try SyncFile(Array("shelfie-sync 99\n".utf8))) { error in
      XCTAssertEqual("\(error)", SyncFileError.tooNew(version: 99).description)
    }
  }

  /// The sync file of the catalog's first entry.
  private func firstFile(of catalog: Catalog, device: String) throws -> [UInt8] {
    let files = try FactSender.files(of: catalog.entries(), in: catalog, device: device)
    return try XCTUnwrap(files[1])
  }

  /// Returns the number of the new entry, or nil if the catalog had it already.
  @discardableResult
  private func receive(_ bytes: [UInt8], in catalog: Catalog) throws -> Int? {
    try catalog.write(.small) {
      let receiver = FactReceiver(catalog)
      let number = try receiver.receive(SyncFile(bytes), folder: "unused")
      _ = try receiver.finish()
      return number
    }
  }
}
