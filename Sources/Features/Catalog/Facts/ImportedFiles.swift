import Books
import SQLite

extension EntryWriter {
  /// Notes a file of this entry. A second one for a source and a part replaces the first.
  package func add(_ details: ImportedFile.Details, source: String, part: Int) throws {
    try open()
    try catalog.insertFile(JSONCoding.encode(details), source: source, entry: number, part: part)
  }
}

extension Catalog {
  /// In the order of import.
  func files(ofSource source: String) throws -> [ImportedFile] {
    let sql = """
      SELECT j.clock, j.nonce, f.part, j.time, j.undone, j.device ISNULL, f.body
      FROM files f CROSS JOIN journal j ON j.id = f.entry_id
      WHERE f.source_id = (SELECT id FROM sources WHERE name = ?) ORDER BY 1, 2, 3
      """
    return try database.all(sql, [source]) { row in
      ImportedFile(
        name: ImportedFile.Name(entry: Stamp(clock: row.int(0), nonce: row.int(1)), part: row.int(2)),
        time: row.int(3), isUndone: row.bool(4), isLocal: row.bool(5), details: try JSONCoding.details(row.bytes(6)))
    }
  }

  /// The sources that these entries have files of, each with the entries that do.
  package func sources(withFilesIn entries: [Int]) throws -> [String: Set<Stamp>] {
    let sql = """
      SELECT s.name, j.clock, j.nonce FROM files f JOIN sources s ON s.id = f.source_id JOIN journal j ON j.id = f.entry_id
      WHERE f.entry_id IN \(Self.listed)
      """
    var sources: [String: Set<Stamp>] = [:]
    try database.forEach(sql, [IntegerList(entries)]) {
      sources[$0.text(0), default: []].insert(Stamp(clock: $0.int(1), nonce: $0.int(2)))
    }
    return sources
  }

  func insertFile(_ body: String, source: String, entry: Int, part: Int) throws {
    try database.run(
      "INSERT OR REPLACE INTO files (source_id, entry_id, part, body) VALUES (?, ?, ?, ?)",
      [try ensureSource(source), entry, part, body])
  }
}
