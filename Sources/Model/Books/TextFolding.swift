import CUTF8Proc

/// Normalized forms of text, for comparing it. Stored keys depend on `folded`, so its answers never change.
extension String {
  package var isASCII: Bool {
    let allBits = withBytes { $0.reduce(0, |) }
    return !allBits.isBeyondASCII
  }

  /// The text in Unicode normal form C.
  package var composed: String {
    if isASCII { return self }
    return normalized(UTF8PROC_STABLE.rawValue | UTF8PROC_COMPOSE.rawValue)
  }

  /// The text in Unicode normal form KC, in which full-width letters and digits are the ordinary ones.
  package var narrowed: String {
    if isASCII { return self }
    return normalized(UTF8PROC_STABLE.rawValue | UTF8PROC_COMPOSE.rawValue | UTF8PROC_COMPAT.rawValue)
  }

  /// The text with differences of case removed, and nothing else: "C++" and "C#" stay apart.
  package var caseFolded: String {
    guard isASCII else {
      return normalized(UTF8PROC_STABLE.rawValue | UTF8PROC_COMPOSE.rawValue | UTF8PROC_CASEFOLD.rawValue)
    }
    let hasCapital = utf8.contains { $0.isCapital }
    return hasCapital ? lowercased() : self
  }

  /// Lower-case words without accents or apostrophes, one space apart: "L'Étranger: Roman" is "letranger roman".
  package var folded: String {
    let plain = isASCII ? self : withoutAccents
    return plain.withBytes { bytes in
      String(unsafeUninitializedCapacity: bytes.count) { words in Self.writeWords(of: bytes, to: words) }
    }
  }

  /// Writes the words in lower case and one space apart, and returns how many bytes they take.
  @inline(__always)
  private static func writeWords(of bytes: UnsafeBufferPointer<UInt8>, to words: UnsafeMutableBufferPointer<UInt8>)
    -> Int
  {
    var count = 0
    for byte in bytes where byte != UInt8(ascii: "'") {
      if byte.isLetter || byte.isDigit || byte.isBeyondASCII {
        words[count] = byte.isLetter ? byte.withLowercaseBit : byte
        count += 1
      } else if count > 0, words[count - 1] != .space {
        words[count] = .space
        count += 1
      }
    }

    if count > 0, words[count - 1] == .space { count -= 1 }
    return count
  }

  /// Case-folded, with Latin letters made plain and all punctuation outside ASCII turned into spaces.
  private var withoutAccents: String {
    let options =
      UTF8PROC_DECOMPOSE.rawValue | UTF8PROC_COMPAT.rawValue | UTF8PROC_CASEFOLD.rawValue | UTF8PROC_IGNORE.rawValue

    var plain = UnicodeScalarView()
    for scalar in normalized(options).unicodeScalars {
      if scalar.isASCII {
        plain.append(scalar)
      } else if scalar.isAccent || scalar.isApostrophe {
        continue
      } else if let letters = Self.plainLetters[scalar] {
        plain.append(contentsOf: letters.unicodeScalars)
      } else {
        plain.append(scalar.isPartOfWord ? scalar : " ")
      }
    }
    return String(plain).composed
  }

  /// Letters that Unicode does not take apart.
  private static let plainLetters: [Unicode.Scalar: String] = [
    "æ": "ae", "œ": "oe", "ø": "o", "đ": "d", "ð": "d", "ł": "l", "þ": "th", "ı": "i", "ħ": "h",
  ]

  /// Applies utf8proc's options.
  ///
  /// Ordering a run of combining marks takes quadratic time, here and in every later comparison. So in a long text, a
  /// run longer than any in real text is broken by an invisible joiner, as in the stream-safe format of Unicode's
  /// annex 15.
  private func normalized(_ options: UInt32) -> String {
    let longestUncheckedText = 1024
    guard utf8.count > longestUncheckedText else { return normalizedInOnePiece(options) }

    let longestRun = 64
    let joiner: Unicode.Scalar = "\u{34F}"
    var result = ""
    var pieceStart = startIndex
    var runLength = 0

    for index in unicodeScalars.indices {
      let scalar = unicodeScalars[index]
      runLength = scalar.isMarkOrInvisible ? runLength + 1 : 0
      guard scalar == joiner || runLength > longestRun else { continue }

      result += String(unicodeScalars[pieceStart..<index]).normalizedInOnePiece(options)
      pieceStart = index
      if scalar == joiner {
        // The text has a joiner of its own here, so normalizing twice adds no more of them.
        runLength = 0
      } else {
        result.unicodeScalars.append(joiner)
        runLength = 1
      }
    }
    return result + String(unicodeScalars[pieceStart...]).normalizedInOnePiece(options)
  }

  /// The text is unchanged if utf8proc fails.
  private func normalizedInOnePiece(_ options: UInt32) -> String {
    withBytes { bytes in
      var result: UnsafeMutablePointer<UInt8>?
      let count = utf8proc_map(bytes.baseAddress, bytes.count, &result, utf8proc_option_t(options))
      defer { free(result) }

      guard count >= 0 else { return self }
      return String(decoding: UnsafeBufferPointer(start: result, count: count), as: UTF8.self)
    }
  }
}

extension Unicode.Scalar {
  /// A combining accent, or an optional vowel point of Hebrew or Arabic. The marks of Indic scripts and kana are not
  /// included, since they are part of the spelling.
  fileprivate var isAccent: Bool {
    switch value {
    case 0x300...0x36F, 0x591...0x5C7, 0x64B...0x65F, 0x1AB0...0x1AFF, 0x1DC0...0x1DFF, 0xFE20...0xFE2F: true
    default: false
    }
  }

  /// A curly apostrophe, or one of the modifier letters that look like it.
  fileprivate var isApostrophe: Bool {
    switch value {
    case 0x2B9...0x2BF, 0x2018, 0x2019: true
    default: false
    }
  }

  /// A letter, a mark, a number or an unassigned code point. Those come first among utf8proc's categories.
  fileprivate var isPartOfWord: Bool { utf8proc_category(Int32(value)).rawValue <= UTF8PROC_CATEGORY_NO.rawValue }

  fileprivate var isMarkOrInvisible: Bool {
    // The soft hyphen is the first of them, so most text needs no look-up.
    let softHyphen: UInt32 = 0xAD
    return value >= softHyphen && (properties.isGraphemeExtend || properties.isDefaultIgnorableCodePoint)
  }
}
