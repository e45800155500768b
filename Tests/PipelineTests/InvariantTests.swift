import Books
import Catalog
import TestSupport
import XCTest

@testable import Pipeline

/// The promises that everything else rests on, under seeded random work.
final class InvariantTests: XCTestCase {
  private let seeds = testSeeds(usually: 5)

  func testTheCatalogEqualsItsRebuildAfterEveryStep() throws {
    for seed in seeds {
      let device = try Device()
      var work = RandomWork(seed: seed)
      for step in 1...50 {
        try work.step(on: device)
        let tables = try device.tablesUnlikeRebuild()
        guard tables.isEmpty else {
          XCTFail("seed \(seed), step \(step): \(tables) differ")
          return
        }
      }
      XCTAssertEqual(
        try CheckStage(device.library).run(temporaryFolder: device.folder.root).map(\.problem), [], "seed \(seed)")
    }
  }

  func testTheSameFactsInAnyOrderGiveTheSameBooks() throws {
    for seed in seeds {
      let first = try Device()
      let second = try Device()
      var work = RandomWork(seed: seed + 1000)
      for _ in 1...40 {
        try work.step(on: first)
      }
      let filesByEntry = try FactSender.files(of: first.library.history(), in: first.library.catalog, device: "first")
      let files = filesByEntry.sorted { $0.key < $1.key }
      XCTAssertFalse(files.isEmpty, "seed \(seed)")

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
    var stepsUndone = 0
    for seed in seeds {
      let device = try Device()
      var work = RandomWork(seed: seed + 3000)
      for step in 1...25 {
        let before = try device.portableBooks()
        let entries = try device.library.history().count
        try work.step(on: device)
        // A step may change nothing, or add a second entry, and then one undo does not take it back.
        guard try device.library.history().count == entries + 1 else { continue }
        stepsUndone += 1

        let after = try device.portableBooks()
        let undo = try History(device.library).undo(entries + 1)
        XCTAssertEqual(try device.portableBooks(), before, "seed \(seed), step \(step): \(undo.undone.summary)")
        try History(device.library).undo(undo.number)
        XCTAssertEqual(try device.portableBooks(), after, "seed \(seed), step \(step)")
      }
    }
    XCTAssertGreaterThanOrEqual(stepsUndone, 10 * seeds.count, "too many steps were skipped")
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
    var editsMade = 0
    for seed in seeds {
      let shared = try ScratchFolder()
      let alone = try Device()
      let devices = try [Device(), Device(), Device()]
      var exports = RandomExports(seed: seed + 7000, count: 8)
      for step in 1...30 {
        let device = exports.pick(devices)
        let title = exports.pick(RandomExports.titles)
        switch exports.pick(Array(0..<6)) {
        case 0, 1:
          try device.sync(with: shared)
        case 2:
          guard try alone.titles().contains(title), try device.titles().contains(title) else { continue }
          editsMade += 1
          let change: Change = exports.pick([
            .set(to: .rating(Rating(stars: 1))), .set(to: .review("Mine.")), .untag(name: "club"),
          ])
          for catalog in [alone, device] {
            try catalog.change(title, change)
          }
        default:
          // A row of its own makes each file a change, also on a device that has seen all its other values.
          let file = exports.pick(exports.files) + "s\(step),Pamphlet \(step),Ann Onymous\n"
          let missing: ImportJob.MissingBooks = exports.pick([.prune, .keep, .keep, .keep])
          for catalog in [alone, device] {
            try catalog.load(file) { $0.missingBooks = missing }
          }
        }
      }
      for device in devices + devices {
        try device.sync(with: shared)
      }
      for device in devices {
        let found = Set(try device.portableBooks())
        let expected = Set(try alone.portableBooks())
        XCTAssertFalse(expected.isEmpty, "seed \(seed)")
        XCTAssertEqual(found.subtracting(expected), expected.subtracting(found), "seed \(seed)")
        XCTAssertEqual(try device.tablesUnlikeRebuild(), [], "seed \(seed)")
      }
    }
    XCTAssertGreaterThanOrEqual(editsMade, seeds.count, "too many edits were skipped")
  }

  func testThreeDevicesConverge() throws {
    for seed in seeds {
      let shared = try ScratchFolder()
      let devices = try [Device(), Device(), Device()]
      var work = RandomWork(seed: seed + 5000)
      for _ in 1...60 {
        let device = work.pick(devices)
        if work.pick([true, false, false]) {
          try device.sync(with: shared)
        } else {
          try work.step(on: device)
        }
      }
      for device in work.shuffled(devices) + work.shuffled(devices) {
        try device.sync(with: shared)
      }
      for device in devices {
        let report = try device.sync(with: shared)
        XCTAssertEqual(report.received + report.sent, 0, "seed \(seed)")
        XCTAssertEqual(try device.portableBooks(), try devices[0].portableBooks(), "seed \(seed)")
        XCTAssertEqual(try device.tablesUnlikeRebuild(), [], "seed \(seed)")
      }
    }
  }
}
