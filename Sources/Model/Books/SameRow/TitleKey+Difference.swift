extension TitleKey {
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
