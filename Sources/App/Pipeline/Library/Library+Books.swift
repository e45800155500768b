import Books
import Catalog
import Platform

/// The reader's words did not lead to exactly one book.
package enum BookChoiceError: Error, CustomStringConvertible {
  case none(words: String)
  case deleted(DeletedBook)
  /// `shown` holds the first few of `count`.
  case several(words: String, shown: [Book], count: Int)

  package var description: String {
    switch self {
    case .none(let words):
      return "no book matches \"\(words)\". Give an id, an ISBN or words of a title; `shelfie list --search` finds more"
    case .deleted(let book):
      let state = book.hasLeft ? "has left its source" : "is deleted"
      return "book \(book.id), \(book.title), \(state). `shelfie restore \(book.id)` brings it back"
    case .several(let words, let shown, let count):
      let lines = shown.map { book in
        "  \(book.id)  \(book.displayTitle)" + (book.authors.first.map { ", by \($0)" } ?? "")
      }
      let rest = count > shown.count ? ["  and \(count - shown.count) more"] : []
      return (["\(count) books match \"\(words)\"; name one by its id:"] + lines + rest).joined(separator: "\n")
    }
  }
}

extension Library {
  package func bookIDs(matching filter: Filter) throws -> [Int] { try catalog.bookIDs(matching: filter) }

  /// How many match, whatever the filter's limit.
  package func count(matching filter: Filter = Filter()) throws -> Int { try catalog.count(matching: filter) }

  package func groups(by grouping: Grouping, matching filter: Filter) throws -> [BookGroup] {
    try reading { try catalog.groups(by: grouping, matching: filter) }
  }

  package func groupsByPublication(matching filter: Filter) throws -> Bool {
    try catalog.groupsByPublication(matching: filter)
  }

  package func books(matching filter: Filter = Filter()) throws -> [Book] {
    try reading { try books(bookIDs(matching: filter)) }
  }

  /// In the order asked for. Ids that name no book are passed over.
  package func books(_ ids: [Int]) throws -> [Book] {
    var books: [Book] = []
    try forEachBatch(of: ids) { books += $0 }
    return books
  }

  /// Streams books in bounded memory.
  package func forEachBatch(of ids: [Int], _ body: ([Book]) throws -> Void) throws {
    try reading { try BookReader(catalog).forEachBatch(of: ids, body) }
  }

  /// The book that `id` leads to now, after any merges.
  package func currentBook(_ id: Int) throws -> Book? { try reading { try books([catalog.book(ofRecord: id)]).first } }

  package func hasBook(numbered text: String) throws -> Bool {
    try catalog.bookID(numbered: text).map(catalog.hasBook) ?? false
  }

  package func booksByID(_ ids: [Int]) throws -> [Int: Book] {
    Dictionary(try books(Set(ids).sorted()).map { ($0.id, $0) }) { first, _ in first }
  }

  /// The books that some names mean, each once.
  package func books(named names: [String]) throws -> [Book] {
    try reading { try names.map(book(named:)).withoutRepeats(by: \.id) }
  }

  /// The one book that an id, an ISBN or words of a title name.
  package func book(named words: String) throws -> Book {
    try reading {
      let words = words.composed
      let ids = try catalog.bookIDs(named: words)
      let shown = try books(Array(ids.prefix(20)))
      if ids.count > 1 { throw BookChoiceError.several(words: words, shown: shown, count: ids.count) }
      if let book = shown.first { return book }
      let id = try catalog.bookID(numbered: words)
      guard let deleted = try catalog.deletedBooks().first(where: { $0.id == id }) else {
        throw BookChoiceError.none(words: words)
      }
      throw BookChoiceError.deleted(deleted)
    }
  }
}
