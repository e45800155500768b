import Platform
import TestSupport
import XCTest

final class AtomicFileTests: XCTestCase {
  func testHoldsTheNewBytesWhereverTheyFirstDifferFromTheOld() throws {
    let folder = try ScratchFolder()
    var random = SeededGenerator(seed: 1)
    let old = (0..<150_000).map { UInt8(truncatingIfNeeded: $0 / 7) }
    for shared in [0, 1, 65_536, 100_000, old.count] {
      for new in [Array(old[..<shared]), old[..<shared] + [255, 254]] {
        let file = try AtomicFile(path: folder.write("a", bytes: old))
        let cut = Int.random(in: 0...new.count, using: &random)
        try file.write(Array(new[..<cut]))
        try file.write(Array(new[cut...]))
        XCTAssertEqual(try file.commit(), new != old)
        XCTAssertTrue(try Files.read(file.path, limit: .max) == new)
      }
    }
  }

  func testSameBytesNeedNoTemporaryFile() throws {
    let folder = try ScratchFolder()
    let file = try AtomicFile(path: folder.write("a", "same"))
    try file.write(Array("same".utf8))
    XCTAssertEqual(try Files.names(in: folder.root), ["a"])
    XCTAssertFalse(try file.commit())
  }
}
