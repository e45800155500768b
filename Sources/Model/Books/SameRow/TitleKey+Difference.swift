extension TitleKey {
  /// Whether two titles name different books, rather than one book with a subtitle added or a typo corrected.
  ///
  /// This decides which rows share a record's key, so it cannot follow the rules of `Matching`, which may improve.
  package static func clearlyDiffer(_ left: String?, _ right: String?) -> Bool {
    guard let left, let right, left != right else { return false }
    let leftWords = significantWords(of: left)
    let rightWords = significantWords(of: right)

    // "Saga 1" and "Saga 2".
    let leftNumbers = leftWords.filter(isNumber)
    let rightNumbers = rightWords.filter(isNumber)
    if !isEitherASubset(leftNumbers, rightNumbers) { return true }

    // "Emma: A Novel" is "Emma", and "Hobbit, The" is "The Hobbit". But "Dune Messiah" is not "Dune".
    if isEitherASubset(leftWords, rightWords) {
      let differBySubtitle = mainWords(of: left) == rightWords || mainWords(of: right) == leftWords
      return !differBySubtitle && leftWords != rightWords
    }

    // "Frankenstien" is "Frankenstein".
    return !differByOneTypo(leftWords, rightWords)
  }

  /// The folded words, without "and" and English articles.
  private static func significantWords(of title: String) -> Set<Substring> {
    let words = title.folded.split(separator: " ").filter { word in
      word != "and" && !englishArticles.contains(String(word))
    }
    return Set(words)
  }

  /// The significant words before a subtitle or a remark.
  private static func mainWords(of title: String) -> Set<Substring> {
    let mainTitle = title.prefix { !":;,(—–".contains($0) }
    return significantWords(of: String(mainTitle))
  }

  private static func isNumber(_ word: Substring) -> Bool { word.utf8.allSatisfy(\.isDigit) }

  private static func isEitherASubset(_ left: Set<Substring>, _ right: Set<Substring>) -> Bool {
    left.isSubset(of: right) || right.isSubset(of: left)
  }

  /// Whether each title has one word that the other lacks, and those two words are nearly the same.
  private static func differByOneTypo(_ left: Set<Substring>, _ right: Set<Substring>) -> Bool {
    let onlyLeft = left.subtracting(right)
    let onlyRight = right.subtracting(left)
    guard onlyLeft.count == 1, onlyRight.count == 1 else { return false }
    guard let leftWord = onlyLeft.first, let rightWord = onlyRight.first else { return false }
    return areNearlyTheSame(Array(leftWord.utf8), Array(rightWord.utf8))
  }

  /// Whether two words share at least three bytes at their ends, and differ by at most two bytes between those.
  private static func areNearlyTheSame(_ left: [UInt8], _ right: [UInt8]) -> Bool {
    let sharedStart = commonPrefixLength(left, right)
    let sharedEnd = commonPrefixLength(left[sharedStart...].reversed(), right[sharedStart...].reversed())
    let shared = sharedStart + sharedEnd
    let differing = max(left.count, right.count) - shared
    return shared >= 3 && differing <= 2
  }

  private static func commonPrefixLength(_ left: some Sequence<UInt8>, _ right: some Sequence<UInt8>) -> Int {
    var length = 0
    for (leftByte, rightByte) in zip(left, right) {
      guard leftByte == rightByte else { break }
      length += 1
    }
    return length
  }
}
