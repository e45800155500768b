import Books
import Matching

/// As much of a record as dedupe needs.
package struct Candidate: Sendable {
  package let key: RecordKey
  /// False for a record that was pruned or undone.
  let isCurrent: Bool
  let profile: BookProfile
  /// Its ISBN without the check digit, and a key that is equal for rows of one source, title, author and binding.
  let printing: (number: UInt64, key: UInt64)?

  package init(key: RecordKey, record: Record, isCurrent: Bool = true) {
    let profile = BookProfile(record)
    (self.key, self.isCurrent, self.profile) = (key, isCurrent, profile)
    let row = FastHash.joining(FastHash.of(key.source.utf8), FastHash.of((record.edition.format ?? "").utf8))
    printing = record.edition.isbn.map { ($0.number / 10, FastHash.joining(row, profile.signature)) }
  }
}
