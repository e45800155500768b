extension Array where Element: Hashable {
  /// Keeps the first of each set of equal elements.
  mutating func removeRepeats() {
    // Comparing a few elements with each other is faster than hashing them.
    let mostComparedInPairs = 8
    guard count <= mostComparedInPairs else {
      removeRepeats { $0 }
      return
    }
    for index in indices.reversed() where self[..<index].contains(self[index]) {
      remove(at: index)
    }
  }

  /// Keeps the first element with each key.
  mutating func removeRepeats<Key: Hashable>(by key: (Element) -> Key) {
    if count > 2 {
      var seen: Set<Key> = []
      self = filter { seen.insert(key($0)).inserted }
    } else if count == 2, key(self[0]) == key(self[1]) {
      removeLast()
    }
  }
}
