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
    return Self.isWithin(limit, Array(unicodeScalars)[...], Array(other.unicodeScalars)[...])
  }

  private static func isWithin(_ limit: Int, _ left: ArraySlice<Unicode.Scalar>, _ right: ArraySlice<Unicode.Scalar>)
    -> Bool
  {
    let same = zip(left, right).prefix { $0 == $1 }.count
    let (left, right) = (left.dropFirst(same), right.dropFirst(same))
    guard !left.isEmpty, !right.isEmpty else { return left.count + right.count <= limit }
    guard limit > 0 else { return false }
    let isSwap = left.prefix(2).elementsEqual(right.prefix(2).reversed())
    return [(1, 1), (1, 0), (0, 1), isSwap ? (2, 2) : (1, 1)].contains {
      isWithin(limit - 1, left.dropFirst($0), right.dropFirst($1))
    }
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
