import Books
import Matching

/// As much of a record as dedupe needs.
package struct Candidate: Sendable {
  package let key: RecordKey
  /// False for a record that was pruned or undone.
  let isCurrent: Bool
  let profile: BookProfile
  // These are copied out of the profile, since a pass that visits every profile waits on memory for each.
  let signature: UInt64
  let isNumbered: Bool
  /// Without the check digit; 0 if there is none.
  let isbn: UInt64
  /// Equal for rows of one source, title, author and binding.
  let rowKey: UInt64

  package init(key: RecordKey, record: Record, isCurrent: Bool = true) {
    (self.key, self.isCurrent, profile) = (key, isCurrent, BookProfile(record))
    (signature, isNumbered) = (profile.fullSignature, profile.title?.isNumbered ?? false)
    isbn = (record.edition.isbn?.number ?? 0) / 10
    let source = FastHash.joining(FastHash.of(key.source.utf8), FastHash.of((record.edition.format ?? "").utf8))
    rowKey = FastHash.joining(source, profile.signature)
  }
}
