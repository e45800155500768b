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
      let hasArticle = space > 0 && englishArticles.contains(String(utf8: whole[..<space]))
      return withNumbersInOrder(UnsafeBufferPointer(rebasing: whole.dropFirst(hasArticle ? space + 1 : 0)))
    }
  }

  /// A number starts with its length, so that 9 comes before 10.
  private static func withNumbersInOrder(_ bytes: UnsafeBufferPointer<UInt8>) -> String {
    guard bytes.contains(where: \.isDigit) else { return String(decoding: bytes, as: UTF8.self) }
    var key: [UInt8] = []
    var isInNumber = false
    for index in bytes.indices {
      let isDigit = bytes[index].isDigit
      if isDigit, !isInNumber { key.append(48 + UInt8(bytes[index...].prefix(9).prefix(while: \.isDigit).count)) }
      isInNumber = isDigit
      key.append(bytes[index])
    }
    return String(decoding: key, as: UTF8.self)
  }
}
