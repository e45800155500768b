import Books
import Platform

/// A hash of a record's key. It names a book in any catalog that has the record, and tells a stranger nothing.
package struct BookKey: Hashable, Sendable {
  private let hash: UInt64

  package init(_ key: RecordKey) {
    hash = UInt64(SHA256.hex(of: key.source + "\n" + key.id).prefix(15), radix: 16) ?? 0
  }

  package init?(text: some StringProtocol) {
    guard let hash = UInt64(text, radix: 36) else { return nil }
    self.hash = hash
  }

  package var text: String { String(hash, radix: 36) }

  /// The end of the book's key in citations and notes.
  package var tail: String { String(text.suffix(6)) }
}
