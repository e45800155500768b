import Platform
import SQLite

/// The files on this device that the catalog has taken records from. No output may replace one.
extension Catalog {
  package enum Input: Sendable {
    /// A sheet of the reader's, or a service's export.
    case list
    /// An export that shelfie wrote, which the reader may have gone on to keep as their sheet.
    case ownExport
  }

  /// How the catalog names a path, in its facts too.
  package static func hash(ofPath path: String) -> String { String(SHA256.hex(of: Path.absolute(path)).prefix(12)) }

  /// All of them, by the hash of the path.
  package func inputs() throws -> [String: Input] {
    var inputs: [String: Input] = [:]
    try database.forEach("SELECT path_hash, is_own_export FROM input_paths") { row in
      inputs[row.text(0)] = row.bool(1) ? .ownExport : .list
    }
    return inputs
  }

  /// Use it inside a write.
  package func remember(_ input: Input, at path: String) throws {
    let sql = """
      INSERT INTO input_paths VALUES (?1, ?2) ON CONFLICT DO UPDATE SET is_own_export = ?2 WHERE is_own_export <> ?2
      """
    try database.run(sql, [Self.hash(ofPath: path), input == .ownExport ? 1 : 0])
  }

  /// Has the next run read the current file of each homemade sheet again, although it has not changed.
  ///
  /// Format 2 took a private or hidden column for the review, and only the file can tell which column it was.
  package func forgetInboxSheets() throws {
    let sql = """
      SELECT json_extract(body, '$.path'), max(entry_id) FROM files JOIN journal j ON j.id = entry_id
      WHERE NOT j.undone AND json_extract(body, '$.sheet') NOTNULL GROUP BY source_id
      """
    let sheets = Set(try database.all(sql) { $0.text(0) })
    let paths = try database.all("SELECT path FROM inbox_files") { $0.text(0) }
    for path in paths where sheets.contains(Self.hash(ofPath: path)) {
      try remember(content: "", ofInboxFile: path)
    }
  }
}
