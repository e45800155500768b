import Books

extension String {
  /// The folded words: "les" and "miserables" for "Les Misérables".
  var foldedWords: [String] {
    folded.withBytes { bytes in
      var words: [String] = []
      words.reserveCapacity(bytes.count { $0 == .space } + 1)

      var start = 0
      for end in 0...bytes.count where end == bytes.count || bytes[end] == .space {
        if end > start {
          let word = UnsafeBufferPointer(rebasing: bytes[start..<end])
          words.append(String(decoding: word, as: UTF8.self))
        }
        start = end + 1
      }
      return words
    }
  }

  var startsWithDigit: Bool { utf8.first?.isDigit ?? false }
}

extension Sequence<String> {
  /// A hash of the words run together, so that "Salt Marsh" is "Saltmarsh". Numbers stay apart: "1 2" is not "12".
  var joinedHash: UInt64 {
    var hash = FastHash.seed
    var followsNumber = false
    for word in self {
      let isNumber = word.startsWithDigit
      if isNumber, followsNumber { hash = FastHash.adding(.space, to: hash) }
      for byte in word.utf8 {
        hash = FastHash.adding(byte, to: hash)
      }
      followsNumber = isNumber
    }
    return hash
  }
}

extension ArraySlice<String> {
  var second: String? {
    guard count > 1 else { return nil }
    return self[startIndex + 1]
  }
}
