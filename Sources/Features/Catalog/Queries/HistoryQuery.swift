import SQLite

/// How journal entries and books lead to one another, for `history`.
extension Catalog {
  /// For each of an entry's changes that names records, by its sequence: the book that holds the first of them.
  package func books(changedByEntry number: Int) throws -> [Int: Int] {
    let sql = """
      SELECT sequence, record_id FROM changes c
      JOIN change_records ON change_id = c.id
      WHERE entry_id = ? AND position = 0
      """
    var booksBySequence: [Int: Int] = [:]
    try database.forEach(sql, [number]) { row in
      booksBySequence[row.int(0)] = try book(ofRecord: row.int(1))
    }
    return booksBySequence
  }

  /// The entries, undone or not, that have a fact about one of the book's records.
  package func entryNumbers(touchingBook id: Int) throws -> Set<Int> {
    let sql = """
      WITH own AS \(Self.integerList)
      SELECT entry_id FROM record_versions WHERE record_id IN own
      UNION SELECT entry_id FROM continued_keys WHERE record_id IN own
      UNION SELECT entry_id FROM links WHERE record_id IN own
      UNION SELECT entry_id FROM change_records JOIN changes c ON c.id = change_id WHERE record_id IN own
      """
    let records = IntegerList(try records(ofBook: id))
    return Set(try database.integers(sql, [records]))
  }
}
