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

  /// Format 1 has no rows for files, so these are made from what its entries do have.
  package func describeFormat1Files(of entries: [Int]) throws {
    let sql = """
      WITH chosen AS \(Self.listed), told AS (
        SELECT DISTINCT source_id, entry_id, part FROM record_versions JOIN records r ON r.id = record_id
        WHERE entry_id IN chosen
      ), parts AS (
        SELECT * FROM told UNION ALL SELECT *, -1 FROM (
          SELECT source_id, entry_id FROM confirmations JOIN records r ON r.id = record_id WHERE entry_id IN chosen
          EXCEPT SELECT source_id, entry_id FROM told))
      SELECT s.name, entry_id, part, j.time, (SELECT as_of FROM import_parts i WHERE i.entry_id = p.entry_id AND i.part = p.part)
      FROM parts p JOIN sources s ON s.id = source_id JOIN journal j ON j.id = entry_id
      """
    let parts = try database.all(sql, [IntegerList(entries)]) {
      (source: $0.text(0), entry: $0.int(1), part: $0.int(2), time: $0.int(3), age: PartialDate(packed: $0.int(4)))
    }
    // Format 1 does not say whether an age was given. One as late as the import itself may be a "now".
    let recent = parts.filter { part in part.age.map { $0.dayNumber >= part.time / 86400 - 1 } ?? false }
    let newestRows = try newestRowDates(in: recent.map(\.entry))
    for part in parts {
      var details = ImportedFile.Details()
      details.dates = part.age.map { [$0] } ?? []
      if let age = part.age, age.dayNumber >= part.time / 86400 - 1 {
        let dates = (newestRows[[part.entry, part.part]] ?? []).filter { $0 <= age }
        if !dates.contains(age) { (details.asOf, details.dates) = (age, dates.max().map { [$0] } ?? []) }
      }
      try insertFile(JSONCoding.encode(details), source: part.source, entry: part.entry, part: part.part)
    }
  }

  /// Each row's newest date, by entry and part.
  private func newestRowDates(in entries: [Int]) throws -> [[Int]: Set<PartialDate>] {
    var dates: [[Int]: Set<PartialDate>] = [:]
    let sql = "SELECT entry_id, part, body FROM record_versions WHERE entry_id IN \(Self.listed)"
    try database.forEach(sql, [IntegerList(entries)]) { row in
      guard let date = try RecordCoding.decode(row.bytes(2)).latestActivity else { return }
      dates[[row.int(0), row.int(1)], default: []].insert(date)
    }
    return dates
  }
}
