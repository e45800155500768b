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
    func telling(_ words: [String]) -> Set<Substring> {
      Set(words.lazy.filter { !Vocabulary.minorWords.contains($0) }.map { $0.dropLast($0.hasSuffix("s") ? 1 : 0) })
    }
    let (left, right) = (telling(left), telling(right))
    return Double(left.intersection(right).count) / Double(max(1, min(left.count, right.count)))
  }
}
