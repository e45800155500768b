import SQLite

/// Where this device has found each source's files. It is never synced.
extension Catalog {
  /// One place from which a source was imported.
  package struct SourceFile: Sendable {
    package let source: String
    package let pathHash: String
    /// The file on disk. Nil for standard input and downloads, and where it is not known.
    package let path: String?

    package init(source: String, pathHash: String, path: String?) {
      self.source = source
      self.pathHash = pathHash
      self.path = path
    }
  }

  /// The sources that were imported from one path, the latest first.
  package func sourceFiles(atPathHash hash: String) throws -> [SourceFile] {
    try sourceFiles(where: "path_hash = ?", hash)
  }

  /// The paths from which one source was imported, the latest first.
  package func sourceFiles(of source: String) throws -> [SourceFile] {
    try sourceFiles(where: "name = ?", source)
  }

  /// Makes this the source's latest file. Use it inside a write.
  package func remember(fileAt path: String?, pathHash: String, of source: String) throws {
    if let latest = try sourceFiles(of: source).first, latest.pathHash == pathHash, latest.path == path { return }

    let sql = "INSERT OR REPLACE INTO source_files SELECT ?, id, ? FROM sources WHERE name = ?"
    try database.run(sql, [pathHash, path, source])
  }

  private func sourceFiles(where condition: String, _ value: String) throws -> [SourceFile] {
    let sql = """
      SELECT name, path_hash, file
      FROM source_files f
      JOIN sources s ON s.id = source_id
      WHERE \(condition)
      ORDER BY f.rowid DESC
      """
    return try database.all(sql, [value]) { row in
      SourceFile(source: row.text(0), pathHash: row.text(1), path: row.optionalText(2))
    }
  }
}
