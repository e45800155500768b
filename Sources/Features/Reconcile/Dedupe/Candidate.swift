import Books
import Matching

/// As much of a record as dedupe needs.
package struct Candidate: Sendable {
  package let key: RecordKey
  /// False for a record that was pruned or undone.
  let isCurrent: Bool
  let profile: BookProfile

  // The rest is stored inline, since a pass that visits every profile would have a cache miss for each.

  /// The profile's `fullSignature`.
  let signature: UInt64
  /// Whether the title has a number.
  let isNumbered: Bool
  /// The ISBN without its check digit, or 0 if there is none.
  let isbn: UInt64
  /// A hash that is equal for rows of one source, title, author and binding.
  let rowKey: UInt64

  package init(key: RecordKey, record: Record, isCurrent: Bool = true) {
    self.key = key
    self.isCurrent = isCurrent
    profile = BookProfile(record)
    signature = profile.fullSignature
    isNumbered = profile.title?.isNumbered ?? false

    let wholeISBN = record.edition.isbn?.number ?? 0
    isbn = wholeISBN / 10

    let binding = record.edition.format ?? ""
    let sourceAndBinding = FastHash.joining(FastHash.of(key.source.utf8), FastHash.of(binding.utf8))
    rowKey = FastHash.joining(sourceAndBinding, profile.signature)
  }
}
