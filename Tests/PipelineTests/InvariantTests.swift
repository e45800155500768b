import Books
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
      XCTAssertEqual(
        try CheckStage(device.library).run(temporaryFolder: device.folder.root).map(\.problem), [], "seed \(seed)")
    }
  }

  func testTheSameFactsInAnyOrderGiveTheSameBooks() throws {
    for seed in seeds {
      let (first, second) = (try Device(), try Device())
      var work = RandomWork(seed: seed + 1000)
      for _ in 1...40 { try work.step(on: first) }
      let files = try FactSender.files(of: first.library.history(), in: first.library.catalog, device: "first").sorted {
        $0.key < $1.key
      }
      let catalog = second.library.catalog
      for (_, bytes) in work.shuffled(files) {
        try catalog.write(.bulk) {
          let receiver = FactReceiver(catalog)
          try receiver.receive(SyncFile(bytes), folder: "first")
          let impact = try receiver.finish()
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
          try DedupeStage(device.library).run()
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
        let undo = try History(device.library).undo(entries + 1)
        XCTAssertEqual(try device.portableBooks(), before, "seed \(seed), step \(step): \(undo.undone.summary)")
        try History(device.library).undo(undo.number)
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

  func testASourcesFilesGiveTheSameBooksInAnyOrder() throws {
    for seed in seeds {
      var exports = RandomExports(seed: seed + 6000, count: 6)
      let results = try [exports.files, exports.files.reversed(), exports.shuffled(exports.files)].map { order in
        let device = try Device()
        for file in order {
          let prunes = seed % 2 == 0 && file == exports.files.last
          try device.load(file) { $0.missingBooks = prunes ? .prune : .keep }
        }
        XCTAssertEqual(try device.tablesUnlikeRebuild(), [], "seed \(seed)")
        return try device.portableBooks()
      }
      XCTAssertEqual(results[1], results[0], "seed \(seed)")
      XCTAssertEqual(results[2], results[0], "seed \(seed)")
    }
  }

  func testAnySplitOfAHistoryAcrossDevicesGivesWhatOneDeviceWould() throws {
    for seed in seeds {
      let (shared, alone, devices) = (try ScratchFolder(), try Device(), try (1...3).map { _ in try Device() })
      var exports = RandomExports(seed: seed + 7000, count: 8)
      for step in 1...30 {
        let (device, title) = (exports.pick(devices), exports.pick(RandomExports.titles))
        switch exports.pick(Array(0..<6)) {
        case 0, 1: _ = try SyncStage(device.library).run(with: shared.root)
        case 2:
          guard try [alone, device].allSatisfy({ try $0.titles().contains(title) }) else { continue }
          let change: Change = exports.pick([
            .set(to: .rating(Rating(stars: 1))), .set(to: .review("Mine.")), .untag(name: "club"),
          ])
          for catalog in [alone, device] { try catalog.change(title, change) }
        default:
          // A row of its own makes each file news, also to a device that has seen all its other values.
          let file = exports.pick(exports.files) + "s\(step),Pamphlet \(step),Ann Onymous\n"
          let missing: ImportJob.MissingBooks = exports.pick([.prune, .keep, .keep, .keep])
          for catalog in [alone, device] { try catalog.load(file) { $0.missingBooks = missing } }
        }
      }
      for device in devices + devices { _ = try SyncStage(device.library).run(with: shared.root) }
      for device in devices {
        let (found, expected) = try (Set(device.portableBooks()), Set(alone.portableBooks()))
        XCTAssertEqual(found.subtracting(expected), expected.subtracting(found), "seed \(seed)")
        XCTAssertEqual(try device.tablesUnlikeRebuild(), [], "seed \(seed)")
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
          _ = try SyncStage(device.library).run(with: shared.root)
        } else {
          try work.step(on: device)
        }
      }
      for device in work.shuffled(devices) + work.shuffled(devices) {
        _ = try SyncStage(device.library).run(with: shared.root)
      }
      for device in devices {
        let report = try SyncStage(device.library).run(with: shared.root)
        XCTAssertEqual(report.received + report.sent, 0, "seed \(seed)")
        XCTAssertEqual(try device.portableBooks(), try devices[0].portableBooks(), "seed \(seed)")
        XCTAssertEqual(try device.tablesUnlikeRebuild(), [], "seed \(seed)")
      }
    }
  }
}
