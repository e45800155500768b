import Books
import Platform

/// The names by which citations, feeds and notes know books, such as `leguin1968wizard-k3x9qa`.
package struct LastingKeys: Sendable {
  /// All the keys, each ended by a zero, which takes a fraction of the memory of as many strings.
  private var bytes: [UInt8] = []
  private var starts: [Int: Int32] = [:]

  package init() {}

  package subscript(book: Int) -> String {
    starts[book].map { String(decoding: bytes[Int($0)...].prefix { $0 != 0 }, as: UTF8.self) } ?? String(book)
  }

  /// `record` is the book as it first arrived under `key`. The tail parts namesakes without regard to other books.
  package mutating func add(book: Int, _ record: Record, key: RecordKey) {
    func plain(_ bytes: some Sequence<UInt8>) -> String {
      String(decoding: bytes.filter { $0.isDigit || (97...122).contains($0) }.prefix(20), as: UTF8.self)
    }
    let surname = record.contributors.first.map { plain(PersonName.surname($0.name).folded.utf8) } ?? ""
    let word = record.title.map { plain(TitleKey.sortKey($0).utf8.prefix { $0 != 32 }) } ?? ""
    let year = (record.year ?? record.edition.year).map { String($0.magnitude) } ?? ""
    starts[book] = Int32(exactly: bytes.count)
    bytes.put(text: (surname.isEmpty ? "book" : surname) + year + word + "-" + BookKey(key).tail + "\0")
  }
}
