import Books

extension String {
  /// The folded words.
  var foldedWords: [String] {
    var text = folded
    return text.withUTF8 { bytes in
      var words: [String] = []
      words.reserveCapacity(bytes.reduce(1) { $1 == 32 ? $0 + 1 : $0 })
      var start = 0
      for end in 0...bytes.count where end == bytes.count || bytes[end] == 32 {
        if end > start {
          words.append(String(decoding: UnsafeBufferPointer(rebasing: bytes[start..<end]), as: UTF8.self))
        }
        start = end + 1
      }
      return words
    }
  }

  var startsWithDigit: Bool { (utf8.first ?? 0) &- 48 < 10 }

  /// Whether at most `limit` letters added, dropped, changed or swapped turn this word into `other`.
  func isWithin(_ limit: Int, editsOf other: String) -> Bool {
    guard abs(utf8.count - other.utf8.count) <= limit else { return false }
    guard isASCII, other.isASCII else {
      return Array(unicodeScalars)[...].isWithin(limit, editsOf: Array(other.unicodeScalars)[...])
    }
    var (word, other) = (self, other)
    return word.withUTF8 { bytes in other.withUTF8 { bytes[...].isWithin(limit, editsOf: $0[...]) } }
  }
}

extension RandomAccessCollection where SubSequence == Self, Element: Equatable {
  fileprivate func isWithin(_ limit: Int, editsOf other: Self) -> Bool {
    var (left, right) = (self, other)
    while let letter = left.first, letter == right.first { (left, right) = (left.dropFirst(), right.dropFirst()) }
    guard !left.isEmpty, !right.isEmpty else { return left.count + right.count <= limit }
    guard limit > 0 else { return false }
    func fitsAfter(_ ours: Int, _ theirs: Int) -> Bool {
      left.dropFirst(ours).isWithin(limit - 1, editsOf: right.dropFirst(theirs))
    }
    let isSwap = left.first == right.dropFirst().first && right.first == left.dropFirst().first
    return fitsAfter(1, 1) || fitsAfter(1, 0) || fitsAfter(0, 1) || (isSwap && fitsAfter(2, 2))
  }
}

extension Sequence<String> {
  /// A hash of the words run together, so that "Spy Catcher" is "Spycatcher". Numbers stay apart.
  var runTogether: UInt64 {
    var hash = FastHash.seed
    var followsNumber = false
    for word in self {
      let isNumber = word.startsWithDigit
      if isNumber, followsNumber { hash = FastHash.adding(32, to: hash) }
      for byte in word.utf8 { hash = FastHash.adding(byte, to: hash) }
      followsNumber = isNumber
    }
    return hash
  }
}

func wordSet(_ words: String) -> Set<String> {
  Set(words.split(whereSeparator: \.isWhitespace).map(String.init))
}
