import Foundation
import TestSupport
import XCTest

/// The `sync` command, between devices that share a folder.
final class SyncTests: XCTestCase {
  /// Two devices that share a folder and the small library.
  private struct Pair {
    let one: Shelfie
    let other: Shelfie
    let shared: ScratchFolder

    init() throws {
      one = try Shelfie.withSmallLibrary()
      other = try Shelfie()
      shared = try ScratchFolder()
      try sync()
    }

    func sync() throws {
      for device in [one, other, one] {
        try device.run("sync", shared.root)
      }
    }

    /// The paths of the sync files in the shared folder, oldest first.
    func files() throws -> [String] {
      let paths = try FileManager.default.subpathsOfDirectory(atPath: shared.root).filter { $0.hasSuffix(".facts") }
      let nameLength = "0000000000000001-0000000000000001.facts".count
      return paths.sorted { $0.suffix(nameLength) < $1.suffix(nameLength) }
    }

    /// Edits Emma on the first device and returns the file that carries the edit.
    @discardableResult
    func publishEdit(_ arguments: String...) throws -> (name: String, bytes: [UInt8]) {
      try one.run(["edit", "emma"] + arguments)
      try one.run("sync", shared.root)
      let name = try XCTUnwrap(files().last)
      return (name, Array(try Data(contentsOf: URL(fileURLWithPath: shared.path(name)))))
    }
  }

  func testDifferentFieldsBothSurviveAndTheLaterOfOneFieldWins() throws {
    let pair = try Pair()
    try pair.one.makePicture("cover.png")
    try pair.one.run("edit", "emma", "--rating", "2", "--review", "First", "--cover", "cover.png")
    try pair.other.run("edit", "emma", "--review", "Second", "--tag", "lent")
    try pair.other.run("delete", "persuasion")
    try pair.other.run("import", "-", input: "title,author\nTHE TIME MACHINE,\"Wells, H.G.\"\n")
    try pair.sync()
    for device in [pair.one, pair.other] {
      let emma = try device.json("show", "emma")
      XCTAssertEqual(emma["rating"].int, 2)
      XCTAssertEqual(emma["review"].string, "Second")
      XCTAssert(emma["tags"].strings.contains("lent"))
      XCTAssert(FileManager.default.fileExists(atPath: emma["cover"].string ?? ""))
      XCTAssertEqual(try device.listedIDs().count, 5)
      XCTAssert(try device.run("history").output.contains("First"))
      try device.run("check")
    }
  }

  func testAnEditMadeAfterADeletionElsewhereKeepsTheBook() throws {
    let pair = try Pair()
    try pair.one.run("delete", "emma")
    try pair.other.run("edit", "emma", "--review", "Still mine")
    try pair.sync()
    XCTAssertEqual(try pair.one.json("show", "emma")["review"].string, "Still mine")
  }

  func testDifferentBooksWithOneIDOnTwoDevicesKeepTheirEdits() throws {
    for second in ["Ivanhoe,Walter Scott", "Dubliners,James Joyce"] {
      let pair = try Pair()
      let title = String(second.prefix { $0 != "," })
      try pair.one.run("import", "-", input: "id,title,author\n1,Ulysses,James Joyce\n")
      try pair.other.run("import", "-", input: "id,title,author\n1,\(second)\n")
      try pair.one.run("edit", "ulysses", "--review", "Long")
      let id = try pair.other.json("edit", title, "--review", "Short")["id"]
      try pair.one.run("sync", pair.shared.root)
      XCTAssert(try pair.other.run("sync", pair.shared.root).errors.contains("different books"))
      try pair.other.run("import", "-", input: "id,title,author,rating\n1,\(second),2\n")
      try pair.sync()
      try pair.sync()
      for device in [pair.one, pair.other] {
        let books = try ["ulysses", title].map { try device.json("show", $0) }
        XCTAssertEqual(books.map { $0["review"].string }, ["Long", "Short"])
        XCTAssertEqual(books.map { $0["rating"].int }, [nil, 2])
        try device.run("check")
      }
      XCTAssertEqual(try pair.other.json("show", title)["id"], id)
    }
  }

