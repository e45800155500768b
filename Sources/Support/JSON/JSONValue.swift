import Platform

/// A JSON value. Members keep their order and numbers their spelling, so that a long id loses no digits.
package enum JSONValue: Equatable, Sendable {
  package struct Member: Equatable, Sendable {
    package var key: String
    package var value: JSONValue

    package init(key: String, value: JSONValue) {
      self.key = key
      self.value = value
    }
  }

  case null
  case bool(Bool)
  case number(String)
  case string(String)
  case array([JSONValue])
  case object([Member])

  /// The member with this key; `null` if there is none.
  package subscript(key: String) -> JSONValue {
    for member in members where member.key == key { return member.value }
    return .null
  }

  package func has(_ key: String) -> Bool { members.contains { $0.key == key } }

  package var members: [Member] {
    if case .object(let members) = self { members } else { [] }
  }

  /// An array's elements. Any other value stands for a list of itself, and `null` for an empty one.
  package var elements: [JSONValue] {
    switch self {
    case .array(let elements): elements
    case .null: []
    default: [self]
    }
  }

  package var isObject: Bool {
    if case .object = self { true } else { false }
  }

  package var isArray: Bool {
    if case .array = self { true } else { false }
  }

  /// A string's text, or the spelling of a number or a boolean.
  package var text: String? {
    switch self {
    case .string(let text), .number(let text): text
    case .bool(let flag): String(flag)
    default: nil
    }
  }

  /// The value as JSON on one line.
  package var serialized: String {
    switch self {
    case .null: "null"
    case .bool(let flag): String(flag)
    case .number(let text): text
    case .string(let text): Self.quoted(text)
    case .array(let elements): "[" + elements.map(\.serialized).joined(separator: ",") + "]"
    case .object(let members):
      "{" + members.map { Self.quoted($0.key) + ":" + $0.value.serialized }.joined(separator: ",") + "}"
    }
  }

  /// Records store this spelling, so it must not follow `json(_:string:)` in escaping more or otherwise.
  private static func quoted(_ text: String) -> String {
    var bytes: [UInt8] = []
    bytes.put(text: text, where: { $0 < 0x20 || #""\"#.utf8.contains($0) }) {
      $0 +=
        $1 < 0x20 ? Array((#"\u00"# + String(0x100 + Int($1), radix: 16).dropFirst()).utf8) : [UInt8(ascii: "\\"), $1]
    }
    return "\"" + String(decoding: bytes, as: UTF8.self) + "\""
  }
}
