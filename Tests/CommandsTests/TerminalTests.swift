import Books
import JSON
import Platform
import TestSupport
import XCTest

@testable import Commands

/// Tests of styled text, tables and the formatting of numbers.
final class TerminalTests: XCTestCase {
  func testWidths() {
    let widths = ["plain": 5, "e\u{301}té": 3, "三体": 4, "한글": 4, "👩‍👩‍👧": 2, "❤️": 2, "🇫🇷": 2, "★": 1, "😀": 2]
    for (text, width) in widths {
      XCTAssertEqual(text.displayWidth, width, text)
    }
  }

  func testTextLosesItsControlCharacters() {
    let title = "a\u{1B}[2Jb\u{9B}c\u{202E}d\ne\u{7}"
    XCTAssertEqual(plain("<\(title, .bold)>\n"), "<a\u{FFFD}[2Jb\u{FFFD}cd e\u{FFFD}>\n")
    XCTAssertEqual(plain("\(lines: "a\r\nb\u{1B}")"), "a\nb\u{FFFD}")
  }

  func testTruncationNeverSplitsAWideCharacter() {
    XCTAssertEqual(plain(Text("三体三体").truncated(to: 6)), "三体…")
    XCTAssertEqual(plain(("\("ab", .bold)cd" as Text).truncated(to: 3)), "ab…")
    XCTAssertEqual(plain(Text("abc").truncated(to: 3)), "abc")
  }

  func testWrapping() {
    XCTAssertEqual("one two three\n\nfour".wrapped(to: 7), ["one two", "three", "", "four"])
    XCTAssertEqual("三体三体三".wrapped(to: 5), ["三体", "三体", "三"])
  }

  func testATableCutsAndThenDropsColumns() {
    var table = Table([
      .init("N", alignRight: true), .init("Title", shrinksTo: 8), .init("Year", dropOrder: 1),
      .init("Empty", dropOrder: 2),
    ])
    table.add(["1", "A rather long title", "1999", ""])
    table.add(["22", "三体", "", ""])
    XCTAssertEqual(lines(table, nil), [" N  Title                Year", " 1  A rather long title  1999", "22  三体"])
    XCTAssertEqual(lines(table, 20), [" N  Title       Year", " 1  A rather …  1999", "22  三体"])
    XCTAssertEqual(lines(table, 14), [" N  Title", " 1  A rather …", "22  三体"])
  }

  func testRandomTablesFitAndStayAligned() {
    var random = SeededGenerator(seed: 3)
    let pieces = ["a", "é", "三", "👍🏽", "\t", "word "]
    for _ in 0..<100 {
      var table = Table([.init(shrinksTo: 10), .init(shrinksTo: 6, dropOrder: 1), .init()])
      func cell() -> Text {
        let length = Int.random(in: 0...30, using: &random)
        let chosen = (0..<length).compactMap { _ in pieces.randomElement(using: &random) }
        return Text("x" + chosen.joined())
      }
      for _ in 0..<4 {
        table.add([cell(), cell(), "|"])
      }
      let limit = Int.random(in: 8...100, using: &random)
      let widths = Set(lines(table, limit).map(\.displayWidth))
      XCTAssertEqual(widths.count, 1)
      XCTAssertLessThanOrEqual(widths.max() ?? .max, limit)
    }
  }

  func testJSONSurvivesAnyText() throws {
    let text = "\"\\\n\u{0}\u{1B}\u{7F}\u{202E}é😀"
    var bytes: [UInt8] = []
    JSONObject(["text": text, "none": Int?.none, "list": [1.5, .infinity], "inner": JSONObject(["yes": true])])
      .appendJSON(to: &bytes)
    let written = String(decoding: bytes.escapingLayoutControls, as: UTF8.self)
    XCTAssertEqual(written, written.printable)
    XCTAssertEqual(
      try JSONDocument(written),
      .object([
        "text": .text(text), "none": .null, "list": .list([.number(1.5), .null]),
        "inner": .object(["yes": .boolean(true)]),
      ]))
  }

  func testCounting() {
    XCTAssertEqual(
      [1.counting("book"), 1_234_567.counting("book"), (-1000).grouped], ["1 book", "1,234,567 books", "-1,000"])
    XCTAssertEqual([999, 3_450_000].map(\.asByteSize), ["999 B", "3.4 MB"])
    XCTAssertEqual([59, 200, 7500].map(\.asDuration), ["59s", "3m 20s", "2h 5m"])
  }

  private func plain(_ text: Text) -> String {
    var bytes: [UInt8] = []
    text.render(into: &bytes, inColor: false)
    return String(decoding: bytes, as: UTF8.self)
  }

  private func lines(_ table: Table, _ width: Int?) -> [String] {
    var lines: [String] = []
    table.forEachLine(fitting: width) { lines.append(plain($0)) }
    return lines
  }
}
