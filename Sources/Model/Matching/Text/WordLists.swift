import Books

/// Measures of how alike two lists of words are.
enum WordLists {
  static func haveDifferentNumbers(_ left: [String], _ right: [String]) -> Bool {
    // The last two digits, since "1936-1938" is also written "1936-38".
    func numbers(_ words: [String]) -> Set<Substring> { Set(words.filter(\.startsWithDigit).map { $0.suffix(2) }) }
    let (left, right) = (numbers(left), numbers(right))
    return !left.isEmpty && !right.isEmpty && left != right
  }

  /// The share of the shorter list's telling words that the longer has too.
  static func overlap(_ left: [String], _ right: [String]) -> Double {
    let (left, right) = (telling(left), telling(right))
    let shared = left.count(where: right.contains)
    return Double(shared) / Double(max(1, min(left.count, right.count)))
  }

  /// Hashes of the distinct words that are not minor, without a plural's s.
  private static func telling(_ words: [String]) -> [UInt64] {
    var hashes: [UInt64] = []
    hashes.reserveCapacity(words.count)
    for word in words where !minorHashes.contains(FastHash.of(word.utf8)) {
      let hash = FastHash.of(word.utf8.dropLast(word.utf8.last == UInt8(ascii: "s") ? 1 : 0))
      if !hashes.contains(hash) { hashes.append(hash) }
    }
    return hashes
  }

  private static let minorHashes: [UInt64] = Vocabulary.minorWords.map { FastHash.of($0.utf8) }
}
