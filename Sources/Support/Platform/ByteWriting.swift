import Glibc

/// Builds text as UTF-8, which is many times faster than joining strings.
extension [UInt8] {
  @inlinable package mutating func put(_ literal: StaticString) {
    append(contentsOf: UnsafeBufferPointer(start: literal.utf8Start, count: literal.utf8CodeUnitCount))
  }

  @inlinable package mutating func put(text: String) {
    var text = text
    text.withUTF8 { append(contentsOf: $0) }
  }

  /// Appends the text, letting `replace` write each byte that `isSpecial` picks.
  @inlinable @inline(__always)
  package mutating func put(text: String, where isSpecial: (UInt8) -> Bool, replace: (inout [UInt8], UInt8) -> Void) {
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

  /// Appends two hexadecimal digits, in upper case.
  package mutating func put(hex byte: UInt8) {
    if byte < 0x10 {
      put("0")
    }
    put(text: String(byte, radix: 16, uppercase: true))
  }

  /// Lets `write` append each item, with the separator between them.
  @inlinable @inline(__always)
  package mutating func put<Item>(each items: [Item], separator: StaticString, _ write: (inout [UInt8], Item) -> Void) {
    for index in items.indices {
      if index > 0 {
        put(separator)
      }
      write(&self, items[index])
    }
  }
}

extension String {
  /// With every byte percent-encoded but ASCII letters, digits, `-._~` and the given marks.
  package func percentEncoded(keeping marks: String = "") -> String {
    func needsEncoding(_ byte: UInt8) -> Bool {
      let isLetterOrDigit = UTF8.isASCII(byte) && isalnum(Int32(byte)) != 0
      return !isLetterOrDigit && !"-._~".utf8.contains(byte) && !marks.utf8.contains(byte)
    }

    var encoded: [UInt8] = []
    encoded.put(text: self, where: needsEncoding) { output, byte in
      output.put("%")
      output.put(hex: byte)
    }
    return String(decoding: encoded, as: UTF8.self)
  }

  /// With its percent escapes read. A percent sign that starts none stays.
  package var percentDecoded: String {
    let parts = utf8.split(separator: UInt8(ascii: "%"), omittingEmptySubsequences: false)
    var bytes = Array(parts.prefix(1).joined())

    for part in parts.dropFirst() {
      let digits = String(decoding: part.prefix(2), as: UTF8.self)
      if let byte = UInt8(digits, radix: 16) {
        bytes.append(byte)
        bytes += part.dropFirst(2)
      } else {
        bytes.append(UInt8(ascii: "%"))
        bytes += part
      }
    }
    return String(decoding: bytes, as: UTF8.self)
  }
}
