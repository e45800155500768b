import Books
import Catalog
import Platform

/// The names of the books' pages, such as `k3x9qa7b2m` in `books/k3x9qa7b2m.html`.
///
/// An address follows from what the book's source first said, and never from the catalog's own numbers or from the
/// name of a file. So a fresh catalog gives the same one, and no edit changes it. It is a hash of the Goodreads id,
/// or without one, of the title and author.
struct BookAddresses {
  private struct Candidate {
    let address: String
    let isByID: Bool
    let key: RecordKey

    /// For when a namesake has the address.
    var spareAddress: String { BookAddresses.address(of: key.description) }
  }

  private static let length: Int = 10

  /// By the book's id.
  private(set) var own: [Int: String] = [:]
  /// Every address that a book might have had, as before a merge, with the book's id.
  private(set) var books: [String: Int] = [:]
  /// By the number of each record of the books: its book, and its title as it first arrived.
  private(set) var records: [Int: (book: Int, title: String?)] = [:]

  init(of ids: [Int], in catalog: Catalog) throws {
    var bookOfRecord = Dictionary(ids.map { ($0, $0) }) { first, _ in first }
    for (record, book) in try catalog.mergedRecords() where bookOfRecord[book] != nil { bookOfRecord[record] = book }
    var candidates: [Int: [Candidate]] = [:]
    try catalog.forEachOrigin(ofBooks: bookOfRecord.keys.sorted()) { id, key, record in
      guard let book = bookOfRecord[id] else { return }
      candidates[book, default: []] += Self.candidates(of: record, key: key)
      records[id] = (book, record.title)
    }
    let best = candidates.compactMapValues { $0.min(by: Self.isBetter) }
    // Of two books with one title and author, the one whose record has the smaller key gets the plain address.
    for (book, candidate) in best.sorted(by: { $0.value.key < $1.value.key }) {
      let address = books[candidate.address] == nil ? candidate.address : candidate.spareAddress
      own[book] = address
      books[address] = book
    }
    for (book, candidates) in candidates.sorted(by: { $0.key < $1.key }) {
      for address in candidates.flatMap({ [$0.address, $0.spareAddress] }) where books[address] == nil {
        books[address] = book
      }
    }
  }

  /// Whether a page's name is an address, or a number as version 1 gave them.
  static func isAddress(_ name: String) -> Bool {
    name.isDigits || (name.utf8.count == length && name.utf8.allSatisfy { $0.isDigit || $0.isLetter })
  }

  private static func candidates(of record: Record, key: RecordKey) -> [Candidate] {
    let text = Record.KeyText(of: record)
    let name = record.title == nil ? KeyRecipe.id(of: record) : KeyRecipe.id(ofTitle: text)
    let byTitle = Candidate(address: address(of: name), isByID: false, key: key)
    guard let id = record.identifiers.first(where: { $0.scheme == .goodreads }) else { return [byTitle] }
    return [Candidate(address: address(of: "goodreads " + id.value), isByID: true, key: key), byTitle]
  }

  /// The order does not depend on which record came first.
  private static func isBetter(_ one: Candidate, than other: Candidate) -> Bool {
    if one.isByID != other.isByID { return one.isByID }
    return (one.address, one.key) < (other.address, other.key)
  }

  /// Published links hold these, so the recipe never changes.
  private static func address(of name: String) -> String {
    let hash = UInt64(SHA256.hex(of: name).prefix(15), radix: 16) ?? 0
    return String(String(hash | 1 << 60, radix: 36).suffix(length))
  }
}
