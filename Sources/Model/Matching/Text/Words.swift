import Books

extension String {
  /// The folded words.
  var foldedWords: [String] {
    folded.withBytes { bytes in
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

  var startsWithDigit: Bool { utf8.first?.isDigit ?? false }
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
