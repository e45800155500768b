import CUTF8Proc

extension Character {
  /// The columns that the character takes on a terminal.
  fileprivate var displayWidth: Int {
    if isEmojiSequence { return 2 }
    return unicodeScalars.reduce(0) { width, scalar in
      width + Int(utf8proc_charwidth(Int32(scalar.value)))
    }
  }

  /// A flag, or an emoji with a selector, a skin tone or others joined to it. It is drawn as one wide picture.
  private var isEmojiSequence: Bool {
    guard unicodeScalars.count > 1, let first = unicodeScalars.first, first.properties.isEmoji else { return false }
    if first.properties.isEmojiPresentation { return true }

    let emojiSelector: Unicode.Scalar = "\u{FE0F}"
    let zeroWidthJoiner: Unicode.Scalar = "\u{200D}"
    return unicodeScalars.contains { $0 == emojiSelector || $0 == zeroWidthJoiner }
  }
}

extension String {
  /// On one line, and without the control characters that a terminal would obey.
  package var printable: String {
    if isPrintableASCII { return self }
    var result = UnicodeScalarView()
    for scalar in unicodeScalars where !scalar.isBidiControl {
      if !scalar.isControl {
        result.append(scalar)
      } else if scalar.properties.isWhitespace {
        result.append(" ")
      } else {
        result.append("\u{FFFD}")
      }
    }
    return String(result)
  }

  /// The text split at every kind of line break. Empty lines are kept.
  package var lines: [String] {
    split(omittingEmptySubsequences: false, whereSeparator: \.isNewline).map(String.init)
  }

  /// The columns that printable text takes on a terminal.
  package var displayWidth: Int {
    if isPrintableASCII { return utf8.count }
    return reduce(0) { width, character in width + character.displayWidth }
  }

  /// The longest start of the text that fits in so many columns.
  package func prefix(columns: Int) -> String {
    var room = columns
    let start = prefix { character in
      room -= character.displayWidth
      return room >= 0
    }
    return String(start)
  }

  /// Printable lines of at most `width` columns, broken at spaces where there are any.
  package func wrapped(to width: Int) -> [String] {
    lines.flatMap { paragraph in
      var wrapper = LineWrapper(width: width)
      for word in paragraph.printable.split(separator: " ") {
        wrapper.add(word)
      }
      return wrapper.lines
    }
  }

  private var isPrintableASCII: Bool {
    var text = self
    return text.withUTF8 { bytes in
      bytes.allSatisfy { byte in byte >= UInt8(ascii: " ") && byte <= UInt8(ascii: "~") }
    }
  }
}

/// Fills lines of a given width with the words of one paragraph.
private struct LineWrapper {
  private static let widestCharacter: Int = 2

  private let width: Int
  private var fullLines: [String] = []
  private var currentLine: String = ""
  private var usedColumns: Int = 0

  init(width: Int) {
    self.width = width
  }

  var lines: [String] { fullLines + [currentLine] }

  mutating func add(_ word: Substring) {
    if usedColumns > 0 {
      addSpaceOrBreak(before: word)
    }
    for character in word {
      let characterWidth = character.displayWidth
      if usedColumns > 0, usedColumns + characterWidth > width {
        breakLine()
      }
      currentLine.append(character)
      usedColumns += characterWidth
    }
  }

  private mutating func addSpaceOrBreak(before word: Substring) {
    // A word that is wider than a line has to be broken anyway, so it needs room here for only one character.
    let wordWidth = String(word).displayWidth
    let neededColumns = wordWidth > width ? Self.widestCharacter : wordWidth

    if usedColumns + 1 + neededColumns <= width {
      currentLine += " "
      usedColumns += 1
    } else {
      breakLine()
    }
  }

  private mutating func breakLine() {
    fullLines.append(currentLine)
    currentLine = ""
    usedColumns = 0
  }
}
