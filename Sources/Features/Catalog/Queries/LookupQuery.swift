import SQLite

extension Catalog {
  /// The books that have been edited, split or imported anew since a lookup. Few of them have another name by now.
  package func booksChangedSinceLookup() throws -> Set<Int> {
    let sql = """
      WITH looked AS (
        SELECT record_id AS id, min(clock) AS since
        FROM journal j CROSS JOIN changes c ON c.entry_id = j.id JOIN change_records ON change_id = c.id
        WHERE kind = 'lookup' AND NOT undone GROUP BY record_id)
      SELECT coalesce((SELECT book_id FROM merged_records WHERE record_id = looked.id), looked.id) FROM looked
      WHERE EXISTS (
          SELECT 1 FROM change_records JOIN changes c ON c.id = change_id JOIN journal j ON j.id = c.entry_id
          WHERE record_id = looked.id AND clock > since AND kind != 'lookup')
        OR EXISTS (
          SELECT 1 FROM record_versions JOIN journal j ON j.id = entry_id WHERE record_id = looked.id AND clock > since)
      """
    return Set(try database.integers(sql))
  }
}
