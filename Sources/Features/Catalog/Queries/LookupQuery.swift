import SQLite

extension Catalog {
  /// The books that have been edited, split or imported again since their first lookup.
  ///
  /// These are the ones whose title or author may differ from what was looked up, though few of them do.
  package func booksChangedSinceLookup() throws -> Set<Int> {
    let sql = """
      WITH looked_up AS (
        SELECT record_id AS id, min(clock) AS since
        FROM journal j
        CROSS JOIN changes c ON c.entry_id = j.id
        JOIN change_records ON change_id = c.id
        WHERE kind = 'lookup' AND NOT undone
        GROUP BY record_id)
      SELECT coalesce((SELECT book_id FROM merged_records WHERE record_id = looked_up.id), looked_up.id)
      FROM looked_up
      WHERE EXISTS (
          SELECT 1 FROM change_records
          JOIN changes c ON c.id = change_id
          JOIN journal j ON j.id = c.entry_id
          WHERE record_id = looked_up.id AND clock > since AND kind != 'lookup')
        OR EXISTS (
          SELECT 1 FROM record_versions
          JOIN journal j ON j.id = entry_id
          WHERE record_id = looked_up.id AND clock > since)
      """
    return Set(try database.integers(sql))
  }
}
