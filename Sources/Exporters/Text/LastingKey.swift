import Books
import Platform

/// The name by which citations, feeds and notes know a book, such as `leguin1968wizard-k3x9qa`.
package enum LastingKey {
  /// `record` is the book as it first arrived under `key`. The tail parts namesakes without regard to other books.
  package static func of(_ record: Record, key: RecordKey) -> String {
    func plain(_ bytes: some Sequence<UInt8>) -> String {
      String(decoding: bytes.filter { $0.isDigit || (97...122).contains($0) }.prefix(20), as: UTF8.self)
    }
    let surname = record.contributors.first.map { plain(PersonName.surname($0.name).folded.utf8) } ?? ""
    let word = record.title.map { plain(TitleKey.sortKey($0).utf8.prefix { $0 != 32 }) } ?? ""
    let year = (record.year ?? record.edition.year).map { String($0.magnitude) } ?? ""
    let hash = UInt64(SHA256.hex(of: key.source + "\n" + key.id).prefix(15), radix: 16) ?? 0
    return (surname.isEmpty ? "book" : surname) + year + word + "-" + String(hash, radix: 36).suffix(6)
  }
}
