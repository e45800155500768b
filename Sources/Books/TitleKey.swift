/// Keys for titles.
package enum TitleKey {
  /// Folded, without a leading article, and with numbers in the order of their values.
  ///
  /// Articles of other languages count only in books known to be in them, since "Die" also starts English titles.
  package static func sortKey(_ title: String, language: String? = nil) -> String {
    var folded = title.folded
    if let language, language != "en", let articles = foreignArticles[language] {
      let isElided = title.hasPrefix("L'") || title.hasPrefix("L’")
      let article = isElided ? "l" : articles.first(where: folded.hasPrefix) ?? ""
      folded = String(folded.dropFirst(article.count))
    }
    return folded.withUTF8 { whole in
      let skipped = whole.starts(with: "the ".utf8) ? 4 : whole.starts(with: "an ".utf8) ? 3 : 0
      let bytes = whole.dropFirst(whole.starts(with: "a ".utf8) ? 2 : skipped)
      return String(unsafeUninitializedCapacity: bytes.count + bytes.count { $0 &- 48 < 10 }) { key in
        var count = 0
        var isInNumber = false
        for index in bytes.indices {
          let isDigit = bytes[index] &- 48 < 10
          if isDigit, !isInNumber {
            // A number starts with its length, so that 9 comes before 10.
            key[count] = 48 + UInt8(bytes[index...].prefix(9).prefix { $0 &- 48 < 10 }.count)
            count += 1
          }
          isInNumber = isDigit
          key[count] = bytes[index]
          count += 1
        }
        return count
      }
    }
  }

  /// Whether two titles name different books, rather than one book with a subtitle added or a slip mended.
  package static func clearlyDiffer(_ first: String?, _ second: String?) -> Bool {
    guard let first, let second, first != second else { return false }
    let (left, right) = (words(first), words(second))
    let (leftNumbers, rightNumbers) = (left.filter(isNumber), right.filter(isNumber))
    if !leftNumbers.isSubset(of: rightNumbers), !rightNumbers.isSubset(of: leftNumbers) { return true }
    if left.isSubset(of: right) || right.isSubset(of: left) {
      return !startsLike(first, second) && !startsLike(second, first) && left != right
    }
    let (onlyLeft, onlyRight) = (left.subtracting(right), right.subtracting(left))
    guard onlyLeft.count == 1, onlyRight.count == 1, let one = onlyLeft.first, let other = onlyRight.first else {
      return true
    }
    return !isSlip(Array(one.utf8), Array(other.utf8))
  }

  private static func words(_ title: String) -> Set<Substring> {
    Set(title.folded.split(separator: " ")).subtracting(["the", "a", "an", "and"])
  }

  private static func isNumber(_ word: Substring) -> Bool { word.utf8.allSatisfy { $0 &- 48 < 10 } }

  /// Whether `whole` is `start` followed by a subtitle or a remark.
  private static func startsLike(_ whole: String, _ start: String) -> Bool {
    words(String(whole.prefix { !":;,(—–".contains($0) })) == words(start)
  }

  /// Whether two words of some length differ by a letter or two in one place.
  private static func isSlip(_ one: [UInt8], _ other: [UInt8]) -> Bool {
    let head = zip(one, other).prefix { $0 == $1 }.count
    let tail = zip(one[head...].reversed(), other[head...].reversed()).prefix { $0 == $1 }.count
    return head + tail >= 3 && max(one.count, other.count) - head - tail <= 2
  }

  private static let foreignArticles: [String: [String]] = [
    "de": ["der ", "die ", "das ", "ein ", "eine "], "fr": ["le ", "la ", "les ", "un ", "une "],
    "es": ["el ", "la ", "los ", "las ", "un ", "una "],
    "it": ["il ", "lo ", "la ", "i ", "gli ", "le ", "un ", "una "],
    "nl": ["de ", "het ", "een "], "pt": ["o ", "os ", "as ", "um ", "uma "],
  ]
}
