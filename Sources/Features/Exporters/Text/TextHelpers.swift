// Operations on plain text that several formats share.

extension String {
  /// At most about so many characters, cut at a word and ended with an ellipsis.
  func shortened(to length: Int) -> String {
    guard utf8.count > length else { return self }

    // Scalars are limited too, since one character may have any number of them.
    let start = String(unicodeScalars.prefix(2 * length)).prefix(length)
    guard start.utf8.count != utf8.count else { return self }

    let endOfLastWord = start.lastIndex(of: " ") ?? start.endIndex
    return start[..<endOfLastWord] + "…"
  }

  /// The lines without their indentation, grouped into the paragraphs that blank lines separate.
  var paragraphs: [[String]] {
    var paragraphs: [[String]] = [[]]
    for line in split(omittingEmptySubsequences: false, whereSeparator: \.isNewline) {
      let text = line.drop(while: \.isWhitespace)
      if text.isEmpty {
        paragraphs.append([])
      } else {
        paragraphs[paragraphs.count - 1].append(String(text))
      }
    }
    return paragraphs.filter { !$0.isEmpty }
  }

  /// The text without the characters that XML or YAML cannot hold.
  var printableInFiles: String { String(unicodeScalars.filter(\.isPrintableInFiles)) }
}

extension Unicode.Scalar {
  /// False for the characters from DEL on that XML or YAML refuses even in quotes, or takes for the end of a line.
  var isPrintableInFiles: Bool {
    switch value {
    case 0x7F...0x9F: false  // DEL and the C1 controls
    case 0x2028, 0x2029: false  // The line and paragraph separators
    case 0xFFFE, 0xFFFF: false  // Noncharacters
    default: true
    }
  }
}

extension UInt8 {
  /// Whether the byte is below a space, as tabs and line breaks are.
  var isControlCharacter: Bool { self < UInt8(ascii: " ") }
}
