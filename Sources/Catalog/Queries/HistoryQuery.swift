import SQLite

extension Catalog {
  /// The entries, undone or not, that say something about a book's records.
  package func entryNumbers(touchingBook id: Int) throws -> Set<Int> {
    let sql = """
      WITH own AS \(Self.listed)
      SELECT entry_id FROM record_versions WHERE record_id IN own
      UNION SELECT entry_id FROM links WHERE record_id IN own
      UNION SELECT entry_id FROM change_records JOIN changes c ON c.id = change_id WHERE record_id IN own
      """
    return Set(try database.integers(sql, [IntegerList(try records(ofBook: id))]))
  }
}
