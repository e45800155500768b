import Platform

/// Writes JSON values. Each call takes the punctuation and key that come before its value.
///
///     bytes.json(#"{"title":"#, string: "Emma")
///     bytes.json(#","year":"#, literal: 1815)
///     bytes.put("}")
extension [UInt8] {
  package mutating func json(_ lead: StaticString, string: String?) {
    put(lead)
    guard let string else {
      put("null")
      return
    }
    append(UInt8(ascii: "\""))
    put(text: string, where: Self.mayNeedEscape) { output, byte in
      output.putEscape(for: byte)
    }
    append(UInt8(ascii: "\""))
  }

  /// For values that spell themselves as JSON does: numbers and booleans.
  @inlinable package mutating func json(_ lead: StaticString, literal: (some CustomStringConvertible)?) {
    put(lead)
    if let literal {
      put(text: literal.description)
    } else {
      put("null")
    }
  }

  package mutating func json(_ lead: StaticString, strings: [String]) {
    json(lead, array: strings) { output, string in
      output.json("", string: string)
    }
  }

  /// An array, each of whose elements `write` appends.
  @inlinable @inline(__always)
  package mutating func json<Item>(
    _ lead: StaticString, array: [Item], separator: StaticString = ",", _ write: (inout [UInt8], Item) -> Void
  ) {
    put(lead)
    append(UInt8(ascii: "["))
    put(each: array, separator: separator, write)
    append(UInt8(ascii: "]"))
  }

  /// An array of objects. `members` appends what goes between the braces of each.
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
    // 0x7F is delete, and 0x80 to 0x9F are the last bytes of the controls U+0080 to U+009F, but also parts of letters.
    let mayBeControl = byte < UInt8(ascii: " ") || (0x7F...0x9F).contains(byte)
    return mayBeControl || byte == UInt8(ascii: "\"") || byte == UInt8(ascii: "\\")
  }

  private mutating func putEscape(for byte: UInt8) {
    switch byte {
    case UInt8(ascii: "\""): put(#"\""#)
    case UInt8(ascii: "\\"): put(#"\\"#)
    case UInt8(ascii: "\n"): put(#"\n"#)
    case UInt8(ascii: "\t"): put(#"\t"#)
    case ..<0x80: putCodeEscape(for: byte)
    default:
      // In UTF-8 the controls U+0080 to U+009F are 0xC2 and then this byte. After any other byte it is part of a letter.
      if last == 0xC2 {
        removeLast()
        putCodeEscape(for: byte)
      } else {
        append(byte)
      }
    }
  }

  /// Such as `\u001B`, in upper case.
  private mutating func putCodeEscape(for byte: UInt8) {
    put(#"\u00"#)
    put(hex: byte)
  }

  /// Such as `\u202e`, in lower case. The scalar must be below U+10000.
  mutating func putLowercaseEscape(for scalar: Unicode.Scalar) {
    let digits = String(scalar.value, radix: 16)
    put(#"\u"#)
    put(text: String(repeating: "0", count: 4 - digits.count))
    put(text: digits)
  }

  /// Finished JSON, with escapes also for the characters that would make a terminal break or reorder a line.
  package var escapingLayoutControls: [UInt8] {
    // In UTF-8, each of them starts with one of these bytes.
    guard contains(where: { $0 == 0xD8 || $0 == 0xE2 }) else { return self }

    var escaped: [UInt8] = []
    for scalar in String(decoding: self, as: UTF8.self).unicodeScalars {
      let isLayoutControl = scalar.isBidiControl || (scalar.isControl && !scalar.isASCII)
      if isLayoutControl {
        escaped.putLowercaseEscape(for: scalar)
      } else {
        escaped += scalar.utf8
      }
    }
    return escaped
  }
}
