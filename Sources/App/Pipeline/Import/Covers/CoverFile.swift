/// What became of one file in a folder of covers.
package struct CoverFile {
  package enum Outcome: String, CaseIterable {
    case attached
    /// Its book already has it.
    case unchanged
    /// Its book has another of the folder's images.
    case surplus = "spare"
    case unmatched, ambiguous, unusable
  }

  package let path: String
  package var outcome: Outcome
  /// The ids of the books that its name fits.
  package var books: [Int]
}
