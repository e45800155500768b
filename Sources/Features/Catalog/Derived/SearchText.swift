import Books

/// Text as the full-text index holds it. It is folded here, since SQLite's tokenizers know neither ł nor Chinese.
enum SearchText {
  private static let mostWordsInQuery: Int = 64
  /// A shorter word of a query matches only whole words. It is counted in bytes.
  private static let shortestPrefix: Int = 3
  private static let straightApostrophe: UInt8 = UInt8(ascii: "'")
  /// The first byte of ’ in UTF-8. Other punctuation starts with it too.
  private static let startOfCurlyApostrophe: UInt8 = 0xE2

  /// The words to index for a text.
  ///
  /// A word with an apostrophe is indexed whole and in parts, so that "enders" finds "Ender's" and "etranger" finds
  /// "L'Étranger".
  static func indexed(_ text: String) -> String {
    let mayHaveApostrophe = text.withBytes { $0.contains(where: mayStartApostrophe) }

    var words = text.folded
    if mayHaveApostrophe {
      appendPartsAroundApostrophes(in: text, to: &words)
    }
    return text.isASCII ? words : spacingIdeographs(words)
  }

  /// An FTS5 query for all the words, or nil if there are none. No input can be read as syntax.
  ///
  /// "Dune of" in the column `title` gives `{title}: ("dune"* "of")`.
  static func query(_ text: String, in columns: String? = nil, prefixes: Bool = true) -> String? {
    let words = text.folded.utf8.split(separator: UInt8.space).prefix(mostWordsInQuery)
    guard !words.isEmpty else { return nil }

    let phrases = words.map { word in
      let spaced = spacingIdeographs(String(decoding: word, as: UTF8.self))
      let phrase = "\"\(spaced)\""
      let isPrefix = prefixes && word.count >= shortestPrefix
      return isPrefix ? phrase + "*" : phrase
    }
    let query = phrases.joined(separator: " ")
    guard let columns else { return query }
    return "{\(columns)}: (\(query))"
  }

  /// For each word of a query, what an `indexed` text with a space at either end has if it matches.
  ///
  /// "Dune of" gives " dune" and " of ".
  static func patterns(_ text: String) -> [String] {
    text.folded.pieces(between: " ").prefix(mostWordsInQuery).map { word in
      let spaced = spacingIdeographs(word)
      guard spaced == word else { return spaced }
      return word.utf8.count >= shortestPrefix ? " \(word)" : " \(word) "
    }
  }

  private static func mayStartApostrophe(_ byte: UInt8) -> Bool {
    byte == straightApostrophe || byte == startOfCurlyApostrophe
  }

  private static func appendPartsAroundApostrophes(in text: String, to words: inout String) {
    for word in text.utf8.split(separator: UInt8.space) where word.contains(where: mayStartApostrophe) {
      let scalars = String(decoding: word, as: UTF8.self).unicodeScalars
      let parts = scalars.split { $0 == "'" || $0 == "’" }
      guard parts.count > 1 else { continue }
      for part in parts {
        words += " " + String(part).folded
      }
    }
  }

  /// Scripts written without spaces are indexed a character at a time, and searched as phrases.
  private static func spacingIdeographs(_ text: String) -> String {
    var spaced = String.UnicodeScalarView()
    for scalar in text.unicodeScalars {
      if isIndexedByCharacter(scalar) {
        spaced.append(contentsOf: [" ", scalar, " "])
      } else {
        spaced.append(scalar)
      }
    }
    return String(spaced)
  }

  private static func isIndexedByCharacter(_ scalar: Unicode.Scalar) -> Bool {
    switch scalar.value {
    case 0xE00...0xEFF: true  // Thai and Lao
    case 0x2E80...0x9FFF: true  // Chinese characters and kana
    case 0xAC00...0xD7AF: true  // Hangul
    case 0xF900...0xFAFF, 0x20000...0x3FFFF: true  // Rarer Chinese characters
    default: false
    }
  }
}
