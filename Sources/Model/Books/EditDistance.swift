extension String {
  /// Whether at most `limit` letters added, dropped, changed or swapped turn this word into `other`.
  package func isWithin(_ limit: Int, editsOf other: String) -> Bool {
    guard abs(utf8.count - other.utf8.count) <= limit else { return false }

    guard isASCII, other.isASCII else {
      let scalars = Array(unicodeScalars)
      let otherScalars = Array(other.unicodeScalars)
      return scalars[...].isWithin(limit, editsOf: otherScalars[...])
    }
    return withBytes { bytes in
      other.withBytes { otherBytes in bytes[...].isWithin(limit, editsOf: otherBytes[...]) }
    }
  }
}

extension RandomAccessCollection where SubSequence == Self, Element: Equatable {
  /// Skips the common start, and then tries each kind of edit at the first difference.
  fileprivate func isWithin(_ limit: Int, editsOf other: Self) -> Bool {
    var left = self
    var right = other
    while let letter = left.first, letter == right.first {
      left = left.dropFirst()
      right = right.dropFirst()
    }
    if left.isEmpty || right.isEmpty { return left.count + right.count <= limit }
    guard limit > 0 else { return false }

    func restMatches(skipping leftCount: Int, and rightCount: Int) -> Bool {
      left.dropFirst(leftCount).isWithin(limit - 1, editsOf: right.dropFirst(rightCount))
    }

    // A letter that is changed, dropped or added.
    if restMatches(skipping: 1, and: 1) { return true }
    if restMatches(skipping: 1, and: 0) { return true }
    if restMatches(skipping: 0, and: 1) { return true }

    let isSwap = left.first == right.dropFirst().first && right.first == left.dropFirst().first
    return isSwap && restMatches(skipping: 2, and: 2)
  }
}
