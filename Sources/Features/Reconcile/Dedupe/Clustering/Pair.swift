import Matching

/// Two records and the verdict on them. The records are indices into the sorted candidates.
struct Pair {
  /// The lower of the two indices.
  let left: Int
  let right: Int
  let verdict: Verdict
  /// The verdict's rank, which is too slow to look up while sorting.
  private let rank: Int

  init(_ one: Int, _ other: Int, _ verdict: Verdict) {
    left = min(one, other)
    right = max(one, other)
    self.verdict = verdict
    rank = verdict.rank
  }

  /// Orders pairs by their verdicts, and then by their records.
  static func isStronger(_ one: Pair, than other: Pair) -> Bool {
    (one.rank, one.left, one.right) < (other.rank, other.left, other.right)
  }
}
