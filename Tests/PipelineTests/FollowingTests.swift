import Books
import TestSupport
import XCTest

@testable import Pipeline

/// After years of a reader's changes, the catalog equals their list.
final class FollowingTests: XCTestCase {
  /// A way to keep a list, with the changes that a reader can make to it.
  private struct ListKind {
    let name: String
    let text: (SimulatedReader) -> String
    let habits: [SimulatedReader.Habit]
  }

  private let seeds = testSeeds(usually: 3)
  private let kinds = [
    ListKind(
      name: "export", text: \.goodreadsExport,
      habits: [.remove, .switchEdition, .switchToOtherTitle, .dateBack, .dateForward, .unread]),
    ListKind(name: "sheet", text: \.sheet, habits: [.remove, .correctTitle, .dateBack, .dateForward, .unread, .sort]),
  ]

  func testOneDeviceEqualsTheListAfterEveryNight() throws {
    for (seed, kind) in cases {
      let device = try Device()
      var reader = SimulatedReader(seed: seed)
      var dayAddedByID: [Int: Int] = [:]
      for night in 1...30 {
        try device.importFile("\(kind.name).csv", kind.text(reader))
        let books = try device.library.books()
        guard books.map(\.outline).sorted() == reader.outline else {
          let wrong = Set(books.map(\.outline)).symmetricDifference(reader.outline)
          XCTFail("\(kind.name), seed \(seed), night \(night): \(wrong.sorted())")
          return
        }
        // Each of the reader's books keeps one id, and no other book ever gets it.
        for shelved in reader.books {
          let id = try XCTUnwrap(books.first { $0.title == shelved.title }?.id)
          let earlierDay = dayAddedByID.updateValue(shelved.added, forKey: id) ?? shelved.added
          XCTAssertEqual(earlierDay, shelved.added, "seed \(seed)")
        }
        reader.live(habits: kind.habits)
      }
      XCTAssertEqual(try device.tablesUnlikeRebuild(), [], "\(kind.name), seed \(seed)")
    }
  }

  func testAnOldExportChangesNothingOnAnyDevice() throws {
    for (seed, kind) in cases {
      let device = try Device()
      let stranger = try Device()
      let shared = try ScratchFolder()
      var reader = SimulatedReader(seed: seed + 100)
      var files: [String] = []
      for _ in 1...20 {
        reader.live(habits: kind.habits)
        files.append(kind.text(reader))
        if files.count > 4 {
          try device.importFile("\(kind.name).csv", kind.text(reader))
        }
      }
      let expected = try device.library.books().map(\.outline).sorted()
      try device.importFile("found again.csv", files[6])
      try stranger.importFile("\(kind.name).csv", files[4], daysAgo: 1)
      for one in [device, stranger, device] {
        try one.sync(with: shared)
      }
      for one in [device, stranger] {
        XCTAssertEqual(try one.library.books().map(\.outline).sorted(), expected, "\(kind.name), seed \(seed)")
      }
    }
  }

  func testTwoDevicesThatTakeTurnsEndAsTheListDoes() throws {
    for (seed, kind) in cases {
      let devices = try [Device(), Device()]
      let shared = try ScratchFolder()
      func syncAll() throws {
        for device in devices + devices {
          try device.sync(with: shared)
        }
      }
      var reader = SimulatedReader(seed: seed + 200)
      for device in devices {
        try device.importFile("\(kind.name).csv", kind.text(reader))
      }
      for night in 1...25 {
        reader.live(habits: kind.habits)
        if night == 25 || reader.pick([true, false]) {
          try syncAll()
        }
        try reader.pick(devices).importFile("\(kind.name).csv", kind.text(reader))
      }
      try syncAll()
      for device in devices {
        let found = try device.library.books().map(\.outline).sorted()
        XCTAssertEqual(Set(found).symmetricDifference(reader.outline), [], "\(kind.name), seed \(seed)")
        XCTAssertEqual(found.count, reader.books.count, "\(kind.name), seed \(seed)")
        XCTAssertEqual(try device.tablesUnlikeRebuild(), [], "\(kind.name), seed \(seed)")
      }
    }
  }

  private var cases: [(seed: UInt64, kind: ListKind)] {
    seeds.flatMap { seed in
      kinds.map { kind in (seed, kind) }
    }
  }
}
