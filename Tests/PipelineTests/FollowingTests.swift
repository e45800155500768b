import Books
import TestSupport
import XCTest

@testable import Pipeline

/// After years of a reader's changes, the catalog equals their list.
final class FollowingTests: XCTestCase {
  private struct Keeping {
    let name: String
    let text: (SimulatedReader) -> String
    let habits: [SimulatedReader.Habit]
  }

  /// SHELFIE_TEST_SEEDS=500 makes a longer hunt.
  private let seeds = 1...(ProcessInfo.processInfo.environment["SHELFIE_TEST_SEEDS"].flatMap(UInt64.init) ?? 3)
  private let keepings = [
    Keeping(
      name: "export", text: \.goodreadsExport,
      habits: [.remove, .switchEdition, .switchToOtherTitle, .dateBack, .dateForward, .unread]),
    Keeping(name: "sheet", text: \.sheet, habits: [.remove, .mendTitle, .dateBack, .dateForward, .unread, .sort]),
  ]

  func testOneDeviceEqualsTheListAfterEveryNight() throws {
    for (seed, keeping) in cases {
      let device = try Device()
      var reader = SimulatedReader(seed: seed)
      var ids: [Int: Int] = [:]
      for night in 1...30 {
        try device.importFile("\(keeping.name).csv", keeping.text(reader))
        let books = try device.library.books()
        guard books.map(\.outline).sorted() == reader.outline else {
          let wrong = Set(books.map(\.outline)).symmetricDifference(reader.outline)
          return XCTFail("\(keeping.name), seed \(seed), night \(night): \(wrong.sorted())")
        }
        // Each of the reader's books keeps one id, and no other book ever gets it.
        for shelved in reader.books {
          let id = try XCTUnwrap(books.first { $0.title == shelved.title }?.id)
          XCTAssertEqual(ids.updateValue(shelved.added, forKey: id) ?? shelved.added, shelved.added, "seed \(seed)")
        }
        reader.live(habits: keeping.habits)
      }
      XCTAssertEqual(try device.tablesUnlikeRebuild(), [], "\(keeping.name), seed \(seed)")
    }
  }

  func testAnOldExportChangesNothingOnAnyDevice() throws {
    for (seed, keeping) in cases {
      let (device, stranger, shared) = (try Device(), try Device(), try ScratchFolder())
      var reader = SimulatedReader(seed: seed + 100)
      var files: [String] = []
      for _ in 1...20 {
        reader.live(habits: keeping.habits)
        files.append(keeping.text(reader))
        if files.count > 4 { try device.importFile("\(keeping.name).csv", keeping.text(reader)) }
      }
      let expected = try device.library.books().map(\.outline).sorted()
      try device.importFile("found again.csv", files[6])
      try stranger.importFile("\(keeping.name).csv", files[4], daysAgo: 1)
      for one in [device, stranger, device] { _ = try SyncStage(one.library).run(with: shared.root) }
      for one in [device, stranger] {
        XCTAssertEqual(try one.library.books().map(\.outline).sorted(), expected, "\(keeping.name), seed \(seed)")
      }
    }
  }

  func testTwoDevicesThatTakeTurnsEndAsTheListDoes() throws {
    for (seed, keeping) in cases {
      let (devices, shared) = (try [Device(), Device()], try ScratchFolder())
      func syncAll() throws {
        for device in devices + devices { _ = try SyncStage(device.library).run(with: shared.root) }
      }
      var reader = SimulatedReader(seed: seed + 200)
      for device in devices { try device.importFile("\(keeping.name).csv", keeping.text(reader)) }
      for night in 1...25 {
        reader.live(habits: keeping.habits)
        if night == 25 || reader.pick([true, false]) { try syncAll() }
        try reader.pick(devices).importFile("\(keeping.name).csv", keeping.text(reader))
      }
      try syncAll()
      for device in devices {
        let found = try device.library.books().map(\.outline).sorted()
        XCTAssertEqual(Set(found).symmetricDifference(reader.outline), [], "\(keeping.name), seed \(seed)")
        XCTAssertEqual(found.count, reader.books.count, "\(keeping.name), seed \(seed)")
        XCTAssertEqual(try device.tablesUnlikeRebuild(), [], "\(keeping.name), seed \(seed)")
      }
    }
  }

  private var cases: [(UInt64, Keeping)] { seeds.flatMap { seed in keepings.map { (seed, $0) } } }
}
