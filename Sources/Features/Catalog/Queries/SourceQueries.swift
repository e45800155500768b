import Books
import SQLite

/// Sources are named here as in the keys of their records. `SourceRules` knows the names that are shown.
extension Catalog {
  package func sourceRules() throws -> SourceRules {
    SourceRules(try catalogChanges())
  }

  package func sourceNames() throws -> [String] {
    try database.texts("SELECT name FROM sources ORDER BY name")
  }

  /// The sources that have had a file of this kind, the one with the latest import first.
  package func sources(ofKind kind: SourceKind, limit: Int) throws -> [String] {
    let sql = """
      SELECT name FROM files
      JOIN sources s ON s.id = source_id
      WHERE json_extract(body, '$.kind') = ?
      GROUP BY source_id
      ORDER BY max(entry_id) DESC, source_id DESC
      LIMIT ?
      """
    return try database.texts(sql, [kind.name, limit])
  }

  package func records(ofSource source: String) throws -> [Int] {
    try database.integers("SELECT id FROM records WHERE source_id = (SELECT id FROM sources WHERE name = ?)", [source])
  }

  /// A query for the books that have a record of one source. A book may come more than once.
  static let selectBooksOfSource: String = """
    SELECT book_id FROM book_sources
    JOIN records r ON r.id = record_id
    WHERE r.source_id = (SELECT id FROM sources WHERE name = ?)
    """

  /// How many books have a record of the source.
  package func countBooks(ofSource source: String) throws -> Int {
    try database.integer("SELECT count(DISTINCT book_id) FROM (\(Self.selectBooksOfSource))", [source]) ?? 0
  }
}
