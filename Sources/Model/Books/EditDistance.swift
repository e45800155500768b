extension String {
  /// Whether at most `limit` letters added, dropped, changed or swapped turn this word into `other`.
  package func isWithin(_ limit: Int, editsOf other: String) -> Bool {
    guard abs(utf8.count - other.utf8.count) <= limit else { return false }
    guard isASCII, other.isASCII else {
      return Array(unicodeScalars)[...].isWithin(limit, editsOf: Array(other.unicodeScalars)[...])
    }
    return withBytes { bytes in other.withBytes { bytes[...].isWithin(limit, editsOf: $0[...]) } }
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
