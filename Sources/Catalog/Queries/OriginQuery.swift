import Books
import SQLite

extension Catalog {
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