  func testABareUndoTakesBackThisDevicesLastStep() throws {
    let pair = try Pair()
    try pair.other.assertFails("undo", saying: "this device")
    try pair.one.run("edit", "emma", "--rating", "1")
    try pair.other.run("add", "--title", "Kim", "--author", "Rudyard Kipling")
    try pair.sync()
    XCTAssert(try pair.one.run("undo").output.contains("rating: 1"))
    XCTAssertEqual(try pair.one.listedIDs().count, 7)
    XCTAssert(try pair.one.run("undo", "3").output.contains("from the device"))
  }

  func testASyncMergesOnlyNewBooksAndSaysSo() throws {
    let pair = try Pair()
    try pair.one.run("import", "-", input: "id,title,author\n1,Kim,Rudyard Kipling\n2,Kim,Rudyard Kipling\n")
    try pair.one.run("dedupe")
    try pair.one.run("undo")
    try pair.sync()
    try pair.other.run("import", "-", "--source", "more", input: "title,author\nEmma,Jane Austen\n")
    XCTAssert(try pair.other.run("sync", pair.shared.root).output.contains("Merged 1 duplicate"))
    try pair.sync()
    for device in [pair.one, pair.other] {
      XCTAssertEqual(try device.listedIDs().count, 8)
    }
  }

  func testTheFolderHoldsTheCoversThatARestoreOrAnUndoNeeds() throws {
    let pair = try Pair()
    for (picture, book) in [("a.png", "emma"), ("b.png", "persuasion")] {
      try pair.one.makePicture(picture, of: book)
      try pair.one.run("edit", "emma", "--cover", picture)
    }
    try pair.one.run("delete", "emma")
    try pair.sync()
    for command in [["restore", "emma"], ["undo", "3"]] {
      try pair.other.run(command)
      XCTAssertNotNil(try pair.other.json("show", "emma")["cover"].string)
      try pair.other.run("check")
    }
  }

  func testAGapInADevicesHistoryIsReportedUntilItIsFilled() throws {
    let pair = try Pair()
    let lost = try pair.publishEdit("--rating", "1")
    try pair.publishEdit("--review", "Later")
    try FileManager.default.removeItem(atPath: pair.shared.path(lost.name))
    for _ in 1...2 {
      try pair.other.assertFails("sync", pair.shared.root, status: 3, saying: "gap")
    }
    try pair.sync()
    XCTAssertEqual(try pair.other.json("show", "emma")["rating"].int, 1)
  }

  func testAPruneFromElsewhereThatTakesMostOfASourceIsReported() throws {
    let pair = try Pair()
    let sheet = try pair.other.folder.write("shelf.csv", "id,title,author\na,Emma,Jane Austen\n")
    XCTAssert(try pair.other.run("import", sheet, "--prune", "--quiet").errors.contains("`shelfie undo 2`"))
    try pair.other.run("sync", pair.shared.root)
    XCTAssert(
      try pair.one.run("sync", pair.shared.root, "--quiet").errors.contains(
        "5 of the 6 books of shelf. `shelfie undo 2`"))
    try pair.one.run("undo", "2")
    XCTAssertEqual(try pair.one.listedIDs().count, 6)
  }

  func testADamagedCoverInTheFolderIsSentAgain() throws {
    let pair = try Pair()
    try pair.one.makePicture("cover.png")
    try pair.publishEdit("--cover", "cover.png")
    try pair.one.shell("printf xxxx | dd of=$(echo '\(pair.shared.root)'/*/covers/*.png) conv=notrunc")
    try pair.other.assertFails("sync", pair.shared.root, status: 3, saying: ".png")
    try pair.sync()
    try pair.other.run("check")
  }

