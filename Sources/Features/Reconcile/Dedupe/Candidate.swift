import Books
import Matching

/// As much of a record as dedupe needs.
package struct Candidate: Sendable {
  package let key: RecordKey
  /// False for a record that was pruned or undone.
  let isCurrent: Bool
  let profile: BookProfile

  // `UnnumberedVolumes` and `PairFinder` read these for every record. They are stored here, since reaching into each
  // profile would be a cache miss.

  /// The profile's `fullSignature`.
  let signature: UInt64
  /// A hash that is equal for rows of one source, title, author and binding.
  let rowKey: UInt64
  /// The ISBN without its check digit. ISBNs that a publisher gave out one after another have stems that differ by 1.
  let isbnStem: UInt64?
  /// Whether the title has a number.
  let isNumbered: Bool

  /// `cluster` is the one that an earlier dedupe has put the record in.
  package init(
    key: RecordKey, record: Record, from kind: SourceKind = .sheet, isCurrent: Bool = true, cluster: Int? = nil
  ) {
    self.key = key
    self.isCurrent = isCurrent
    profile = BookProfile(record, from: kind, cluster: cluster)
    signature = profile.fullSignature
    isNumbered = profile.title?.isNumbered ?? false

    if let isbn = record.edition.isbn {
      isbnStem = isbn.number / 10
    } else {
      isbnStem = nil
    }

    let binding = record.edition.format ?? ""
    let sourceAndBinding = FastHash.joining(FastHash.of(key.source.utf8), FastHash.of(binding.utf8))
    rowKey = FastHash.joining(sourceAndBinding, profile.signature)
  }
}
