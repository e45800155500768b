import Books
import SQLite

/// Reads the table `files`, which has a row for each file of each import.
extension Catalog {
  /// The source's files in the order of import, undone ones too.
  func files(ofSource source: String) throws -> [ImportedFile] {
    let sql = """
      SELECT j.clock, j.nonce, f.part, j.time, j.undone, j.device ISNULL, f.body
      FROM files f
      CROSS JOIN journal j ON j.id = f.entry_id
      WHERE f.source_id = (SELECT id FROM sources WHERE name = ?)
      ORDER BY j.clock, j.nonce, f.part
      """
    return try database.all(sql, [source]) { row in
      let name = ImportedFile.Name(entry: row.stamp(startingAt: 0), part: row.int(2))
      let details = try JSONCoding.details(row.bytes(6))
      return ImportedFile(name: name, time: row.int(3), isUndone: row.bool(4), isLocal: row.bool(5), details: details)
    }
  }

  /// The sources that these entries have files of, each with the entries that do.
  package func sources(withFilesIn entries: [Int]) throws -> [String: Set<Stamp>] {
    let sql = """
      SELECT s.name, j.clock, j.nonce
      FROM files f
      JOIN sources s ON s.id = f.source_id
      JOIN journal j ON j.id = f.entry_id
      WHERE f.entry_id IN \(Self.integerList)
      """
    var sources: [String: Set<Stamp>] = [:]
    try database.forEach(sql, [IntegerList(entries)]) { row in
      sources[row.text(0), default: []].insert(row.stamp(startingAt: 1))
    }
    return sources
  }
}