  func testAMissingFolderIsMadeOnlyByADeviceWithBooks() throws {
    try Shelfie().assertFails("sync", "typo", saying: "typo")
    XCTAssert(try Shelfie.withSmallLibrary().run("sync", "shared").errors.contains("new folder"))
  }

  func testNothingNewWritesNothingAndASmallEditIsASmallFile() throws {
    let pair = try Pair()
    let listing = "find '\(pair.shared.root)' catalog.db -printf '%p %T@\\n' | sort"
    let before = try pair.one.shell(listing).output
    try pair.sync()
    XCTAssertEqual(try pair.one.shell(listing).output, before)
    XCTAssertLessThan(try pair.publishEdit("--rating", "1").bytes.count, 400)
  }

  func testAHalfArrivedFileIsSkippedAndTakenNextTime() throws {
    let pair = try Pair()
    let first = try pair.publishEdit("--rating", "1")
    try pair.publishEdit("--review", "Later")
    var flipped = first.bytes
    flipped[40] ^= 1
    for bytes in [[], Array(first.bytes.dropLast(9)), flipped] {
      try pair.shared.write(first.name, bytes: bytes)
      try pair.other.assertFails("sync", pair.shared.root, status: 3, saying: first.name)
      XCTAssertEqual(try pair.other.json("show", "emma")["review"].string, "Later")
    }
    XCTAssertEqual(
      try pair.one.json("sync", pair.shared.root)["sent"].int, 1, "the device that made the file writes it again")
    try pair.other.run("sync", pair.shared.root)
    XCTAssertEqual(try pair.other.json("show", "emma")["rating"].int, 1)
  }

  func testConflictedCopiesCountOnce() throws {
    let pair = try Pair()
    let file = try pair.publishEdit("--rating", "1")
    let stem = file.name.dropLast(".facts".count)
    try pair.shared.write(stem + " (conflicted copy).facts", bytes: file.bytes)
    try pair.shared.write(stem + ".sync-conflict-1.facts", bytes: [1, 2])
    XCTAssertEqual(try pair.other.json("sync", pair.shared.root)["received"].int, 1)
  }

  func testACopiedCatalogIsADeviceOfItsOwn() throws {
    let pair = try Pair()
    let copy = try Shelfie()
    try pair.one.run("edit", "emma", "--status", "reading")
    try FileManager.default.copyItem(atPath: pair.one.catalog, toPath: copy.catalog)
    try copy.run("edit", "emma", "--rating", "1")
    try pair.one.run("edit", "emma", "--review", "Mine")
    for device in [pair.one, copy, pair.one] {
      try device.run("sync", pair.shared.root)
    }
    XCTAssertEqual(try copy.run("list", "--json").output, try pair.one.run("list", "--json").output)
    XCTAssertEqual(try copy.historyLength(), 4)
  }

  func testAnEditMadeAfterOneFromTheFutureStillWins() throws {
    let pair = try Pair()
    try pair.one.run("edit", "emma", "--rating", "1")
    try pair.one.shell("sqlite3 catalog.db 'UPDATE journal SET clock = clock * 2, time = time * 2 WHERE id = 2'")
    try pair.one.run("sync", pair.shared.root)
    XCTAssert(try pair.other.run("sync", pair.shared.root).errors.contains("dated in the future"))
    try pair.other.run("edit", "emma", "--rating", "2")
    try pair.sync()
    XCTAssertEqual(try pair.one.json("show", "emma")["rating"].int, 2)
  }

  func testAFolderFromANewerVersionIsRefusedUntouched() throws {
    let pair = try Pair()
    try pair.publishEdit("--rating", "1")
    try pair.shared.write("newer/0000000000000001-0000000000000001.facts", "shelfie-sync 99\nanything")
    try pair.other.run("edit", "emma", "--review", "Unsent")
    let files = try pair.files()
    try pair.other.assertFails("sync", pair.shared.root, saying: "newer shelfie")
    XCTAssertEqual(try pair.files(), files)
    XCTAssertEqual(try pair.other.historyLength(), 2)
  }
}
