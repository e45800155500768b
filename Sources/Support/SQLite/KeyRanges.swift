/// Some keys, and the ranges that cover them. Reading past a few unwanted rows is quicker than seeking each wanted one.
///
/// The keys 1, 2, 5 and 20 give the ranges `1...5` and `20...20`. A reader queries each range, and skips the rows 3 and
/// 4 by asking `contains`.
package struct KeyRanges {
  /// Keys that differ by no more than this share a range.
  private static let widestGap: Int = 4

  private(set) var ranges: [ClosedRange<Int>] = []
  /// Nil if the ranges hold no other keys.
  private var wanted: Set<Int>?

  package init(_ keys: [Int]) {
    var coversOtherKeys = false
    for key in keys.sorted() {
      guard let last = ranges.last else {
        ranges.append(key...key)
        continue
      }

      // The gap wraps around to a negative number if the keys are very far apart.
      let gap = key &- last.upperBound
      if (0...Self.widestGap).contains(gap) {
        ranges[ranges.count - 1] = last.lowerBound...key
        coversOtherKeys = coversOtherKeys || gap > 1
      } else {
        ranges.append(key...key)
      }
    }

    if coversOtherKeys {
      wanted = Set(keys)
    }
  }

  /// Whether a key within the ranges is one of those given.
  func contains(_ key: Int) -> Bool {
    guard let wanted else { return true }
    return wanted.contains(key)
  }
}
