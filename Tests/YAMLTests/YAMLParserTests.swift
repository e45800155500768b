import JSON
import Platform
import XCTest
import YAML

final class YAMLParserTests: XCTestCase {
  private let limits = YAMLParser.Limits(
    values: JSONParser.Limits(depth: 8, tokenBytes: 100_000, heldBytes: 100_000), aliasBytes: 20_000, aliasRatio: 4)

  /// The document as JSON, or the error.
  private func json(_ yaml: String) -> String {
    do {
      return try YAMLParser.value(of: yaml, limits: limits).serialized
    } catch {
      return "\(error)"
    }
  }

  private func parser(of text: String, pieceSize: Int) -> YAMLParser {
    var rest = Array(text.utf8)[...]
    return YAMLParser(limits: limits) { piece in
      guard !rest.isEmpty else { return false }
      piece += rest.prefix(pieceSize)
      rest = rest.dropFirst(pieceSize)
      return true
    }
  }

  func testEveryScalarIsText() {
    XCTAssertEqual(
      json("[1984, No, 0141439580, 1e3, 4.50, 2021-03-04, 12:30]"),
      #"["1984","No","0141439580","1e3","4.50","2021-03-04","12:30"]"#)
    XCTAssertEqual(
      json("{a: ~, b: null, c: , d: 'null', e: !!str ~, f: Null}"),
      #"{"a":null,"b":null,"c":null,"d":"null","e":"~","f":"Null"}"#)
    XCTAssertEqual(json("# nothing\n"), "null")
  }

  func testAliasesMergesTagsAndOddKeys() {
    XCTAssertEqual(
      json("- &a {x: 1, y: 2}\n- &b {y: 3, z: 4}\n- {x: 0, <<: [*a, *b]}"),
      #"[{"x":"1","y":"2"},{"y":"3","z":"4"},{"x":"0","y":"2","z":"4"}]"#)
    XCTAssertEqual(json("--- !ruby/object:Book\ntitle: !!str 1"), #"{"title":"1"}"#)
    XCTAssertEqual(json("a: 1\na: 2"), #"{"a":"1","a":"2"}"#)
    XCTAssertEqual(json("? [a, b]\n: 1\n~: 2\nc: {{date}}"), #"{"[a, b]":"1","":"2","c":{"{date: }":null}}"#)
  }

  func testErrorsNameTheirPlace() {
    XCTAssertEqual(
      json("a: 1\nb: c: d"), "line 2, column 5: not valid YAML (mapping values are not allowed in this context)")
    XCTAssert(json("a: 1\nb: \"open\nc: 2\n").hasSuffix("a quoted scalar that starts on line 2)"))
    XCTAssert(json("a: 1\nb: é\u{7}").hasPrefix("line 2, column 5: not valid YAML (control characters"))
    XCTAssert(json("a: &a [*a]").hasPrefix("line 1, column 8: not valid YAML (the alias *a"))
  }

  func testLimits() {
    XCTAssertEqual(
      json(String(repeating: "[", count: 1 << 20)), "line 1, column 9: the YAML is nested more than 8 levels deep")
    XCTAssert(json("a: &a [[[[[1]]]]]\nb: [[[[*a]]]]").contains("nested more than 8"))
    XCTAssert(json("a: " + String(repeating: "x", count: 1 << 20)).contains("larger than the limit"))

    var bomb = "a0: &a0 [x, x, x, x]\n"
    for level in 1...6 {
      bomb += "a\(level): &a\(level) [\(String(repeating: "*a\(level - 1), ", count: 9))]\n"
    }
    XCTAssert(json(bomb).contains("aliases expand"))

    let directives = (1...5000).map { "%TAG !t\($0)! x\n" }.joined()
    XCTAssert(json(directives + "--- a").contains("too many %TAG"))
  }

  func testValuesThatAreClaimedTakeNoMemory() throws {
    let text = "books:\n" + String(repeating: "- title: Émma\n", count: 5000) + "---\n- b\n"
    var lines: [Int] = []
    var documents: [String] = []
    let parser = parser(of: text, pieceSize: 7)
    try parser.parse { value, place in
      if place == .document {
        documents.append(value.serialized)
      }
      guard place == .elementOfMember("books"), value["title"].text == "Émma" else { return false }
      lines.append(parser.lineOnOffer)
      return true
    }
    XCTAssertEqual(lines, Array(2...5001))
    XCTAssertEqual(documents, [#"{"books":[]}"#, #"["b"]"#])
  }

  func testAListWithAnAnchorStaysWhole() throws {
    var copy: JSONValue = .null
    try parser(of: "a: &all [1, 2]\nb: *all", pieceSize: 64).parse { value, place in
      if place == .member("b") {
        copy = value
      }
      return true
    }
    XCTAssertEqual(copy.serialized, #"["1","2"]"#)
  }

  func testRandomJSONIsReadAsItself() {
    var random = SeededGenerator(seed: 27)
    func text() -> String { ["", "a: b", "é #", "null", "\"", "- x\n"].randomElement(using: &random) ?? "" }
    func value(depth: Int) -> JSONValue {
      let count = Int.random(in: 0...3, using: &random)
      switch Int.random(in: 0...(depth < 5 ? 3 : 1), using: &random) {
      case 0: return .null
      case 1: return .string(text())
      case 2: return .array((0..<count).map { _ in value(depth: depth + 1) })
      default: return .object((0..<count).map { _ in JSONValue.Member(key: text(), value: value(depth: depth + 1)) })
      }
    }
    for _ in 1...300 {
      let written = value(depth: 0).serialized
      XCTAssertEqual(json(written), written)
    }
  }
}
