import Books
import Platform

/// The names by which citations, feeds and notes know books, such as `leguin1968wizard-k3x9qa`.
///
/// A key has the surname, the year and the first word of the title as the book first arrived, so later edits do not
/// change it. Its tail is from a hash, which keeps two books of one name apart whatever other books there are.
package struct StableKeys: Sendable {
  /// All the keys, each ended by a zero, which takes a fraction of the memory of as many strings.
  private var bytes: [UInt8] = []
  /// Where each book's key starts in `bytes`, by the book's id.
  private var starts: [Int: Int32] = [:]

  package init() {}

  /// The key of the book with this id, or the id itself for a book that was not added.
  package subscript(book: Int) -> String {
    guard let start = starts[book] else { return String(book) }
    let key = bytes[Int(start)...].prefix { $0 != 0 }
    return String(decoding: key, as: UTF8.self)
  }

  /// `record` is the book as it first arrived under `key`.
  package mutating func add(book: Int, _ record: Record, key: RecordKey) {
    let name = Self.surname(in: record) + Self.year(in: record) + Self.firstTitleWord(in: record)
    starts[book] = Int32(exactly: bytes.count)
    bytes.put(text: name + "-" + BookKey(key).tail + "\0")
  }

  /// "book" stands in where there is no surname in Latin letters.
  private static func surname(in record: Record) -> String {
    let fallback = "book"
    guard let person = record.contributors.first else { return fallback }
    let surname = keyPart(from: PersonName.surname(person.name).folded.utf8)
    return surname.isEmpty ? fallback : surname
  }

  private static func year(in record: Record) -> String {
    guard let year = record.year ?? record.edition.year else { return "" }
    return String(year.magnitude)
  }

  /// The first word after any article.
  private static func firstTitleWord(in record: Record) -> String {
    guard let title = record.title else { return "" }
    let word = TitleKey.sortKey(title).utf8.prefix { $0 != UInt8(ascii: " ") }
    return keyPart(from: word)
  }

  /// The first twenty of the digits and small ASCII letters.
  private static func keyPart(from text: some Sequence<UInt8>) -> String {
    let mostBytes = 20
    let smallLetters = UInt8(ascii: "a")...UInt8(ascii: "z")
    let kept = text.filter { $0.isDigit || smallLetters.contains($0) }
    return String(decoding: kept.prefix(mostBytes), as: UTF8.self)
  }
}
