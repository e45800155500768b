import Platform

/// Writes JSON values. Each call takes the punctuation and key that come before its value.
extension [UInt8] {
  package mutating func json(_ lead: StaticString, string: String?) {
    put(lead)
    guard let string else { return put("null") }
    append(UInt8(ascii: "\""))
    put(text: string, where: Self.mayNeedEscape) { $0.putEscape(for: $1) }
    append(UInt8(ascii: "\""))
  }

  /// For values that spell themselves as JSON does: numbers and booleans.
  @inlinable package mutating func json(_ lead: StaticString, literal: (some CustomStringConvertible)?) {
    put(lead)
    if let literal { put(text: literal.description) } else { put("null") }
  }

  package mutating func json(_ lead: StaticString, strings: [String]) {
    json(lead, array: strings) { $0.json("", string: $1) }
  }

  @inlinable @inline(__always)
  package mutating func json<Item>(
    _ lead: StaticString, array: [Item], separator: StaticString = ",", _ write: (inout [UInt8], Item) -> Void
  ) {
    put(lead)
    append(UInt8(ascii: "["))
    put(each: array, separator: separator, write)
    append(UInt8(ascii: "]"))
  }

  @inlinable @inline(__always)
  package mutating func json<Item>(_ lead: StaticString, objects: [Item], _ members: (inout [UInt8], Item) -> Void) {
    json(lead, array: objects) { output, item in
      output.append(UInt8(ascii: "{"))
      members(&output, item)
      output.append(UInt8(ascii: "}"))
    }
  }

  /// All control characters are escaped, not only those that JSON demands, so the text is safe on a terminal.
  private static func mayNeedEscape(_ byte: UInt8) -> Bool {
    byte < 0x20 || (0x7F...0x9F).contains(byte) || byte == UInt8(ascii: "\"") || byte == UInt8(ascii: "\\")
  }

  private mutating func putEscape(for byte: UInt8) {
    switch byte {
    case UInt8(ascii: "\""): put(#"\""#)
    case UInt8(ascii: "\\"): put(#"\\"#)
    case UInt8(ascii: "\n"): put(#"\n"#)
    case UInt8(ascii: "\t"): put(#"\t"#)
    // In UTF-8 the controls U+0080 to U+009F are 0xC2 and one of these bytes. After any other, it ends a letter.
    case 0x80... where last != 0xC2: append(byte)
    default:
      if byte >= 0x80 { removeLast() }
      put(#"\u00"#)
      put(hex: byte)
    }
  }

  /// Finished JSON, with escapes also for the characters that would make a terminal break or reorder a line.
  package var escapingLayoutControls: [UInt8] {
    // In UTF-8, each of them starts with one of these bytes.
    guard contains(where: { $0 == 0xD8 || $0 == 0xE2 }) else { return self }
    return String(decoding: self, as: UTF8.self).unicodeScalars.reduce(into: []) { bytes, scalar in
      let isHidden = scalar.isBidiControl || (scalar.isControl && !scalar.isASCII)
      if isHidden {
        bytes.put(text: "\\u" + String(0x10000 + scalar.value, radix: 16).dropFirst())
      } else {
        bytes += scalar.utf8
      }
    }
  }
}
