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
      let length = lengthOfForeignArticle(in: title, folded: folded, articles: articles)
      folded = String(folded.dropFirst(length))
    }

    return folded.withUTF8 { bytes in
      let rest = bytes.dropFirst(lengthOfEnglishArticle(in: bytes))
      return withNumbersInOrder(UnsafeBufferPointer(rebasing: rest))
    }
  }

  /// How many characters of `folded` a leading article takes, with its space. Zero if there is none.
  private static func lengthOfForeignArticle(in title: String, folded: String, articles: [String]) -> Int {
    // Folding drops the apostrophe, so "L'Étranger" is "letranger".
    if title.hasPrefix("L'") || title.hasPrefix("L’") { return 1 }

    guard let article = articles.first(where: { folded.hasPrefix($0 + " ") }) else { return 0 }
    return article.count + 1
  }

  /// How many bytes a leading article takes, with its space. Zero if there is none.
  private static func lengthOfEnglishArticle(in bytes: UnsafeBufferPointer<UInt8>) -> Int {
    let longestArticle = 3
    guard let space = bytes.prefix(longestArticle + 1).firstIndex(of: .space) else { return 0 }
    guard englishArticles.contains(String(utf8: bytes[..<space])) else { return 0 }
    return space + 1
  }

  /// Puts its length before each number, so that "book 9" (as "book 19") sorts before "book 10" (as "book 210").
  private static func withNumbersInOrder(_ bytes: UnsafeBufferPointer<UInt8>) -> String {
    guard bytes.contains(where: \.isDigit) else { return String(decoding: bytes, as: UTF8.self) }

    var key: [UInt8] = []
    var isInNumber = false
    for index in bytes.indices {
      let isDigit = bytes[index].isDigit
      if isDigit, !isInNumber {
        // The length has to fit in one digit.
        let length = bytes[index...].prefix(9).prefix(while: \.isDigit).count
        key.append(UInt8(ascii: "0") + UInt8(length))
      }
      isInNumber = isDigit
      key.append(bytes[index])
    }
    return String(decoding: key, as: UTF8.self)
  }
}
