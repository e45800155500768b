import CUTF8Proc

extension String {
  package var isASCII: Bool { withBytes { $0.reduce(0, |) < 0x80 } }

  /// The text in Unicode normal form C.
  package var composed: String {
    isASCII ? self : mapped(UTF8PROC_STABLE.rawValue | UTF8PROC_COMPOSE.rawValue)
  }

  /// The text in Unicode normal form KC, in which full-width letters and digits are the ordinary ones.
  package var narrowed: String {
    isASCII ? self : mapped(UTF8PROC_STABLE.rawValue | UTF8PROC_COMPOSE.rawValue | UTF8PROC_COMPAT.rawValue)
  }

  /// The text with differences of case removed, and nothing else: "C++" and "C#" stay apart.
  package var caseFolded: String {
    guard isASCII else {
      return mapped(UTF8PROC_STABLE.rawValue | UTF8PROC_COMPOSE.rawValue | UTF8PROC_CASEFOLD.rawValue)
    }
    return utf8.contains { $0.isCapital } ? lowercased() : self
  }

  /// Lower-case words without accents or apostrophes, one space apart: "L'Étranger: Roman" is "letranger roman".
  package var folded: String {
    (isASCII ? self : withoutAccents).withBytes { bytes in
      String(unsafeUninitializedCapacity: bytes.count) { words in
        var count = 0
        for byte in bytes where byte != UInt8(ascii: "'") {
          if byte.isLetter || byte.isDigit || byte >= 0x80 {
            words[count] = byte.isLetter ? byte | 0x20 : byte
            count += 1
          } else if count > 0, words[count - 1] != 32 {
            words[count] = 32
            count += 1
          }
        }
        return count > 0 && words[count - 1] == 32 ? count - 1 : count
      }
    }
  }

  /// Case-folded, with Latin letters made plain and all other punctuation turned into spaces.
  private var withoutAccents: String {
    let options = [UTF8PROC_DECOMPOSE, UTF8PROC_COMPAT, UTF8PROC_CASEFOLD, UTF8PROC_IGNORE]
    var plain = UnicodeScalarView()
    for scalar in mapped(options.reduce(0) { $0 | $1.rawValue }).unicodeScalars {
      switch scalar.value {
      case 0..<0x80: plain.append(scalar)
      // Accents and optional vowel points go. The marks of Indic scripts and kana are part of the spelling.
      case 0x300...0x36F, 0x591...0x5C7, 0x64B...0x65F, 0x1AB0...0x1AFF, 0x1DC0...0x1DFF, 0xFE20...0xFE2F: break
      case 0x2B9...0x2BF, 0x2018, 0x2019: break
      default:
        if let letters = Self.plainLetters[scalar] {
          plain.append(contentsOf: letters.unicodeScalars)
        } else {
          let category = utf8proc_category(Int32(scalar.value)).rawValue
          plain.append(category <= UTF8PROC_CATEGORY_NO.rawValue ? scalar : " ")
        }
      }
    }
    return String(plain).composed
  }

  /// Letters that Unicode does not take apart.
  private static let plainLetters: [Unicode.Scalar: String] = [
    "æ": "ae", "œ": "oe", "ø": "o", "đ": "d", "ð": "d", "ł": "l", "þ": "th", "ı": "i", "ħ": "h",
  ]

  /// Ordering a run of marks takes quadratic time, here and in every later comparison. So a run longer than any in
  /// real text is broken by an invisible joiner, as in the stream-safe format of Unicode's annex 15.
  private func mapped(_ options: UInt32) -> String {
    guard utf8.count > 1024 else { return mappedWhole(options) }
    var (result, start, run) = ("", startIndex, 0)
    for index in unicodeScalars.indices {
      let scalar = unicodeScalars[index]
      let isMark =
        scalar.value >= 0xAD && (scalar.properties.isGraphemeExtend || scalar.properties.isDefaultIgnorableCodePoint)
      run = isMark ? run + 1 : 0
      let isJoiner = scalar == "\u{34F}"
      guard run > 64 || isJoiner else { continue }
      result += String(unicodeScalars[start..<index]).mappedWhole(options) + (isJoiner ? "" : "\u{34F}")
      (start, run) = (index, isJoiner ? 0 : 1)
    }
    return result + String(unicodeScalars[start...]).mappedWhole(options)
  }

  private func mappedWhole(_ options: UInt32) -> String {
    withBytes { bytes in
      var result: UnsafeMutablePointer<UInt8>?
      let count = utf8proc_map(bytes.baseAddress, bytes.count, &result, utf8proc_option_t(options))
      defer { free(result) }
      guard count >= 0 else { return self }
      return String(decoding: UnsafeBufferPointer(start: result, count: count), as: UTF8.self)
    }
  }
}
