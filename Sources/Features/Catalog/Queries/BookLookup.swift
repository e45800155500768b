import Books
import SQLite

/// A book that the reader deleted or that has left its sources. It can be restored.
package struct DeletedBook: Hashable, Sendable {
  package var id: Int
  package var title: String
  package var authors: String
  /// Its sources dropped it, and the reader did not delete it.
  package var hasLeft: Bool
}

extension Catalog {
  /// The books that a reader's words could mean: an id, an ISBN, `SOURCE:ID`, the reader's own id, or words of a title.
  ///
  /// The first of these that fits decides. A whole title beats titles that only contain its words.
  package func bookIDs(named text: String) throws -> [Int] {
    if let id = try bookID(numbered: text), try hasBook(id) { return [id] }
    if let isbn = ISBN(text) {
      let found = try bookIDs(with: Identifier(.isbn, isbn.description))
      if !found.isEmpty { return found }
    }
    let byTitle = try bookIDs(titled: text)
    if !byTitle.isEmpty { return byTitle }
    if let id = try recordID(spelled: text).map(book(ofRecord:)), try hasBook(id) { return [id] }
    return try database.integers(
      "SELECT DISTINCT book_id FROM identifiers WHERE value = ? AND scheme IN ('own', 'asin', 'openlibrary', 'openlibrary-work')",
      [text])
  }

  /// Where an id leads, if `text` is one. The book may be deleted.
  package func bookID(numbered text: String) throws -> Int? {
    guard text.isDigits, text.first != "0", let number = Int(text) else { return nil }
    return try book(ofRecord: number)
  }

  /// Reads `SOURCE:ID`, either part of which may hold colons.
  package func recordID(spelled text: String) throws -> Int? {
    let rules = try sourceRules()
    for colon in text.indices.lazy.filter({ text[$0] == ":" }).prefix(16) {
      let key = RecordKey(source: String(text[..<colon]), id: String(text[colon...].dropFirst()))
      if let id = try recordID(of: rules.stored(key)) { return id }
    }
    return nil
  }

  package func hasBook(_ id: Int) throws -> Bool { try database.exists("SELECT 1 FROM books WHERE id = ?", [id]) }

  package func bookIDs(with identifier: Identifier) throws -> [Int] {
    if identifier.scheme == .isbn {
      let found = try database.integers("SELECT DISTINCT book_id FROM editions WHERE isbn13 = ?", [identifier.value])
      if !found.isEmpty { return found }
    }
    return try database.integers(
      "SELECT DISTINCT book_id FROM identifiers WHERE value = ? AND scheme = ?",
      [identifier.value, identifier.scheme.rawValue])
  }

  /// Every ISBN and outside id in the catalog, with its book.
  package func forEachIdentifier(_ body: (Identifier, _ book: Int) throws -> Void) throws {
    let sql = """
      SELECT 'isbn', isbn13, book_id FROM editions WHERE isbn13 NOTNULL
      UNION ALL SELECT scheme, value, book_id FROM identifiers
      """
    try database.forEach(sql) { row in
      if let scheme = Identifier.Scheme(rawValue: row.text(0)) { try body(Identifier(scheme, row.text(1)), row.int(2)) }
    }
  }

  package func forEachTitle(_ body: (_ book: Int, _ title: String) throws -> Void) throws {
    try database.forEach("SELECT id, title FROM books") { try body($0.int(0), $0.text(1)) }
  }

  package func deletedBooks() throws -> [DeletedBook] {
    try database.all("SELECT book_id, title, authors, has_left FROM deleted_books") {
      DeletedBook(id: $0.int(0), title: $0.text(1), authors: $0.text(2), hasLeft: $0.bool(3))
    }
  }

  /// Lowest id first.
  /// The keys of these books' first authors.
  package func firstAuthors(ofBooks ids: [Int]) throws -> Set<String> {
    let sql =
      "SELECT key FROM book_authors JOIN authors ON id = author_id WHERE book_id IN \(Self.listed) AND position = 1"
    return Set(try database.all(sql, [IntegerList(ids)]) { $0.text(0) })
  }

  package func bookIDs(withFirstAuthor key: String) throws -> [Int] {
    try database.integers("\(NameKind.authors.booksWithKey) AND position = 1", [key])
  }

  package func booksWithStatedGenres(among ids: some Collection<Int>) throws -> Set<Int> {
    Set(
      try database.integers(
        "SELECT id FROM books WHERE id IN \(Self.listed) AND genres_stated", [IntegerList(Array(ids))]))
  }

  package func bookIDs(withStatedGenres stated: Bool) throws -> [Int] {
    try database.integers("SELECT id FROM books WHERE genres_stated = ?", [stated])
  }

  private func bookIDs(titled text: String) throws -> [Int] {
    // A bare number that is no id must be a whole title, or a mistyped id would pick some other book.
    let isNumber = text.utf8.allSatisfy(\.isDigit)
    for (columns, prefixes) in [("title", false), ("title", true), ("title authors", true)] {
      guard let query = SearchText.query(text, in: columns, prefixes: prefixes) else {
        return try database.integers("SELECT id FROM books WHERE title = ?", [text])
      }
      let found = try database.all(
        "SELECT b.id, b.sort_title, b.title FROM book_search(?) s CROSS JOIN books b ON b.id = s.rowid", [query]
      ) { (id: $0.int(0), key: $0.text(1), title: $0.text(2)) }
      let key = TitleKey.sortKey(text)
      let whole = found.filter { $0.key == key }
      let exact = whole.filter { $0.title.caseFolded == text.caseFolded }
      let best = !exact.isEmpty ? exact : !whole.isEmpty || isNumber ? whole : found
      if !best.isEmpty || isNumber { return best.sorted { ($0.key, $0.id) < ($1.key, $1.id) }.map(\.id) }
    }
    return []
  }
}
