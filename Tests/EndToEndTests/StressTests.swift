import TestSupport
import XCTest

/// Commands that are killed midway, and jobs that run at the same time.
final class StressTests: XCTestCase {
  /// The slice of `make stress` that is quick and needs no mounts.
  func testKillsAndConcurrentJobsLeaveTheCatalogSound() throws {
    let outcome = try Shelfie().shell(
      "python3 -B '\(Shelfie.project)/Tests/Stress/stress.py' '\(Shelfie.binary)' --quick")
    XCTAssertEqual(outcome.lines, ["16 kills across 8 commands", "1 x eight jobs at once"])
  }
}
