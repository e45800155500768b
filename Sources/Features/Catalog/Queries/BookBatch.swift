import Books
import SQLite

/// Books that are being put together, one table at a time.
struct BookBatch {
  private let database: Database
  private let ids: IntegerList
  /// One for each id, whether or not the catalog has such a book.
  var books: [Book]

  init(sortedIDs: [Int], in database: Database) {
    self.database = database
    ids = IntegerList(sortedIDs)
    books = sortedIDs.map { Book(id: $0) }
  }

  /// Calls `body` for each of the books' rows in a table, with the book that the row belongs to.
  ///
  /// Rows come in the order of the table's primary key, as the cross join walks it. Column 0 of a row is the book's index
  /// in `books`, and `columns` count from 1. In `columns` and `join`, the table is called `t`.
  @inline(__always)
  mutating func read(
    _ columns: String, from table: String, by bookColumn: String = "book_id", joining join: String = "",
    _ body: (inout Book, Row) throws -> Void
  ) throws {
    let hasRows = try database.exists("SELECT 1 FROM \(table)")
    guard hasRows else { return }

    let sql = """
      SELECT ids.key, \(columns)
      FROM json_each(?) ids
      CROSS JOIN \(table) t ON t.\(bookColumn) = ids.value
      \(join)
      """
    // The books move into a local variable while the query runs, so that the closure can change them without a copy.
    var books: [Book] = []
    swap(&books, &self.books)
    defer { self.books = books }
    try database.forEach(sql, [ids]) { row in
      try body(&books[row.int(0)], row)
    }
  }

  /// Moves a book out of the batch. Unlike a copy, that need not retain each of the book's many references.
  mutating func takeBook(at index: Int) -> Book {
    var book = Book(id: 0)
    swap(&book, &books[index])
    return book
  }
}
