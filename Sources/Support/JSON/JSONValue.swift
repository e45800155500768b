import Platform

/// A JSON value. Members keep their order and numbers their spelling, so that a long id loses no digits.
package enum JSONValue: Hashable, Sendable {
  /// A key of an object, and its value.
  package struct Member: Hashable, Sendable {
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
    for member in members where member.key == key {
      return member.value
    }
    return .null
  }

  package func has(_ key: String) -> Bool { members.contains { $0.key == key } }

  /// An object's members. Any other value has none.
  package var members: [Member] {
    guard case .object(let members) = self else { return [] }
    return members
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
    guard case .object = self else { return false }
    return true
  }

  package var isArray: Bool {
    guard case .array = self else { return false }
    return true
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
    case .object(let members): "{" + members.map(Self.serialized(member:)).joined(separator: ",") + "}"
    }
  }

  private static func serialized(member: Member) -> String {
    quoted(member.key) + ":" + member.value.serialized
  }

  /// Escapes only what JSON demands, and writes a control character by its code: a line feed is `\u000a`.
  ///
  /// Records store this spelling, so it must stay as it is, whatever `json(_:string:)` escapes.
  private static func quoted(_ text: String) -> String {
    func isControl(_ byte: UInt8) -> Bool { byte < UInt8(ascii: " ") }
    func needsEscape(_ byte: UInt8) -> Bool {
      isControl(byte) || byte == UInt8(ascii: "\"") || byte == UInt8(ascii: "\\")
    }

    var bytes: [UInt8] = []
    bytes.put(text: text, where: needsEscape) { output, byte in
      if isControl(byte) {
        output.putLowercaseEscape(for: Unicode.Scalar(byte))
      } else {
        output.append(UInt8(ascii: "\\"))
        output.append(byte)
      }
    }
    return "\"" + String(decoding: bytes, as: UTF8.self) + "\""
  }
}
