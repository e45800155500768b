import Books
import SQLite

/// What the rules of `doctor` ask about all books at once.
extension Catalog {
  /// The books that match, lowest id first. The filter's order and limit are not used.
  package func allBookIDs(matching filter: Filter) throws -> [Int] {
    let condition = try condition(for: filter)
    return try database.integers("SELECT b.id FROM books b WHERE \(condition.sql) ORDER BY b.id", condition.values)
  }

  package func booksWithoutPeople() throws -> [Int] {
    try database.integers(
      "SELECT id FROM books WHERE NOT EXISTS (SELECT 1 FROM book_authors WHERE book_id = id) ORDER BY id")
  }

  package func booksWithGuessedGenre() throws -> [Int] {
    try database.integers("SELECT id FROM books WHERE genres_guessed ORDER BY id")
  }

  /// The books that more than one source has. Only their titles and statuses are filled in.
  package func booksOfSeveralSources() throws -> [Book] {
    let sql = """
      SELECT b.id, b.title, b.status FROM books b
      WHERE b.id IN (SELECT book_id FROM book_sources WHERE position = 2) AND 1 < (
        SELECT count(DISTINCT r.source_id) FROM book_sources JOIN records r ON r.id = record_id WHERE book_id = b.id)
      ORDER BY b.id
      """
    return try database.all(sql) { row in
      var book = Book(id: row.int(0), title: row.optionalText(1))
      book.status = Status(rawValue: row.text(2))
      return book
    }
  }

  package func audiobooks() throws -> Set<Int> {
    var books: Set<Int> = []
    for format in try database.texts("SELECT DISTINCT format FROM editions WHERE format NOTNULL") {
      guard Edition(format: format).isAudiobook else { continue }
      books.formUnion(try database.integers("SELECT book_id FROM editions WHERE format = ?", [format]))
    }
    return books
  }

  /// The books with a reading whose start, as text, comes after its end. 2019-03 comes after 2019, too.
  package func booksWithLateStart() throws -> [Int] {
    try database.integers(
      "SELECT DISTINCT book_id FROM readings WHERE started > coalesce(finished, abandoned) ORDER BY book_id")
  }

  /// The books that have the extra, and a finished reading without a start.
  package func booksWithoutStart(withExtra name: String) throws -> [Int] {
    let sql = """
      SELECT DISTINCT book_id FROM extras
      JOIN readings USING (book_id)
      WHERE name = ? AND started ISNULL AND finished NOTNULL
      """
    return try database.integers(sql, [name])
  }

  /// Everyone who is named on a book.
  package func authors() throws -> [(id: Int, name: String)] {
    try database.all("SELECT id, name FROM authors") { row in (id: row.int(0), name: row.text(1)) }
  }

  package func books(ofAuthor id: Int) throws -> [Int] {
    try database.integers("SELECT DISTINCT book_id FROM book_authors WHERE author_id = ? ORDER BY book_id", [id])
  }

  /// The books whose field the reader has set, and has not handed back to the sources.
  package func books(withEditOf field: Field) throws -> Set<Int> {
    var books: Set<Int> = []
    let condition = "c.names_records AND (c.body GLOB ? OR c.body GLOB '{\"release\"*')"
    for recorded in try changes(where: condition, ["{\"set\":{\"to\":{\"\(field)\"*"]) {
      guard let record = recorded.records.first else { continue }
      if case .set = recorded.change {
        books.insert(try book(ofRecord: record))
      } else if recorded.change == .release(field: field) {
        books.remove(try book(ofRecord: record))
      }
    }
    return books
  }
}
