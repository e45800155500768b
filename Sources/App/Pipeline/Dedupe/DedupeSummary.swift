import Matching

/// What a run of dedupe did, or would do.
package struct DedupeSummary: Sendable {
  /// Books that became one.
  package struct Merge: Sendable {
    /// Their ids before, lowest first.
    package let books: [Int]
    /// The rules that matched them, strongest first.
    package let rules: [MatchRule]
  }

  /// Two books that may be one.
  package struct Doubt: Sendable {
    package let left: Int
    package let right: Int
    package let reason: DoubtReason
  }

  package var booksBefore: Int = 0
  package var booksAfter: Int = 0
  package var merges: [Merge] = []
  /// Books that were divided because their records no longer match.
  package var divided: Int = 0
  /// Books that turned out to be copies of one that the reader had deleted, and went with it.
  package var deleted: Int = 0
  /// Spellings of authors' names that were newly found to be another's.
  package var spellingsUnited: Int = 0
  /// The pairs that were not merged, likeliest first.
  package var doubts: [Doubt] = []

  /// How many books went into another.
  package var duplicates: Int {
    merges.reduce(0) { total, merge in total + merge.books.count - 1 }
  }
}
