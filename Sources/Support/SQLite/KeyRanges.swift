/// Some keys, and the ranges that cover them. Reading past a few unwanted rows is quicker than seeking each wanted one.
package struct KeyRanges {
  private static let widestGap: Int = 4

  private(set) var ranges: [ClosedRange<Int>] = []
  /// Nil if the ranges hold nothing else.
  private var wanted: Set<Int>?

  package init(_ keys: [Int]) {
    for key in keys.sorted() {
      if let last = ranges.last, (0...Self.widestGap).contains(key &- last.upperBound) {
        ranges[ranges.count - 1] = last.lowerBound...key
        if key &- last.upperBound > 1, wanted == nil { wanted = Set(keys) }
      } else {
        ranges.append(key...key)
      }
    }
  }

  /// For a key within the ranges.
  func contains(_ key: Int) -> Bool { wanted?.contains(key) ?? true }
}
