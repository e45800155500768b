/// Searches and splits text by its bytes, which is many times faster than by characters.
///
/// A `mark` is the separator that is searched for, and must be ASCII.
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
    let byteOrderMark: Unicode.Scalar = "\u{FEFF}"
    let zeroWidthSpace: Unicode.Scalar = "\u{200B}"
    var words = UnicodeScalarView()
    var needsSpace = false

    for scalar in withoutColourCodes.unicodeScalars where scalar != byteOrderMark && scalar != zeroWidthSpace {
      if Self.isSpaceOrControl(scalar) {
        needsSpace = !words.isEmpty
      } else {
        if needsSpace { words.append(" ") }
        words.append(scalar)
        needsSpace = false
      }
    }
    return String(words).composed
  }

  private static func isSpaceOrControl(_ scalar: Unicode.Scalar) -> Bool {
    guard scalar.isASCII else { return scalar.properties.isWhitespace }

    let delete: Unicode.Scalar = "\u{7F}"
    return scalar <= " " || scalar == delete
  }

  /// Text saved from a terminal may hold codes such as ESC [32m.
  private var withoutColourCodes: String {
    let escape: Unicode.Scalar = "\u{1B}"
    guard has(escape) else { return self }

    var plain = ""
    let parts = utf8.split(separator: UInt8(ascii: escape), omittingEmptySubsequences: false)
    for (index, part) in parts.enumerated() {
      let afterNumbers = part.dropFirst().drop { $0.isDigit || $0 == UInt8(ascii: ";") }
      let startsWithCode = index > 0 && part.first == UInt8(ascii: "[") && afterNumbers.first == UInt8(ascii: "m")
      let kept = startsWithCode ? afterNumbers.dropFirst() : part
      plain += String(decoding: kept, as: UTF8.self)
    }
    return plain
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

  /// By bytes, which is many times as fast as `contains`. Its time grows with the product of the two lengths.
  package func includes(text part: String) -> Bool {
    withBytes { bytes in part.withBytes { bytes.position(of: $0) != nil } }
  }

  /// The stripped pieces between any of `marks`. A mark after a backslash is text, and keeps its backslash.
  package func pieces(between marks: StaticString, keepingEmpty: Bool = false) -> [String] {
    let marks = UnsafeBufferPointer(start: marks.utf8Start, count: marks.utf8CodeUnitCount)
    return withBytes { bytes in
      var pieces: [String] = []
      var start = 0
      var isEscaped = false

      for index in 0...bytes.count {
        let endsPiece = index == bytes.count || (!isEscaped && marks.contains(bytes[index]))
        if endsPiece {
          let piece = bytes[start..<index].stripped
          if keepingEmpty || !piece.isEmpty { pieces.append(String(utf8: piece)) }
          start = index + 1
        } else {
          isEscaped = !isEscaped && bytes[index] == UInt8(ascii: "\\")
        }
      }
      return pieces
    }
  }

  /// The characters that a backslash before them makes ordinary text.
  static var escapableCharacters: String { "\\;,#:|" }

  /// Without the backslashes that keep list separators, and other backslashes, literal.
  package var unescaped: String {
    guard has("\\") else { return self }

    var plain: [UInt8] = []
    var isEscaped = false
    for byte in utf8 {
      if isEscaped, Self.escapableCharacters.utf8.contains(byte) { plain.removeLast() }
      plain.append(byte)
      isEscaped = !isEscaped && byte == UInt8(ascii: "\\")
    }
    return String(decoding: plain, as: UTF8.self)
  }

  /// Whether the text is one or more ASCII digits.
  package var isDigits: Bool { !isEmpty && withBytes { $0.allSatisfy(\.isDigit) } }

  /// "Read Date" for "ReadDate".
  package var spacingCamelCase: String {
    var spaced = ""
    for (previous, character) in zip(" " + self, self) {
      if previous.isLowercase, character.isUppercase { spaced.append(" ") }
      spaced.append(character)
    }
    return spaced
  }
}
