import Platform
import XCTest

@testable import SQLite

final class KeyRangesTests: XCTestCase {
  func testNearKeysShareARange() {
    XCTAssertEqual(KeyRanges([20, 5, 1, 2]).ranges, [1...5, 20...20])
    XCTAssertEqual(KeyRanges([1, 5, 10]).ranges, [1...5, 10...10])
    XCTAssertEqual(KeyRanges([]).ranges, [])
  }

  func testKeysAtBothEndsOfTheIntegersStayApart() {
    XCTAssertEqual(KeyRanges([.max, .min]).ranges, [Int.min...Int.min, Int.max...Int.max])
  }

  func testWalkingTheRangesFindsEachKeyOnceAndInOrder() {
    var random = SeededGenerator(seed: 1)
    var casesWithSkippedKeys = 0
    var casesWithSeveralRanges = 0

    for _ in 0..<500 {
      let spread = Int.random(in: 1...100, using: &random)
      let count = Int.random(in: 0...30, using: &random)
      let keys = (0..<count).map { _ in Int.random(in: -spread...spread, using: &random) }
      let keyRanges = KeyRanges(keys)

      let covered = Array(keyRanges.ranges.joined())
      let found = covered.filter(keyRanges.contains)
      XCTAssertEqual(found, Set(keys).sorted())
      // At most three unwanted keys lie between two wanted ones of a range.
      XCTAssertLessThanOrEqual(covered.count, 4 * found.count, "\(keys)")
      for (earlier, later) in zip(keyRanges.ranges, keyRanges.ranges.dropFirst()) {
        XCTAssertGreaterThan(later.lowerBound - earlier.upperBound, 4, "\(keys)")
      }

      if covered.count > found.count {
        casesWithSkippedKeys += 1
      }
      if keyRanges.ranges.count > 1 {
        casesWithSeveralRanges += 1
      }
    }
    XCTAssertGreaterThan(casesWithSkippedKeys, 100)
    XCTAssertGreaterThan(casesWithSeveralRanges, 100)
  }
}
