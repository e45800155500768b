/// Keys for titles. Catalogs store what follows from these, so their answers never change.
package enum TitleKey {
  package static let englishArticles: [String] = ["the", "a", "an"]
  /// By language code.
  package static let foreignArticles: [String: [String]] = [
    "de": ["der", "die", "das", "ein", "eine"], "fr": ["le", "la", "les", "un", "une"],
    "es": ["el", "la", "los", "las", "un", "una"], "it": ["il", "lo", "la", "i", "gli", "le", "un", "una"],
    "nl": ["de", "het", "een"], "pt": ["o", "os", "as", "um", "uma"],
  ]

  /// Folded, without a leading article, and with numbers in the order of their values.
  ///
  /// Articles of other languages count only in books known to be in them, since "Die" also starts English titles.
  package static func sortKey(_ title: String, language: String? = nil) -> String {
    var folded = title.folded
    if let language, let articles = foreignArticles[language] {
      let isElided = title.hasPrefix("L'") || title.hasPrefix("L’")
      let article = isElided ? "l" : articles.lazy.map { $0 + " " }.first(where: folded.hasPrefix) ?? ""
      folded = String(folded.dropFirst(article.count))
    }
    return folded.withUTF8 { whole in
      let space = whole.prefix(4).firstIndex(of: 32) ?? 0
      let hasArticle = space > 0 && englishArticles.contains(String(validated: whole[..<space]))
      let bytes = whole.dropFirst(hasArticle ? space + 1 : 0)
      return String(unsafeUninitializedCapacity: bytes.count + bytes.count(where: \.isDigit)) { key in
        var count = 0
        var isInNumber = false
        for index in bytes.indices {
          let isDigit = bytes[index].isDigit
          if isDigit, !isInNumber {
            // A number starts with its length, so that 9 comes before 10.
            key[count] = 48 + UInt8(bytes[index...].prefix(9).prefix(while: \.isDigit).count)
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
  ///
  /// This decides which rows share a record's key, so it cannot follow the rules of `Matching`, which may improve.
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
    Set(title.folded.split(separator: " ").filter { $0 != "and" && !englishArticles.contains(String($0)) })
  }

  private static func isNumber(_ word: Substring) -> Bool { word.utf8.allSatisfy(\.isDigit) }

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
}
