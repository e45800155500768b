import Books

/// The plain text of the Markdown that Open Library, Calibre's CSV and BookWyrm write.
enum Markdown {
  static func text(of markdown: String) -> String {
    var lines: [String] = []
    for bytes in markdown.utf8.split(separator: 10, omittingEmptySubsequences: false) {
      let raw = String(decoding: bytes.drop { $0 <= 32 || $0 == UInt8(ascii: ">") }, as: UTF8.self).stripped
      let isRule = raw.utf8.count >= 3 && raw.utf8.allSatisfy("-*_= ".utf8.contains)
      let isLinkTarget = raw.hasPrefix("[") && (raw.includes("]: http") || raw.includes("]: /"))
      let line = isRule || isLinkTarget ? "" : withoutLineMark(raw).withBytes(withoutInlineMarks).stripped
      if !line.isEmpty || lines.last?.isEmpty == false { lines.append(line) }
    }
    return lines.joined(separator: "\n").stripped
  }

  private static func withoutLineMark(_ line: String) -> String {
    if line.hasPrefix("* ") { return "•" + line.dropFirst() }
    let rest = line.drop { $0 == "#" }
    return rest.count < line.count && rest.first == " " ? String(rest) : line
  }

  /// Links keep their words. A link that says only "source" goes, with its brackets.
  private static func withoutInlineMarks(_ bytes: UnsafeBufferPointer<UInt8>) -> String {
    var output: [UInt8] = []
    var index = 0
    while index < bytes.count {
      let next = bytes[(index + 1)...].first ?? 32
      if bytes[index] == UInt8(ascii: "\\"), #"\`*_{}[]()#+-.!"#.utf8.contains(next) {
        output.append(next)
        index += 2
      } else if bytes[index] == UInt8(ascii: "!"), let image = link(in: bytes, at: index + 1) {
        index = image.end
      } else if let (words, end) = link(in: bytes, at: index) {
        let isCredit =
          output.last == UInt8(ascii: "(") && bytes[end...].first == UInt8(ascii: ")")
          && String(utf8: words).folded == "source"
        if isCredit { output.removeLast() } else { output += words.filter { $0 != UInt8(ascii: "*") } }
        index = isCredit ? end + 1 : end
      } else {
        if !isEmphasis(in: bytes, at: index) { output.append(bytes[index]) }
        index += 1
      }
    }
    return String(decoding: output, as: UTF8.self)
  }

  /// Two asterisks, or one or an underscore at the edge of a word, unlike those of "M*A*S*H", "2 * 3" and "a_b".
  private static func isEmphasis(in bytes: UnsafeBufferPointer<UInt8>, at index: Int) -> Bool {
    let mark = bytes[index]
    guard mark == UInt8(ascii: "*") || mark == UInt8(ascii: "_") else { return false }
    let before = bytes[..<index].suffix(4).last { $0 != mark } ?? 32
    let after = bytes[index...].prefix(5).first { $0 != mark } ?? 32
    let isDouble = bytes[(index + 1)...].first == mark || (index > 0 && bytes[index - 1] == mark)
    if mark == UInt8(ascii: "*"), isDouble { return true }
    let isInWord =
      mark == UInt8(ascii: "*")
      ? before.isLetter && after.isLetter : (before.isLetter || before.isDigit) && (after.isLetter || after.isDigit)
    return (before != 32 || after != 32) && !isInWord
  }

  private static func link(
    in bytes: UnsafeBufferPointer<UInt8>, at index: Int
  ) -> (words: Slice<UnsafeBufferPointer<UInt8>>, end: Int)? {
    guard index < bytes.count, bytes[index] == UInt8(ascii: "[") else { return nil }
    let words = bytes[(index + 1)...].prefix { $0 != UInt8(ascii: "]") && $0 != UInt8(ascii: "[") }
    let rest = bytes[words.endIndex...].prefix(2048)
    let closing: Unicode.Scalar? = rest.starts(with: "](".utf8) ? ")" : rest.starts(with: "][".utf8) ? "]" : nil
    guard let closing, let end = rest.dropFirst(2).firstIndex(of: UInt8(ascii: closing)) else { return nil }
    return (words, end + 1)
  }
}
