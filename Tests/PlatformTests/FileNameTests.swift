import Platform
import XCTest

final class FileNameTests: XCTestCase {
  func testPlainNamesKeepTheirSpelling() {
    let names = ["book-club", "to lend", "日本文学", "été", "2026"]
    XCTAssertEqual(names.map(FileName.stem), ["book-club", "to_lend", "日本文学", "été", "2026"])
  }

  func testOtherNamesStayReadable() {
    let names = ["C++", "C#", "../x", "Science Fiction", "???", "nul", "Children's"]
    XCTAssertEqual(
      names.map { String(FileName.stem(for: $0).dropLast(8)) },
      ["c-plus-plus--", "c-sharp--", "x--", "science-fiction--", "untitled--", "nul--", "childrens--"])
  }

  func testAnyNamesGetSafeAndDistinctStems() {
    var random = SeededGenerator(seed: 1)
    let pieces = ["a", "A", "ss", "ß", "-", "_", " ", ".", "/", "\\", "\0", "\n", "+", "é", "語", "\u{202E}", "🙂"]
    var names = Set(["1", "2"].map { String(repeating: "語", count: 400) + $0 })
    for _ in 0..<3000 {
      let length = Int.random(in: 0...4, using: &random)
      let chosen = (0..<length).compactMap { _ in pieces.randomElement(using: &random) }
      names.insert(chosen.joined())
    }
    XCTAssertGreaterThan(names.count, 1000)

    let unsafeScalars = Set("./\\\0\n \u{202E}".unicodeScalars)
    let stems = names.map(FileName.stem)
    XCTAssertEqual(Set(stems.map { $0.uppercased() }).count, names.count)
    for stem in stems {
      XCTAssert((1...106).contains(stem.utf8.count), stem)
      XCTAssertFalse(stem.hasPrefix("-"), stem)
      XCTAssert(unsafeScalars.isDisjoint(with: stem.unicodeScalars), stem)
    }
  }
}
