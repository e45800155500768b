import Books

/// Text as the full-text index holds it. It is folded here, since SQLite's tokenizers know neither ł nor Chinese.
enum SearchText {
  /// A word with an apostrophe is indexed whole and in parts, so that "enders" and "etranger" are both found.
  static func indexed(_ text: String) -> String {
    let (isASCII, mayHaveApostrophe) = text.withBytes { bytes in
      (bytes.reduce(0, |) < 0x80, bytes.contains { $0 == 0x27 || $0 == 0xE2 })
    }
    var words = text.folded
    if mayHaveApostrophe {
      for word in text.utf8.split(separator: 32) where word.contains(where: { $0 == 0x27 || $0 == 0xE2 }) {
        let parts = String(decoding: word, as: UTF8.self).unicodeScalars.split { $0 == "'" || $0 == "’" }
        if parts.count > 1 { for part in parts { words += " " + String(part).folded } }
      }
    }
    return isASCII ? words : spacingIdeographs(words)
  }

  /// An FTS5 query for all the words, or nil if there are none. No input can be read as syntax.
  static func query(_ text: String, in columns: String? = nil, prefixes: Bool = true) -> String? {
    let phrases = text.folded.utf8.split(separator: 32).prefix(64).map { word in
      "\"\(spacingIdeographs(String(decoding: word, as: UTF8.self)))\"" + (prefixes && word.count >= 3 ? "*" : "")
    }
    guard !phrases.isEmpty else { return nil }
    let query = phrases.joined(separator: " ")
    return columns.map { "{\($0)}: (\(query))" } ?? query
  }

  /// Scripts written without spaces are indexed a character at a time, and searched as phrases.
  private static func spacingIdeographs(_ text: String) -> String {
    var spaced = String.UnicodeScalarView()
    for scalar in text.unicodeScalars {
      switch scalar.value {
      case 0xE00...0xEFF, 0x2E80...0x9FFF, 0xAC00...0xD7AF, 0xF900...0xFAFF, 0x20000...0x3FFFF:
        spaced.append(contentsOf: [" ", scalar, " "])
      default: spaced.append(scalar)
      }
    }
    return String(spaced)
  }
}
