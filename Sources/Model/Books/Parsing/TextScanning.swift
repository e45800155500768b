/// Text work on bytes, which is many times faster than on characters. Every mark looked for is ASCII.
extension String {
  @inlinable package init(utf8 bytes: Slice<UnsafeBufferPointer<UInt8>>) {
    self.init(decoding: UnsafeBufferPointer(rebasing: bytes), as: UTF8.self)
  }

  @inlinable package func withBytes<Result>(_ body: (UnsafeBufferPointer<UInt8>) -> Result) -> Result {
    var text = self
    return text.withUTF8(body)
  }

  @inlinable package func has(_ mark: Unicode.Scalar) -> Bool {
    let byte = UInt8(truncatingIfNeeded: mark.value)
    return withBytes { $0.contains(byte) }
  }

  /// Without blanks at either end.
  package var stripped: String {
    withBytes { bytes in
      let kept = bytes[...].stripped
      return kept.count == bytes.count ? self : String(utf8: kept)
    }
  }

  /// On one line and in normal form C, with single ordinary spaces between its words.
  package var tidied: String {
    var words = UnicodeScalarView()
    var hasGap = false
    for scalar in withoutColourCodes.unicodeScalars where scalar != "\u{FEFF}" && scalar != "\u{200B}" {
      if scalar.value <= 32 || scalar.value == 127 || (scalar.value > 127 && scalar.properties.isWhitespace) {
        hasGap = !words.isEmpty
      } else {
        if hasGap { words.append(" ") }
        words.append(scalar)
        hasGap = false
      }
    }
    return String(words).composed
  }

  /// Text saved from a terminal may hold codes such as ESC [32m.
  private var withoutColourCodes: String {
    guard has("\u{1B}") else { return self }
    let parts = utf8.split(separator: 0x1B, omittingEmptySubsequences: false).enumerated().map { index, part in
      let end = part.dropFirst().drop { $0.isDigit || $0 == UInt8(ascii: ";") }
      let isCode = index > 0 && part.first == UInt8(ascii: "[") && end.first == UInt8(ascii: "m")
      return String(decoding: isCode ? end.dropFirst() : part, as: UTF8.self)
    }
    return parts.joined()
  }

  /// The stripped text on either side of the first `mark`.
  package func cut(at mark: StaticString) -> (before: String, after: String)? {
    withBytes { bytes in
      guard let start = bytes.position(of: mark) else { return nil }
      let end = start + mark.utf8CodeUnitCount
      return (String(utf8: bytes[..<start].stripped), String(utf8: bytes[end...].stripped))
    }
  }

  package func includes(_ part: StaticString) -> Bool { withBytes { $0.position(of: part) != nil } }

  /// The stripped pieces between any of `marks`. A mark after a backslash is text, and keeps its backslash.
  package func pieces(between marks: StaticString, keepingEmpty: Bool = false) -> [String] {
    let marks = UnsafeBufferPointer(start: marks.utf8Start, count: marks.utf8CodeUnitCount)
    return withBytes { bytes in
      var pieces: [String] = []
      var start = 0
      var isEscaped = false
      for index in 0...bytes.count {
        guard index == bytes.count || (!isEscaped && marks.contains(bytes[index])) else {
          isEscaped = !isEscaped && bytes[index] == UInt8(ascii: "\\")
          continue
        }
        let piece = bytes[start..<index].stripped
        if keepingEmpty || !piece.isEmpty { pieces.append(String(utf8: piece)) }
        start = index + 1
      }
      return pieces
    }
  }

  /// Without the backslashes that keep list separators, and other backslashes, literal.
  package var unescaped: String {
    guard has("\\") else { return self }
    var plain: [UInt8] = []
    var isEscaped = false
    for byte in utf8 {
      if isEscaped, "\\;,#:|".utf8.contains(byte) { plain.removeLast() }
      plain.append(byte)
      isEscaped = !isEscaped && byte == UInt8(ascii: "\\")
    }
    return String(decoding: plain, as: UTF8.self)
  }

  package var isDigits: Bool { !isEmpty && withBytes { $0.allSatisfy(\.isDigit) } }
}

extension UInt8 {
  @inlinable package var isDigit: Bool { self &- 48 < 10 }
  @inlinable package var isLetter: Bool { (self | 0x20) &- 97 < 26 }
  @inlinable package var isCapital: Bool { self &- 65 < 26 }
}

extension UnsafeBufferPointer<UInt8> {
  @inlinable package func position(of part: StaticString, from start: Int = 0) -> Int? {
    let part = UnsafeBufferPointer(start: part.utf8Start, count: part.utf8CodeUnitCount)
    guard let first = part.first else { return nil }
    var index = start
    while index + part.count <= count {
      if self[index] == first, self[index...].starts(with: part) { return index }
      index += 1
    }
    return nil
  }
}

extension Slice<UnsafeBufferPointer<UInt8>> {
  /// Without spaces and control characters at either end.
  @inlinable package var stripped: Self {
    var (start, end) = (startIndex, endIndex)
    // The escape that opens a colour code stays, so that `tidied` can take the whole code out.
    while start < end, base[start] <= 32,
      base[start] != 0x1B || start + 1 == end || base[start + 1] != UInt8(ascii: "[")
    { start += 1 }
    while start < end, base[end - 1] <= 32 { end -= 1 }
    return base[start..<end]
  }
}

/// The words of a list that has spaces or line breaks between them.
package func wordSet(_ words: String) -> Set<String> { Set(words.pieces(between: " \n")) }

/// A look-up from each of the comma-separated words to the value that they stand for.
package func wordTable<Value>(_ rows: [(Value, String)]) -> [String: Value] {
  var table: [String: Value] = [:]
  for (value, words) in rows {
    for word in words.pieces(between: ",\n") { table[word] = value }
  }
  return table
}

extension String {
  /// "Read Date" for "ReadDate".
  package var spacingCamelCase: String {
    zip(" " + self, self).map { $0.isLowercase && $1.isUppercase ? " \($1)" : String($1) }.joined()
  }
}
