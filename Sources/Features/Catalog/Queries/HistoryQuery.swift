import SQLite

extension Catalog {
  /// For each of an entry's changes that names records, by its sequence: the book that now holds the first of them.
  package func books(changedByEntry number: Int) throws -> [Int: Int] {
    let sql = """
      SELECT sequence, record_id FROM changes c JOIN change_records ON change_id = c.id WHERE entry_id = ? AND position = 0
      """
    let records = try database.all(sql, [number]) { ($0.int(0), $0.int(1)) }
    return try Dictionary(records) { first, _ in first }.mapValues(book(ofRecord:))
  }

  /// The entries, undone or not, that say something about a book's records.
  package func entryNumbers(touchingBook id: Int) throws -> Set<Int> {
    let sql = """
      WITH own AS \(Self.listed)
      SELECT entry_id FROM record_versions WHERE record_id IN own
      UNION SELECT entry_id FROM continued_keys WHERE record_id IN own
      UNION SELECT entry_id FROM links WHERE record_id IN own
      UNION SELECT entry_id FROM change_records JOIN changes c ON c.id = change_id WHERE record_id IN own
      """
    return Set(try database.integers(sql, [IntegerList(try records(ofBook: id))]))
  }
}
