import Catalog
import TestSupport
import XCTest

@testable import Pipeline

/// The promises that everything else rests on, under seeded random work.
final class InvariantTests: XCTestCase {
  /// SHELFIE_TEST_SEEDS=500 makes a longer hunt.
  private let seeds = 1...(ProcessInfo.processInfo.environment["SHELFIE_TEST_SEEDS"].flatMap(UInt64.init) ?? 5)

  func testTheCatalogEqualsItsRebuildAfterEveryStep() throws {
    for seed in seeds {
      let device = try Device()
      var work = RandomWork(seed: seed)
      for step in 1...50 {
        try work.step(on: device)
        let tables = try device.tablesUnlikeRebuild()
        guard tables.isEmpty else { return XCTFail("seed \(seed), step \(step): \(tables) differ") }
      }
      XCTAssertEqual(try device.library.check(temporaryFolder: device.folder.root).map(\.problem), [], "seed \(seed)")
    }
  }

  func testTheSameFactsInAnyOrderGiveTheSameBooks() throws {
    for seed in seeds {
      let (first, second) = (try Device(), try Device())
      var work = RandomWork(seed: seed + 1000)
      for _ in 1...40 { try work.step(on: first) }
      let files = try first.library.catalog.syncFiles(of: first.library.history()).sorted { $0.key < $1.key }
      let catalog = second.library.catalog
      for (_, bytes) in work.shuffled(files) {
        try catalog.write(.bulk) {
          let number = try XCTUnwrap(catalog.receive(SyncFile(bytes), from: "first"))
          // The deriver reads the rules in force, so undos have to take effect first.
          let impact = try catalog.impact(ofEntries: [number] + catalog.settleUndos())
          try Deriver(catalog).refresh(impact)
        }
      }
      XCTAssertEqual(try second.portableBooks(), try first.portableBooks(), "seed \(seed)")
      XCTAssertEqual(try second.tablesUnlikeRebuild(), [], "seed \(seed)")
    }
  }

  func testTheOrderOfImportsDoesNotMatter() throws {
    for seed in seeds {
      var work = RandomWork(seed: seed + 2000)
      let sheets = ["a", "b", "calibre-csv", "goodreads-csv"].map { ($0, work.sheet()) }
      let results = try [sheets, sheets.reversed(), work.shuffled(sheets)].map { order in
        let device = try Device()
        for (source, text) in order {
          try device.load(text, as: source)
          try device.library.dedupe()
        }
        return try device.portableBooks()
      }
      XCTAssertEqual(results[1], results[0], "seed \(seed)")
      XCTAssertEqual(results[2], results[0], "seed \(seed)")
    }
  }

  func testUndoingAStepRestoresTheBooksAndRedoingRepeatsIt() throws {
    for seed in seeds {
      let device = try Device()
      var work = RandomWork(seed: seed + 3000)
      for step in 1...25 {
        let (before, entries) = (try device.portableBooks(), try device.library.history().count)
        try work.step(on: device)
        guard try device.library.history().count == entries + 1 else { continue }
        let after = try device.portableBooks()
        let undo = try device.library.undo(entries + 1)
        XCTAssertEqual(try device.portableBooks(), before, "seed \(seed), step \(step): \(undo.undone.summary)")
        try device.library.undo(undo.number)
        XCTAssertEqual(try device.portableBooks(), after, "seed \(seed), step \(step)")
      }
    }
  }

  func testTheSameFileAgainChangesNothing() throws {
    for seed in seeds {
      let device = try Device()
      var work = RandomWork(seed: seed + 4000)
      for step in 1...12 {
        let sheet = work.sheet()
        let first = try device.load(sheet)
        XCTAssertEqual(first.counts.read, sheet.split(separator: "\n").count - 1, "seed \(seed), step \(step)")
        let again = try device.load(sheet)
        XCTAssertEqual(again.counts.unchanged, first.counts.read, "seed \(seed), step \(step)")
        XCTAssertNil(again.entry, "seed \(seed), step \(step)")
      }
    }
  }

  func testThreeDevicesConverge() throws {
    for seed in seeds {
      let (shared, devices) = (try ScratchFolder(), try (1...3).map { _ in try Device() })
      var work = RandomWork(seed: seed + 5000)
      for _ in 1...60 {
        let device = work.pick(devices)
        if work.pick([true, false, false]) {
          _ = try device.library.sync(with: shared.root)
        } else {
          try work.step(on: device)
        }
      }
      for device in work.shuffled(devices) + work.shuffled(devices) { _ = try device.library.sync(with: shared.root) }
      for device in devices {
        let report = try device.library.sync(with: shared.root)
        XCTAssertEqual(report.received + report.sent, 0, "seed \(seed)")
        XCTAssertEqual(try device.portableBooks(), try devices[0].portableBooks(), "seed \(seed)")
        XCTAssertEqual(try device.tablesUnlikeRebuild(), [], "seed \(seed)")
      }
    }
  }
}
