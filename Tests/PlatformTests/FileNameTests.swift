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
    let short = (0..<3000).map { _ in
      (0..<Int.random(in: 0...4, using: &random)).map { _ in
        pieces.randomElement(using: &random) ?? ""
      }.joined()
    }
    let names = Set(short + ["1", "2"].map { String(repeating: "語", count: 400) + $0 })
    let stems = names.map(FileName.stem)
    XCTAssertEqual(Set(stems.map { $0.uppercased() }).count, names.count)
    for stem in stems {
      XCTAssert((1...106).contains(stem.utf8.count) && !stem.hasPrefix("-"), stem)
      XCTAssertFalse(stem.unicodeScalars.contains { "./\\\0\n \u{202E}".unicodeScalars.contains($0) }, stem)
    }
  }
}
