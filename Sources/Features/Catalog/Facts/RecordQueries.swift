import Books
import SQLite

/// How records, books and keys lead to one another.
extension Catalog {
  package func recordID(of key: RecordKey) throws -> Int? {
    try database.integer(
      "SELECT id FROM records WHERE source_id = (SELECT id FROM sources WHERE name = ?) AND key = ?",
      [key.source, key.id])
  }

  package func key(ofRecord id: Int) throws -> RecordKey {
    let key = try database.first(
      "SELECT s.name, r.key FROM records r JOIN sources s ON s.id = r.source_id WHERE r.id = ?", [id]
    ) { RecordKey(source: $0.text(0), id: $0.text(1)) }
    guard let key else { throw CatalogError.damagedFact(what: "record \(id)") }
    return key
  }

  /// Each record that is not its book's first, with that book.
  package func mergedRecords() throws -> [(record: Int, book: Int)] {
    try database.all("SELECT record_id, book_id FROM merged_records") { ($0.int(0), $0.int(1)) }
  }

  package func recordIDs() throws -> [Int] { try database.integers("SELECT id FROM records ORDER BY id") }
  package func lastRecordID() throws -> Int { try database.integer("SELECT max(id) FROM records") ?? 0 }

  /// A book has the id of its first record, so this is also where a merged book's id leads.
  package func book(ofRecord id: Int) throws -> Int {
    try database.integer("SELECT book_id FROM merged_records WHERE record_id = ?", [id]) ?? id
  }

  /// Lowest first, those that are undone or pruned included.
  package func records(ofBook id: Int) throws -> [Int] {
    [id] + (try database.integers("SELECT record_id FROM merged_records WHERE book_id = ? ORDER BY 1", [id]))
  }

  /// Every record that was ever linked to the cluster.
  package func records(everInCluster id: Int) throws -> [Int] {
    try database.integers("SELECT record_id FROM links WHERE cluster_id = ?", [id])
  }

  package func records(givenVersionsBy entries: [Int]) throws -> Set<Int> {
    let sql = "SELECT record_id FROM record_versions WHERE entry_id IN \(Self.listed) AND mode < 2"
    return Set(try database.integers(sql, [IntegerList(entries)]))
  }

  /// Records that some change in force names.
  package func recordsWithChanges() throws -> Set<Int> {
    Set(
      try database.integers(
        """
        SELECT record_id FROM change_records JOIN changes c ON c.id = change_id JOIN journal j ON j.id = c.entry_id
        WHERE NOT j.undone
        """))
  }

  /// The changes in force that were made while the record was a book by itself, oldest first.
  package func changes(namingOnly record: Int) throws -> [RecordedChange] {
    try changes(
      where: """
        c.id IN (SELECT change_id FROM change_records WHERE record_id = ?) AND NOT j.undone
        AND NOT EXISTS (SELECT 1 FROM change_records WHERE change_id = c.id AND position = 1)
        """, [record])
  }

  /// The merges and keep-aparts in force, oldest first.
  package func groupingChanges() throws -> [RecordedChange] {
    try changes(where: #"(c.body GLOB '{"merge"*' OR c.body GLOB '{"keepApart"*') AND NOT j.undone"#)
  }

  /// The value in force. An empty one has been taken back.
  package func reference(_ kind: Reference.Kind, _ key: String) throws -> String? {
    let sql = """
      SELECT value FROM key_references CROSS JOIN journal j ON j.id = entry_id
      WHERE key_references.kind = ? AND key = ? AND NOT j.undone ORDER BY j.clock DESC, j.nonce DESC
      """
    return try database.first(sql, [kind.rawValue, key]) { $0.text(0) }.flatMap { $0.isEmpty ? nil : $0 }
  }

  /// From a `PersonName.key` to the spelling that replaces it.
  package func authorAliases() throws -> [String: String] {
    var aliases: [String: String] = [:]
    let sql = """
      SELECT key, value FROM key_references CROSS JOIN journal j ON j.id = entry_id
      WHERE key_references.kind = ? AND NOT j.undone ORDER BY j.clock, j.nonce
      """
    try database.forEach(sql, [Reference.Kind.authorAlias.rawValue]) { row in
      aliases[row.text(0)] = row.bytes(1).isEmpty ? nil : row.text(1)
    }
    return aliases
  }

  /// The records that an undone dedupe had linked.
  package func recordsOfUndoneDedupes() throws -> Set<Int> {
    let undone = try database.integers("SELECT id FROM journal WHERE undone AND kind = 'dedupe'")
    guard !undone.isEmpty else { return [] }
    return Set(
      try database.integers("SELECT record_id FROM links WHERE entry_id IN \(Self.listed)", [IntegerList(undone)]))
  }

  /// Those of `names` that are in use, or that a restore or an undo could bring back.
  package func coversNamedByFacts(among names: Set<String>) throws -> Set<String> {
    try names.intersection(coversNamedByFacts(in: database, among: names))
  }

  /// Covers in use, and those that an undo could bring back.
  func coversNamedByFacts(in database: Database, among candidates: Set<String>? = nil) throws -> Set<String> {
    var names = Set(try database.all("SELECT file FROM covers") { $0.text(0) })
    guard try !names.isSuperset(of: candidates ?? Set(covers.names())) else { return names }
    try database.forEach("SELECT body FROM record_versions") { row in
      if let name = try RecordCoding.decode(row.bytes(0)).coverFile { names.insert(name) }
    }
    try database.forEach("SELECT body FROM changes WHERE instr(lower(body), 'cover')") { row in
      switch try JSONCoding.change(row.bytes(0)) {
      case .attachCover(let name): names.insert(name)
      case .set(let edit) where edit.field == .coverFile: if let name = edit.value?.text { names.insert(name) }
      case .lookup(let found): if let name = found.coverFile { names.insert(name) }
      default: break
      }
    }
    return names
  }

}
