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
    var (shared, next) = (0, 0)
    for word in left {
      while next < right.count, right[next] < word { next += 1 }
      if next < right.count, right[next] == word { shared += 1 }
    }
    return Double(shared) / Double(max(1, min(left.count, right.count)))
  }

  /// Hashes of the words that are not minor, without a plural's s. They are sorted, and each is there once.
  private static func telling(_ words: [String]) -> [UInt64] {
    var hashes: [UInt64] = []
    hashes.reserveCapacity(words.count)
    for word in words {
      let bytes = word.utf8
      let hash = FastHash.of(bytes)
      if minorHashes.contains(hash) { continue }
      hashes.append(bytes.last == UInt8(ascii: "s") ? FastHash.of(bytes.dropLast()) : hash)
    }
    hashes.sort()
    var last: UInt64?
    hashes.removeAll { hash in
      defer { last = hash }
      return hash == last
    }
    return hashes
  }

  private static let minorHashes: [UInt64] = Vocabulary.minorWords.map { FastHash.of($0.utf8) }
}
