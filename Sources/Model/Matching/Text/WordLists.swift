import Books

/// Measures of how alike two lists of words are.
enum WordLists {
  private static let minorHashes: [UInt64] = Vocabulary.minorWords.map { FastHash.of($0.utf8) }

  /// Whether both have numbers, and not the same ones.
  static func haveDifferentNumbers(_ left: [String], _ right: [String]) -> Bool {
    let leftNumbers = numbers(in: left)
    let rightNumbers = numbers(in: right)
    return !leftNumbers.isEmpty && !rightNumbers.isEmpty && leftNumbers != rightNumbers
  }

  /// The share of the shorter list's significant words that the longer has too, from 0 to 1.
  static func overlap(_ left: [String], _ right: [String]) -> Double {
    let leftWords = significantWords(in: left)
    let rightWords = significantWords(in: right)

    let shared = leftWords.count(where: rightWords.contains)
    let shorter = min(leftWords.count, rightWords.count)
    return Double(shared) / Double(max(1, shorter))
  }

  /// The last two digits of each number, since "1936-1938" is also written "1936-38".
  private static func numbers(in words: [String]) -> Set<Substring> {
    Set(words.filter(\.startsWithDigit).map { $0.suffix(2) })
  }

  /// Hashes of the distinct words that are not minor, without a plural's s.
  private static func significantWords(in words: [String]) -> [UInt64] {
    var hashes: [UInt64] = []
    hashes.reserveCapacity(words.count)

    for word in words where !minorHashes.contains(FastHash.of(word.utf8)) {
      let pluralLength = word.utf8.last == UInt8(ascii: "s") ? 1 : 0
      let hash = FastHash.of(word.utf8.dropLast(pluralLength))
      if !hashes.contains(hash) { hashes.append(hash) }
    }
    return hashes
  }
}
