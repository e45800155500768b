/// JSON values. Each call takes the punctuation and key that come before its value.
extension [UInt8] {
  mutating func json(_ lead: StaticString, string: String?) {
    put(lead)
    guard let string else { return put("null") }
    append(UInt8(ascii: "\""))
    put(text: string, where: Self.mayNeedEscape) { $0.putEscape(for: $1) }
    append(UInt8(ascii: "\""))
  }

  /// For values that spell themselves as JSON does: numbers and booleans.
  mutating func json(_ lead: StaticString, literal: (some CustomStringConvertible)?) {
    put(lead)
    if let literal { put(text: literal.description) } else { put("null") }
  }

  mutating func json(_ lead: StaticString, strings: [String]) {
    json(lead, array: strings) { $0.json("", string: $1) }
  }

  @inline(__always)
  mutating func json<Item>(_ lead: StaticString, array: [Item], _ write: (inout [UInt8], Item) -> Void) {
    put(lead)
    append(UInt8(ascii: "["))
    put(each: array, separator: ",", write)
    append(UInt8(ascii: "]"))
  }

  @inline(__always)
  mutating func json<Item>(_ lead: StaticString, objects: [Item], _ members: (inout [UInt8], Item) -> Void) {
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
    // These bytes end a control character only after 0xC2.
    case 0x80... where last != 0xC2: append(byte)
    default:
      if byte >= 0x80 { removeLast() }
      put(#"\u00"#)
      put(hex: byte)
    }
  }
}
