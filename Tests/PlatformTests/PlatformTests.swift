import Foundation
import Platform
import TestSupport
import XCTest

final class PlatformTests: XCTestCase {
  private struct Fault: Error {}

  func testAnUnchangedFileIsLeftUntouched() throws {
    let folder = try ScratchFolder()
    XCTAssertTrue(try AtomicFile.write([1, 2, 3], to: folder.path("a")))
    let inode = Files.status(folder.path("a"))?.st_ino
    XCTAssertFalse(try AtomicFile.write([1, 2, 3], to: folder.path("a")))
    XCTAssertEqual(Files.status(folder.path("a"))?.st_ino, inode)
    XCTAssertTrue(try AtomicFile.write([1, 2, 4], to: folder.path("a")))
    XCTAssertEqual(try Files.names(in: folder.root), ["a"])
  }

  func testAnUncommittedFileLeavesNothing() throws {
    let folder = try ScratchFolder()
    try AtomicFile(path: folder.path("a")).write([1])
    XCTAssertEqual(try Files.names(in: folder.root), [])
  }

  func testDigest() {
    XCTAssertEqual(SHA256.hex(of: "abc"), "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad")
  }

  func testInParallelFinishesBothAndPassesErrorsOn() throws {
    var done = 0
    XCTAssertEqual(inParallel({ 7 }, meanwhile: { done += 1 }), 7)
    XCTAssertThrowsError(try inParallel({ throw Fault() }, meanwhile: { done += 1 })) { XCTAssert($0 is Fault) }
    XCTAssertThrowsError(try inParallelUnchecked({ done += 1 }, meanwhile: { throw Fault() })) {
      XCTAssert($0 is Fault)
    }
    XCTAssertEqual(done, 3)
  }

  func testAStreamKeepsOrderAndPassesErrorsOn() throws {
    var taken: [Int] = []
    try streamUnchecked(from: { send in try (0..<100).forEach(send) }, to: { taken.append($0) })
    XCTAssertEqual(taken, Array(0..<100))
    XCTAssertThrowsError(try streamUnchecked(from: { send in try (0...).forEach(send) }, to: { _ in throw Fault() })) {
      XCTAssert($0 is Fault)
    }
    XCTAssertThrowsError(try streamUnchecked(from: { _ in throw Fault() }, to: { (_: Int) in })) {
      XCTAssert($0 is Fault)
    }
  }

  /// On a thread of Dispatch's pool, work that waits for other work stalls a machine with one CPU.
  func testWorkThatIsWaitedForDoesNotQueueForThePool() throws {
    @Sendable func isInPool() -> Bool { Thread.callStackSymbols.contains { $0.contains("libdispatch") } }
    let pooled = expectation(description: "work in the pool is recognized")
    DispatchQueue.global().async {
      if isInPool() {
        pooled.fulfill()
      }
    }
    wait(for: [pooled], timeout: 120)
    var seen = [inParallel(isInPool, meanwhile: {})]
    try streamUnchecked(from: { send in try send(isInPool()) }, to: { seen.append($0) })
    try [0].forEachOnThreads(1) { _ in
      isInPool()
    } consume: { results in
      seen += results.map { _, wasInPool in wasInPool }
    }
    XCTAssertEqual(seen, [false, false, false])
  }

  func testWorkersFinishEveryElementAndStopAtAnError() throws {
    var squares: [Int] = []
    try Array(0..<100).forEachOnThreads(4) { number in
      number * number
    } consume: { results in
      squares += results.map { _, square in square }
    }
    XCTAssertEqual(squares.sorted(), (0..<100).map { $0 * $0 })
    XCTAssertThrowsError(try Array(0..<100).forEachOnThreads(4, work: { $0 }, consume: { _ in throw Fault() })) {
      XCTAssert($0 is Fault)
    }
  }
}
