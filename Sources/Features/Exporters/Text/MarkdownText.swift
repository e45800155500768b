import Books
import Platform

extension [UInt8] {
  /// For each byte, whether Markdown needs it escaped. Braces count because blog engines read them as template code.
  private static let isSpecialInMarkdown: [Bool] = (UInt8.min...UInt8.max).map { byte in
    byte.isControlCharacter || #"\`*_[]{}<>&#|~$"#.utf8.contains(byte)
  }

  /// Writes text within a line, with nothing in it left to be read as markup.
  mutating func put(markdown text: String, alsoEscaping more: String = "") {
    let isSpecial = Self.isSpecialInMarkdown
    func needsEscaping(_ byte: UInt8) -> Bool { isSpecial[Int(byte)] || more.utf8.contains(byte) }

    put(text: text, where: needsEscaping) { output, byte in
      switch byte {
      case _ where byte.isControlCharacter: output.put(" ")
      case UInt8(ascii: "<"): output.put("&lt;")
      case UInt8(ascii: ">"): output.put("&gt;")
      case UInt8(ascii: "&"): output.put("&amp;")
      default: output += [UInt8(ascii: "\\"), byte]
      }
    }
  }

  /// Writes text that starts a line, where "- ", "1." and "===" are markup too.
  mutating func put(markdownLine line: String, alsoEscaping more: String = "") {
    let digits = line.utf8.prefix(while: \.isDigit)
    let rest = line.utf8.dropFirst(digits.count)
    append(contentsOf: digits)

    if let next = rest.first {
      let blockMarks = digits.isEmpty ? "-+=" : ".)"
      let isEscapedAnyway = more.utf8.contains(next)
      if blockMarks.utf8.contains(next), !isEscapedAnyway {
        put("\\")
      }
    }
    put(markdown: String(decoding: rest, as: UTF8.self), alsoEscaping: more)
  }
}
