import Books
import Platform

/// The name by which citations, feeds and notes know a book, such as `leguin1968wizard-k3x9qa`.
package enum LastingKey {
  /// `record` is the book as it first arrived under `key`. The tail parts namesakes without regard to other books.
  package static func of(_ record: Record, key: RecordKey) -> String {
    func plain(_ text: some StringProtocol) -> String {
      String(text.filter { $0.isASCII && ($0.isLetter || $0.isNumber) }.prefix(20))
    }
    let surname = record.contributors.first.map { plain(PersonName.surname($0.name).folded) } ?? ""
    let word = record.title.flatMap { TitleKey.sortKey($0).split(separator: " ").first }.map(plain) ?? ""
    let year = (record.year ?? record.edition.year).map { String($0.magnitude) } ?? ""
    let hash = UInt64(SHA256.hex(of: key.source + "\n" + key.id).prefix(15), radix: 16) ?? 0
    return (surname.isEmpty ? "book" : surname) + year + word + "-" + String(hash, radix: 36).suffix(6)
  }
}
