import Books

/// Where the value of a book's field came from, and why that value won. `explain` prints these.
package struct FieldOrigin: Sendable {
  /// Why a value won.
  package enum Reason: Sendable {
    /// The reader set the value, in this journal entry.
    case edit(entry: Int)
    /// No other source has a value.
    case onlySource
    /// The reader has said to believe this source first.
    case preferredSource
    /// The source has a better `SourceRank` than the next one with a value.
    case sourceRank
    /// The source comes first among sources of one rank.
    case tieBreak
    /// The source is the last that changed the value.
    case latestChange
    /// No source changed the value, and this row has the newest dates.
    case newestRow
    /// The source that would have won has the same rating, rounded.
    case partStars
    /// No source has an earlier date.
    case earliest
    /// A device has inferred the finish.
    case inferred
    /// No source has a value, and the lookup in this journal entry found one.
    case lookup(entry: Int, providerName: String)
    /// The cover was attached from a folder, in this journal entry.
    case attachedCover(entry: Int)
  }

  package var field: Field
  /// The record that gave the value. Nil for edits, lookups and attached covers.
  package var record: RecordKey?
  package var reason: Reason
}
