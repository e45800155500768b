import JSON
import Platform
import XCTest

final class JSONParserTests: XCTestCase {
  private let limits = JSONParser.Limits(depth: 8, tokenBytes: 100, heldBytes: 20_000)

  private func documents(
    _ text: String, chunk: Int = 7, claim: @escaping JSONParser.Claim = { _, _ in false }
  ) throws -> [JSONValue] {
    var documents: [JSONValue] = []
    let parser = JSONParser(limits: limits) { value, place in
      if place == .document {
        documents.append(value)
      }
      return try claim(value, place)
    }
    let bytes = Array(text.utf8)
    for start in stride(from: 0, to: bytes.count, by: chunk) {
      try bytes[start...].prefix(chunk).withUnsafeBufferPointer { try parser.feed($0) }
    }
    try parser.finish()
    return documents
  }

  private func randomValue(depth: Int, using random: inout SeededGenerator) -> JSONValue {
    let text = String((0..<4).compactMap { _ in "aé😀\"\\\n\u{1}/".randomElement(using: &random) })
    // The last two kinds are containers.
    let kindCount = depth > 0 ? 6 : 4
    switch Int.random(in: 0..<kindCount, using: &random) {
    case 0: return .null
    case 1: return .bool(.random(using: &random))
    case 2: return .number("\(random.next())1.50")
    case 3: return .string(text)
    case 4: return .array((0..<random.next() % 4).map { _ in randomValue(depth: depth - 1, using: &random) })
    default:
      return .object(
        (0..<random.next() % 4).map { _ in .init(key: text, value: randomValue(depth: depth - 1, using: &random)) })
    }
  }

  func testAnyValueComesBackAndNoPrefixOfItPasses() throws {
    var random = SeededGenerator(seed: 6)
    for _ in 0..<300 {
      let value = JSONValue.array([randomValue(depth: 4, using: &random)])
      let text = value.serialized
      XCTAssertEqual(try documents(text, chunk: .random(in: 1...9, using: &random)), [value])

      let start = text.prefix(.random(in: 1..<text.count, using: &random))
      XCTAssertThrowsError(try documents(String(start))) {
        XCTAssertEqual(($0 as? JSONError)?.cause, .truncated, text)
      }
    }
  }

  func testEachWriterKeepsItsOwnEscapes() {
    let text = "\"\\\n\u{1B}\u{85}…\u{61C}\u{202E}"
    XCTAssertEqual(JSONValue.string(text).serialized, #""\"\\\u000a\u001b"# + "\u{85}…\u{61C}\u{202E}\"")

    var bytes: [UInt8] = []
    bytes.json("", string: text)
    let written = String(decoding: bytes.escapingLayoutControls, as: UTF8.self)
    XCTAssertEqual(written, #""\"\\\n\u001B\u0085…\u061c\u202e""#)
  }

  func testErrorsCarryTheirPlace() {
    let cases = [
      "[1,\n 2,\n   x]": "line 3, column 4: not valid JSON (invalid char in json text)",
      "[[[[[[[[[1]]]]]]]]]": "line 1, column 9: the JSON is nested more than 8 levels deep",
      "{\"a\":\n1": "line 2, column 2: the JSON stops before it is complete",
    ]
    for (text, message) in cases {
      XCTAssertThrowsError(try documents(text)) { XCTAssertEqual("\($0)", message) }
    }
  }

  func testClaimedValuesDoNotCountTowardsTheLimit() throws {
    let text = "{\"n\":1,\"list\":[" + Array(repeating: "{\"a\":1}", count: 5000).joined(separator: ",") + "]}"
    var count = 0
    let rest = try documents(text) { _, place in
      guard place == .elementOfMember("list") else { return false }
      count += 1
      return true
    }
    XCTAssertEqual(count, 5000)
    XCTAssertEqual(rest.map(\.serialized), ["{\"n\":1,\"list\":[]}"])
    for large in [text, "[\"" + String(repeating: "a", count: 200)] {
      XCTAssertThrowsError(try documents(large)) { XCTAssertEqual(($0 as? JSONError)?.cause, .tooLarge) }
    }
  }
}
