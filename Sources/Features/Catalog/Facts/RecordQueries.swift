import Books
import SQLite

/// How records, books and keys lead to one another.
extension Catalog {
  package func recordID(of key: RecordKey) throws -> Int? {
    let sql = "SELECT id FROM records WHERE source_id = (SELECT id FROM sources WHERE name = ?) AND key = ?"
    return try database.integer(sql, [key.source, key.id])
  }

  package func key(ofRecord id: Int) throws -> RecordKey {
    let sql = "SELECT s.name, r.key FROM records r JOIN sources s ON s.id = r.source_id WHERE r.id = ?"
    let key = try database.first(sql, [id]) { $0.recordKey(startingAt: 0) }
    guard let key else { throw CatalogError.damagedFact(what: "record \(id)") }
    return key
  }

  /// Each record that is not its book's first, with that book.
  package func mergedRecords() throws -> [(record: Int, book: Int)] {
    try database.all("SELECT record_id, book_id FROM merged_records") { row in
      (record: row.int(0), book: row.int(1))
    }
  }

  package func recordIDs() throws -> [Int] {
    try database.integers("SELECT id FROM records ORDER BY id")
  }

  /// The highest id of any record, or 0 if there is none.
  package func lastRecordID() throws -> Int {
    try database.integer("SELECT max(id) FROM records") ?? 0
  }

  /// The book that holds the record. A book has the id of its first record, so a merged book's id leads to the survivor.
  package func book(ofRecord id: Int) throws -> Int {
    try database.integer("SELECT book_id FROM merged_records WHERE record_id = ?", [id]) ?? id
  }

  /// The book's records, lowest first, including those that are undone or pruned.
  package func records(ofBook id: Int) throws -> [Int] {
    let merged = try database.integers("SELECT record_id FROM merged_records WHERE book_id = ? ORDER BY 1", [id])
    return [id] + merged
  }

  /// Every record that was ever linked to the cluster.
  package func records(everInCluster id: Int) throws -> [Int] {
    try database.integers("SELECT record_id FROM links WHERE cluster_id = ?", [id])
  }

  /// The records for which these entries stored a row.
  package func records(givenVersionsBy entries: [Int]) throws -> Set<Int> {
    let sql = "SELECT record_id FROM record_versions WHERE entry_id IN \(Self.integerList) AND \(StoredMode.hasRow)"
    return Set(try database.integers(sql, [IntegerList(entries)]))
  }

  /// The records that these entries put into a cluster or took out of one. It reads the whole table of links.
  func records(linkedBy entries: IntegerList) throws -> [Int] {
    try database.integers("SELECT record_id FROM links WHERE entry_id IN \(Self.integerList)", [entries])
  }

  /// The records that an undone dedupe had linked.
  package func recordsOfUndoneDedupes() throws -> Set<Int> {
    let undone = try database.integers("SELECT id FROM journal WHERE undone AND kind = 'dedupe'")
    guard !undone.isEmpty else { return [] }
    return Set(try records(linkedBy: IntegerList(undone)))
  }

  /// The records that some change in force names.
  package func recordsWithChanges() throws -> Set<Int> {
    let sql = """
      SELECT record_id FROM change_records
      JOIN changes c ON c.id = change_id
      JOIN journal j ON j.id = c.entry_id
      WHERE NOT j.undone
      """
    return Set(try database.integers(sql))
  }

  /// The edits and resets in force that were made while their record was a book by itself, oldest first.
  package func editsOfSingleRecords() throws -> [RecordedChange] {
    let condition = """
      (c.body GLOB '{"set":*' OR c.body GLOB '{"release"*')
      AND NOT j.undone
      AND NOT EXISTS (SELECT 1 FROM change_records WHERE change_id = c.id AND position = 1)
      """
    return try changes(where: condition)
  }

  /// The merges and splits in force, oldest first.
  package func groupingChanges() throws -> [RecordedChange] {
    try changes(where: #"(c.body GLOB '{"merge"*' OR c.body GLOB '{"keepApart"*') AND NOT j.undone"#)
  }
}
