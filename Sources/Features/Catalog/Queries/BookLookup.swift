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

/// Finds books by their ids, identifiers, titles and authors.
extension Catalog {
  /// How many of a text's colons are tried as the one between a source and an id.
  private static let mostColonsTried: Int = 16

  /// The books that a reader's words could mean.
  ///
  /// The first of these that finds a book decides: an id, an ISBN, words of a title, `SOURCE:ID`, and another
  /// identifier, such as the reader's own.
  package func bookIDs(named text: String) throws -> [Int] {
    if let id = try bookID(numbered: text), try hasBook(id) { return [id] }

    if let isbn = ISBN(text) {
      let byISBN = try bookIDs(with: Identifier(.isbn, isbn.description))
      if !byISBN.isEmpty { return byISBN }
    }

    let byTitle = try bookIDs(titled: text)
    if !byTitle.isEmpty { return byTitle }

    if let record = try recordID(spelled: text) {
      let id = try book(ofRecord: record)
      if try hasBook(id) { return [id] }
    }

    let byOtherIdentifier = """
      SELECT DISTINCT book_id FROM identifiers
      WHERE value = ? AND scheme IN ('own', 'asin', 'openlibrary', 'openlibrary-work')
      """
    return try database.integers(byOtherIdentifier, [text])
  }

  /// The book that an id leads to, if `text` is an id. The book may be deleted.
  package func bookID(numbered text: String) throws -> Int? {
    guard text.isDigits, text.first != "0", let number = Int(text) else { return nil }
    return try book(ofRecord: number)
  }

  /// The record that `SOURCE:ID` names. Either part may hold colons.
  package func recordID(spelled text: String) throws -> Int? {
    let rules = try sourceRules()
    let colons = text.indices.lazy.filter { text[$0] == ":" }
    for colon in colons.prefix(Self.mostColonsTried) {
      let key = RecordKey(source: String(text[..<colon]), id: String(text[colon...].dropFirst()))
      if let id = try recordID(of: rules.stored(key)) { return id }
    }
    return nil
  }

  package func hasBook(_ id: Int) throws -> Bool {
    try database.exists("SELECT 1 FROM books WHERE id = ?", [id])
  }

  /// The books with the identifier. For an ISBN, those with an edition of that ISBN if there are any.
  package func bookIDs(with identifier: Identifier) throws -> [Int] {
    if identifier.scheme == .isbn {
      let found = try database.integers("SELECT DISTINCT book_id FROM editions WHERE isbn13 = ?", [identifier.value])
      if !found.isEmpty { return found }
    }
    let sql = "SELECT DISTINCT book_id FROM identifiers WHERE value = ? AND scheme = ?"
    return try database.integers(sql, [identifier.value, identifier.scheme.rawValue])
  }

  /// Visits every ISBN and outside id in the catalog, with its book.
  package func forEachIdentifier(_ body: (Identifier, _ book: Int) throws -> Void) throws {
    let sql = """
      SELECT 'isbn', isbn13, book_id FROM editions WHERE isbn13 NOTNULL
      UNION ALL
      SELECT scheme, value, book_id FROM identifiers
      """
    try database.forEach(sql) { row in
      guard let scheme = Identifier.Scheme(rawValue: row.text(0)) else { return }
      try body(Identifier(scheme, row.text(1)), row.int(2))
    }
  }

  package func forEachTitle(_ body: (_ book: Int, _ title: String) throws -> Void) throws {
    try database.forEach("SELECT id, title FROM books") { row in
      try body(row.int(0), row.text(1))
    }
  }

  /// Lowest id first.
  package func deletedBooks() throws -> [DeletedBook] {
    try database.all("SELECT book_id, title, authors, has_left FROM deleted_books") { row in
      DeletedBook(id: row.int(0), title: row.text(1), authors: row.text(2), hasLeft: row.bool(3))
    }
  }

  /// The keys of these books' first authors.
  package func firstAuthors(ofBooks ids: [Int]) throws -> Set<String> {
    let sql = """
      SELECT key FROM book_authors
      JOIN authors ON id = author_id
      WHERE book_id IN \(Self.integerList) AND position = 1
      """
    return Set(try database.texts(sql, [IntegerList(ids)]))
  }

  package func bookIDs(withFirstAuthor key: String) throws -> [Int] {
    try database.integers("\(NameKind.authors.selectBooksWithKey) AND position = 1", [key])
  }

  package func booksWithStatedGenres(among ids: some Collection<Int>) throws -> Set<Int> {
    let sql = "SELECT id FROM books WHERE id IN \(Self.integerList) AND genres_stated"
    return Set(try database.integers(sql, [IntegerList(ids)]))
  }

  package func bookIDs(withStatedGenres stated: Bool) throws -> [Int] {
    try database.integers("SELECT id FROM books WHERE genres_stated = ?", [stated])
  }
}
