import Books
import Catalog
import Platform

extension Library {
  /// How many books are listed when a name fits several.
  static let mostChoicesShown: Int = 20

  package func bookIDs(matching filter: Filter) throws -> [Int] { try catalog.bookIDs(matching: filter) }

  /// How many books match, whatever the filter's limit.
  package func count(matching filter: Filter = Filter()) throws -> Int { try catalog.count(matching: filter) }

  package func groups(by grouping: Grouping, matching filter: Filter) throws -> [BookGroup] {
    try reading { try catalog.groups(by: grouping, matching: filter) }
  }

  package func groupsByPublication(matching filter: Filter) throws -> Bool {
    try catalog.groupsByPublication(matching: filter)
  }

  /// The headings of the reader's own columns.
  package func namesOfExtras() throws -> [String] { try catalog.namesOfExtras() }

  package func books(matching filter: Filter = Filter()) throws -> [Book] {
    try reading { try books(bookIDs(matching: filter)) }
  }

  /// The books in the order asked for. Ids that name no book are skipped.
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
  package func currentBook(_ id: Int) throws -> Book? {
    try reading {
      let currentID = try catalog.book(ofRecord: id)
      return try books([currentID]).first
    }
  }

  package func booksByID(_ ids: [Int]) throws -> [Int: Book] {
    let found = try books(Set(ids).sorted())
    return Dictionary(found.map { ($0.id, $0) }, uniquingKeysWith: { first, _ in first })
  }

  /// The books that some names mean, each once.
  package func books(named names: [BookName]) throws -> [Book] {
    try reading { try books(names.map(id(ofBookNamed:)).withoutRepeats { $0 }) }
  }

  /// The one book that an id, an ISBN or words of a title name.
  package func book(named words: String) throws -> Book {
    guard let book = try books(named: [.words(words)]).first else { throw BookChoiceError.none(words: words) }
    return book
  }

  private func id(ofBookNamed name: BookName) throws -> Int {
    switch name {
    case .words(let words):
      return try id(ofBookMatching: words.composed)
    case .pipedID(let text, let line):
      guard let id = try catalog.bookID(numbered: text), try catalog.hasBook(id) else {
        throw BookChoiceError.notAnID(text: text, line: line)
      }
      return id
    }
  }

  private func id(ofBookMatching words: String) throws -> Int {
    let ids = try catalog.bookIDs(named: words)
    if ids.count > 1 {
      let shown = try books(Array(ids.prefix(Self.mostChoicesShown)))
      throw BookChoiceError.several(words: words, shown: shown, count: ids.count)
    }
    if let id = ids.first { return id }

    let id = try catalog.bookID(numbered: words)
    guard let deleted = try catalog.deletedBooks().first(where: { $0.id == id }) else {
      throw BookChoiceError.none(words: words)
    }
    throw BookChoiceError.deleted(deleted)
  }
}
