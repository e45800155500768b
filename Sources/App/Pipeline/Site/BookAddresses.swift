import Books
import Catalog
import Platform

/// The names of the books' pages, such as `k3x9qa7b2m` in `books/k3x9qa7b2m.html`.
///
/// An address follows from what the book's source first said, and never from the catalog's own numbers or from the
/// name of a file. So a fresh catalog gives the same one, and no edit changes it. It is a hash of the Goodreads id,
/// or without one, of the title and author.
struct BookAddresses {
  /// What a page of version 1, which was named after a record's number, may have been about.
  struct RecordOrigin {
    let book: Int
    /// The record's title as it first arrived.
    let title: String?
  }

  /// An address that one of a book's records could give it.
  private struct Candidate {
    let address: String
    let isFromGoodreadsID: Bool
    let key: RecordKey

    /// Used if another book has `address` already.
    var fallbackAddress: String { BookAddresses.address(of: key.description) }
  }

  private static let length: Int = 10

  /// The address of each book's page, by the book's id.
  private(set) var addressOfBook: [Int: String] = [:]
  /// A book's id by every address that it has or might have had, as before a merge.
  private(set) var bookAtAddress: [String: Int] = [:]
  /// Every record of the books, by its number.
  private(set) var records: [Int: RecordOrigin] = [:]

  init(of ids: [Int], in catalog: Catalog) throws {
    // A book's id is the number of its first record.
    var bookOfRecord: [Int: Int] = [:]
    for id in ids {
      bookOfRecord[id] = id
    }
    for (record, book) in try catalog.mergedRecords() where bookOfRecord[book] != nil {
      bookOfRecord[record] = book
    }

    var candidatesOfBook: [Int: [Candidate]] = [:]
    try catalog.forEachOrigin(ofBooks: bookOfRecord.keys.sorted()) { id, key, record in
      guard let book = bookOfRecord[id] else { return }
      candidatesOfBook[book, default: []] += Self.candidates(of: record, key: key)
      records[id] = RecordOrigin(book: book, title: record.title)
    }

    assignAddresses(from: candidatesOfBook)
    addFormerAddresses(from: candidatesOfBook)
  }

  /// Whether a page's name is an address, or a number as version 1 gave them.
  static func isAddress(_ name: String) -> Bool {
    if name.isDigits { return true }
    return name.utf8.count == length && name.utf8.allSatisfy { $0.isDigit || $0.isLetter }
  }

  /// Gives each book its best address. Of two books that want the same, the one with the smaller record key gets it.
  private mutating func assignAddresses(from candidatesOfBook: [Int: [Candidate]]) {
    let bestOfBook = candidatesOfBook.compactMapValues { $0.min(by: Self.isBetter) }
    let inOrderOfKey = bestOfBook.sorted { one, other in one.value.key < other.value.key }

    for (book, best) in inOrderOfKey {
      let isFree = bookAtAddress[best.address] == nil
      let address = isFree ? best.address : best.fallbackAddress
      addressOfBook[book] = address
      bookAtAddress[address] = book
    }
  }

  /// Lets every candidate's addresses lead to its book, unless they are taken. The book with the lower id comes first.
  private mutating func addFormerAddresses(from candidatesOfBook: [Int: [Candidate]]) {
    let inOrderOfID = candidatesOfBook.sorted { $0.key < $1.key }
    for (book, candidates) in inOrderOfID {
      for candidate in candidates {
        for address in [candidate.address, candidate.fallbackAddress] where bookAtAddress[address] == nil {
          bookAtAddress[address] = book
        }
      }
    }
  }

  private static func candidates(of record: Record, key: RecordKey) -> [Candidate] {
    let name = record.title == nil ? KeyRecipe.id(of: record) : KeyRecipe.id(ofTitle: Record.KeyText(of: record))
    let byTitle = Candidate(address: address(of: name), isFromGoodreadsID: false, key: key)
    guard let id = record.identifiers.first(where: { $0.scheme == .goodreads }) else { return [byTitle] }

    let byID = Candidate(address: address(of: "goodreads " + id.value), isFromGoodreadsID: true, key: key)
    return [byID, byTitle]
  }

  /// The order does not depend on which record came first.
  private static func isBetter(_ one: Candidate, than other: Candidate) -> Bool {
    if one.isFromGoodreadsID != other.isFromGoodreadsID { return one.isFromGoodreadsID }
    if one.address != other.address { return one.address < other.address }
    return one.key < other.key
  }

  /// The last digits, in base 36, of 60 bits of the name's hash. Published links hold these, so this must never change.
  private static func address(of name: String) -> String {
    let hash = UInt64(SHA256.hex(of: name).prefix(15), radix: 16) ?? 0
    // A bit above the hash gives even a small one enough digits.
    let digits = String(hash | 1 << 60, radix: 36)
    return String(digits.suffix(length))
  }
}
