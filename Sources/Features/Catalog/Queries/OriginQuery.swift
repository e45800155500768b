import Books
import SQLite

extension Catalog {
  /// The key of each of these records, or with none given, of every record. A book's id is that of its first record.
  package func forEachKey(ofRecords ids: [Int]?, _ body: (_ record: Int, RecordKey) -> Void) throws {
    let all = "SELECT r.id, s.name, r.key FROM records r JOIN sources s ON s.id = r.source_id"
    let sql = ids == nil ? all : "\(all) WHERE r.id IN \(Self.listed)"
    try database.forEach(sql, ids.map { [IntegerList($0)] } ?? []) { row in
      body(row.int(0), RecordKey(source: row.text(1), id: row.text(2)))
    }
  }

  /// When a book was last deleted, or may last have left its source, in seconds since 1970.
  package func timeOfLastRemoval() throws -> Int? {
    try database.integer(
      """
      SELECT arrived FROM journal WHERE NOT undone AND id IN (
        SELECT entry_id FROM changes WHERE body GLOB '{"delete"*'
        UNION SELECT entry_id FROM files WHERE json_extract(body, '$.prunes')
          OR (json_extract(body, '$.isWhole') AND EXISTS (SELECT 1 FROM deleted_books WHERE has_left)))
      ORDER BY arrived DESC
      """)
  }

  /// Each book's first record as it first arrived. No edit, import or merge into the book changes that.
  package func forEachOrigin(ofBooks ids: [Int], _ body: (_ book: Int, RecordKey, Record) -> Void) throws {
    let sql = """
      SELECT r.id, s.name, r.key, (SELECT body FROM record_versions WHERE record_id = r.id ORDER BY entry_id, part)
      FROM records r JOIN sources s ON s.id = r.source_id WHERE r.id IN \(Self.listed)
      """
    try database.forEach(sql, [IntegerList(ids)]) { row in
      let record = row.bytes(3).isEmpty ? Record() : try RecordCoding.decode(row.bytes(3))
      body(row.int(0), RecordKey(source: row.text(1), id: row.text(2)), record)
    }
  }
}
