import Matching

/// A graded pair of records, as indices into the sorted candidates.
struct Pair {
  let left: Int
  let right: Int
  let verdict: Verdict
  private let rank: Int

  init(_ one: Int, _ other: Int, _ verdict: Verdict) {
    (left, right) = (min(one, other), max(one, other))
    self.verdict = verdict
    rank = verdict.rank
  }

  static func isStronger(_ one: Pair, than other: Pair) -> Bool {
    (one.rank, one.left, one.right) < (other.rank, other.left, other.right)
  }
}
