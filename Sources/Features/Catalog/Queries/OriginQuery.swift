import Books
import SQLite

/// Where books came from, and when one last went. Outputs use these to recognize their books from run to run.
extension Catalog {
  /// Visits the key of each of these records or, with nil, of every record. A book's id is that of its first record.
  package func forEachKey(ofRecords ids: [Int]?, _ body: (_ record: Int, RecordKey) -> Void) throws {
    var sql = "SELECT r.id, s.name, r.key FROM records r JOIN sources s ON s.id = r.source_id"
    var values: [any SQLValue] = []
    if let ids {
      sql += " WHERE r.id IN \(Self.integerList)"
      values.append(IntegerList(ids))
    }
    try database.forEach(sql, values) { row in
      body(row.int(0), row.recordKey(startingAt: 1))
    }
  }

  /// When a book was last deleted, or may last have left its source, in seconds since 1970.
  package func timeOfLastRemoval() throws -> Int? {
    let sql = """
      SELECT arrived FROM journal
      WHERE NOT undone AND id IN (
        SELECT entry_id FROM changes WHERE body GLOB '{"delete"*'
        UNION
        SELECT entry_id FROM files
        WHERE json_extract(body, '$.prunes')
          OR (json_extract(body, '$.isWhole') AND EXISTS (SELECT 1 FROM deleted_books WHERE has_left)))
      ORDER BY arrived DESC
      """
    return try database.integer(sql)
  }

  /// Visits each book's first record as it first arrived. No edit, import or merge into the book changes that.
  package func forEachOrigin(ofBooks ids: [Int], _ body: (_ book: Int, RecordKey, Record) -> Void) throws {
    let sql = """
      SELECT r.id, s.name, r.key, (SELECT body FROM record_versions WHERE record_id = r.id ORDER BY entry_id, part)
      FROM records r
      JOIN sources s ON s.id = r.source_id
      WHERE r.id IN \(Self.integerList)
      """
    try database.forEach(sql, [IntegerList(ids)]) { row in
      let firstVersion = row.bytes(3)
      let record = firstVersion.isEmpty ? Record() : try RecordCoding.decode(firstVersion)
      body(row.int(0), row.recordKey(startingAt: 1), record)
    }
  }
}
