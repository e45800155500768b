import Books
import Platform

/// A hash of a record's key. It names a book in any catalog that has the record, and reveals nothing about it.
package struct BookKey: Hashable, Sendable {
  /// Sixty bits of the digest are kept.
  private static let hexDigits: Int = 15
  /// The text has digits and small letters.
  private static let radix: Int = 36
  private static let tailLength: Int = 6

  private let hash: UInt64

  package init(_ key: RecordKey) {
    let digest = SHA256.hex(of: key.source + "\n" + key.id)
    hash = UInt64(digest.prefix(Self.hexDigits), radix: 16) ?? 0
  }

  package init?(text: some StringProtocol) {
    guard let hash = UInt64(text, radix: Self.radix) else { return nil }
    self.hash = hash
  }

  package var text: String { String(hash, radix: Self.radix) }

  /// The last six characters, which end the book's key in citations and notes: "k3x9qa" in `leguin1968wizard-k3x9qa`.
  package var tail: String { String(text.suffix(Self.tailLength)) }
}
