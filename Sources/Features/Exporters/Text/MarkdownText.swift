import Books
import Platform

extension [UInt8] {
  /// Braces are among the marks because blog engines read them as template code.
  private static let markdownMarks: [Bool] = (0...255).map { $0 < 0x20 || #"\`*_[]{}<>&#|~$"#.utf8.contains($0) }

  /// Text within a line, with nothing in it left to be read as markup.
  mutating func put(markdown text: String, alsoEscaping more: String = "") {
    let marks = Self.markdownMarks
    put(text: text, where: { marks[Int($0)] || more.utf8.contains($0) }) { output, byte in
      switch byte {
      case ..<0x20: output.put(" ")
      case UInt8(ascii: "<"): output.put("&lt;")
      case UInt8(ascii: ">"): output.put("&gt;")
      case UInt8(ascii: "&"): output.put("&amp;")
      default: output += [UInt8(ascii: "\\"), byte]
      }
    }
  }

  /// Text that starts a line, where "- ", "1." and "===" are markup too.
  mutating func put(markdownLine line: String, alsoEscaping more: String = "") {
    let digits = line.utf8.prefix(while: \.isDigit)
    let rest = line.utf8.dropFirst(digits.count)
    append(contentsOf: digits)
    if let next = rest.first, (digits.isEmpty ? "-+=" : ".)").utf8.contains(next), !more.utf8.contains(next) {
      put("\\")
    }
    put(markdown: String(decoding: rest, as: UTF8.self), alsoEscaping: more)
  }
}
