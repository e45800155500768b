import CUTF8Proc

extension Character {
  fileprivate var displayWidth: Int {
    // A flag, or an emoji with a selector, a skin tone or others joined to it, is drawn as one wide picture.
    if unicodeScalars.count > 1, let first = unicodeScalars.first, first.properties.isEmoji,
      first.properties.isEmojiPresentation || unicodeScalars.contains(where: { $0 == "\u{FE0F}" || $0 == "\u{200D}" })
    {
      return 2
    }
    return unicodeScalars.reduce(0) { $0 + Int(utf8proc_charwidth(Int32($1.value))) }
  }
}

extension String {
  /// On one line, and without the control characters that a terminal would obey.
  package var printable: String {
    if isPrintableASCII { return self }
    var result = UnicodeScalarView()
    for scalar in unicodeScalars where !scalar.isBidiControl {
      result.append(!scalar.isControl ? scalar : scalar.properties.isWhitespace ? " " : "\u{FFFD}")
    }
    return String(result)
  }

  package var lines: [String] { split(omittingEmptySubsequences: false, whereSeparator: \.isNewline).map(String.init) }

  /// The columns that printable text takes on a terminal.
  package var displayWidth: Int { isPrintableASCII ? utf8.count : reduce(0) { $0 + $1.displayWidth } }

  package func prefix(columns: Int) -> String {
    var room = columns
    return String(
      prefix {
        room -= $0.displayWidth
        return room >= 0
      })
  }

  /// Printable lines of at most `width` columns, broken at spaces where there are any.
  package func wrapped(to width: Int) -> [String] {
    lines.flatMap { paragraph in
      var lines = [""]
      var used = 0
      for word in paragraph.printable.split(separator: " ") {
        let wordWidth = String(word).displayWidth
        if used > 0 {
          let staysOnLine = used + 1 + (wordWidth > width ? 2 : wordWidth) <= width
          if staysOnLine { lines[lines.count - 1] += " " } else { lines.append("") }
          used = staysOnLine ? used + 1 : 0
        }
        for character in word {
          if used > 0, used + character.displayWidth > width {
            lines.append("")
            used = 0
          }
          lines[lines.count - 1].append(character)
          used += character.displayWidth
        }
      }
      return lines
    }
  }

  private var isPrintableASCII: Bool {
    var text = self
    return text.withUTF8 { $0.allSatisfy { (0x20..<0x7F).contains($0) } }
  }
}
