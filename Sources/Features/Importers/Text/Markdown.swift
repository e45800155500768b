import Books

/// Converts the Markdown that Open Library, Calibre's CSV and BookWyrm write to plain text.
///
/// `A **long** [trip](https://a.example).` becomes "A long trip." Images, rules and the addresses of links are dropped.
enum Markdown {
  /// A link or an image that was found in a line.
  private struct Link {
    let words: Slice<UnsafeBufferPointer<UInt8>>
    /// The index just after the link.
    let end: Int
  }

  /// The most bytes that are searched for the end of a link's address.
  private static let maxAddressLength: Int = 2048

  static func text(of markdown: String) -> String {
    var lines: [String] = []
    for source in markdown.utf8.split(separator: .lineFeed, omittingEmptySubsequences: false) {
      let line = text(ofLine: source)

      // A blank line is kept only after text.
      let followsText = lines.last?.isEmpty == false
      if !line.isEmpty || followsText {
        lines.append(line)
      }
    }
    return lines.joined(separator: "\n").stripped
  }

  // MARK: Lines

  private static func text(ofLine source: Substring.UTF8View) -> String {
    let unquoted = source.drop { $0.isBlank || $0 == UInt8(ascii: ">") }
    let line = String(decoding: unquoted, as: UTF8.self).stripped

    if isRule(line) || isLinkDefinition(line) { return "" }
    return withoutLineMark(line).withBytes(withoutInlineMarks).stripped
  }

  /// Catches "---" and "* * *".
  private static func isRule(_ line: String) -> Bool {
    line.utf8.count >= 3 && line.utf8.allSatisfy("-*_= ".utf8.contains)
  }

  /// Catches "[1]: https://b.example".
  private static func isLinkDefinition(_ line: String) -> Bool {
    line.hasPrefix("[") && (line.includes("]: http") || line.includes("]: /"))
  }

  /// Gives an item of a list a bullet, and takes the hashes off a heading.
  private static func withoutLineMark(_ line: String) -> String {
    if line.hasPrefix("* ") { return "•" + line.dropFirst() }

    let afterHashes = line.drop { $0 == "#" }
    let isHeading = afterHashes.count < line.count && afterHashes.first == " "
    return isHeading ? String(afterHashes) : line
  }

  // MARK: Marks within a line

  /// Drops escapes, images and emphasis. A link keeps its words, but a credit such as "([source][1])" goes entirely.
  private static func withoutInlineMarks(_ bytes: UnsafeBufferPointer<UInt8>) -> String {
    var output: [UInt8] = []
    var index = 0

    while index < bytes.count {
      if let escaped = escapedMark(in: bytes, at: index) {
        output.append(escaped)
        index += 2
      } else if bytes[index] == UInt8(ascii: "!"), let image = link(in: bytes, at: index + 1) {
        index = image.end
      } else if let link = link(in: bytes, at: index) {
        let isInParentheses = output.last == UInt8(ascii: "(") && bytes[link.end...].first == UInt8(ascii: ")")
        if isInParentheses, String(utf8: link.words).folded == "source" {
          output.removeLast()
          index = link.end + 1
        } else {
          output += link.words.filter { $0 != UInt8(ascii: "*") }
          index = link.end
        }
      } else {
        if !isEmphasis(in: bytes, at: index) {
          output.append(bytes[index])
        }
        index += 1
      }
    }
    return String(decoding: output, as: UTF8.self)
  }

  /// The mark that a backslash at `index` makes literal.
  private static func escapedMark(in bytes: UnsafeBufferPointer<UInt8>, at index: Int) -> UInt8? {
    guard bytes[index] == UInt8(ascii: "\\"), let next = bytes[(index + 1)...].first else { return nil }
    return #"\`*_{}[]()#+-.!"#.utf8.contains(next) ? next : nil
  }

  /// Two asterisks, or one or an underscore at the edge of a word, unlike those of "M*A*S*H", "2 * 3" and "a_b".
  private static func isEmphasis(in bytes: UnsafeBufferPointer<UInt8>, at index: Int) -> Bool {
    let mark = bytes[index]
    let isAsterisk = mark == UInt8(ascii: "*")
    guard isAsterisk || mark == UInt8(ascii: "_") else { return false }

    let isDouble = bytes[(index + 1)...].first == mark || bytes[..<index].last == mark
    if isAsterisk, isDouble { return true }

    // The bytes on either side of the run of marks. The end of the line counts as a space.
    let before = bytes[..<index].suffix(4).last { $0 != mark } ?? .space
    let after = bytes[index...].prefix(5).first { $0 != mark } ?? .space

    // A digit makes a word only around an underscore.
    func isPartOfWord(_ byte: UInt8) -> Bool {
      byte.isLetter || (byte.isDigit && !isAsterisk)
    }
    let standsAlone = before == .space && after == .space
    let isInsideWord = isPartOfWord(before) && isPartOfWord(after)
    return !standsAlone && !isInsideWord
  }

  /// The link that starts at `index`: "[words](address)" or "[words][label]".
  private static func link(in bytes: UnsafeBufferPointer<UInt8>, at index: Int) -> Link? {
    guard index < bytes.count, bytes[index] == UInt8(ascii: "[") else { return nil }

    let words = bytes[(index + 1)...].prefix { $0 != UInt8(ascii: "]") && $0 != UInt8(ascii: "[") }
    let rest = bytes[words.endIndex...].prefix(maxAddressLength)

    let closingMark: UInt8
    if rest.starts(with: "](".utf8) {
      closingMark = UInt8(ascii: ")")
    } else if rest.starts(with: "][".utf8) {
      closingMark = UInt8(ascii: "]")
    } else {
      return nil
    }

    guard let closing = rest.dropFirst(2).firstIndex(of: closingMark) else { return nil }
    return Link(words: words, end: closing + 1)
  }
}
