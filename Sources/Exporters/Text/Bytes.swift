extension [UInt8] {
  mutating func put(_ literal: StaticString) {
    append(contentsOf: UnsafeBufferPointer(start: literal.utf8Start, count: literal.utf8CodeUnitCount))
  }

  mutating func put(text: String) {
    var text = text
    text.withUTF8 { append(contentsOf: $0) }
  }

  /// Appends the text, letting `replace` write each byte that `isSpecial` picks.
  @inline(__always)
  mutating func put(text: String, where isSpecial: (UInt8) -> Bool, replace: (inout [UInt8], UInt8) -> Void) {
    var text = text
    text.withUTF8 { bytes in
      var start = 0
      for index in bytes.indices where isSpecial(bytes[index]) {
        append(contentsOf: UnsafeBufferPointer(rebasing: bytes[start..<index]))
        replace(&self, bytes[index])
        start = index + 1
      }
      append(contentsOf: UnsafeBufferPointer(rebasing: bytes[start...]))
    }
  }

  mutating func put(hex byte: UInt8) {
    for digit in [byte >> 4, byte & 15] { append(digit + (digit < 10 ? 48 : 55)) }
  }

  @inline(__always)
  mutating func put<Item>(each items: [Item], separator: StaticString, _ write: (inout [UInt8], Item) -> Void) {
    for index in items.indices {
      if index > 0 { put(separator) }
      write(&self, items[index])
    }
  }
}
