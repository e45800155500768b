import Platform
import SQLite

/// What `check` asks of the database.
extension Catalog {
  /// SQLite's own findings about the file: https://sqlite.org/pragma.html#pragma_integrity_check
  package func structuralFaults() throws -> [String] {
    try database.all("PRAGMA integrity_check(10)") { $0.text(0) }.filter { $0 != "ok" }
  }

  /// The tables, derived ones aside, with rows that refer to rows which are gone.
  package func factTablesWithBrokenKeys() throws -> [String] {
    try database.all(#"SELECT DISTINCT "table" FROM pragma_foreign_key_check"#) { $0.text(0) }
      .filter { Self.derivedContent[$0] == nil }
  }

  /// It counts as a write: https://sqlite.org/fts5.html#the_integrity_check_command
  package func isSearchIndexSound() throws -> Bool {
    do {
      try database.execute("INSERT INTO book_search (book_search) VALUES ('integrity-check')")
      return true
    } catch let error as SQLiteError where error.isDamage {
      return false
    }
  }

  /// A digest of each derived table that leaves out the row numbers of names, which depend on the order of events.
  package func derivedDigests() throws -> [String: String] {
    var digests = try Self.derivedContent.mapValues { sql in
      var digest = SHA256()
      try database.forEach(sql) { row in
        for column in 0..<row.columnCount {
          let length = row.isNull(column) ? -1 : row.bytes(column).count
          withUnsafeBytes(of: length) { digest.update($0) }
          digest.update(row.bytes(column))
        }
      }
      return digest.hex
    }
    digests["journal"] = "\(try database.integers("SELECT id FROM journal WHERE undone"))"
    return digests
  }

  package func coversInUse() throws -> [String] { try database.all("SELECT file FROM covers") { $0.text(0) } }

  package func books(withCover file: String) throws -> [Int] {
    try database.integers("SELECT id FROM books WHERE cover = ?", [file])
  }

  /// A copy of the database alone, for work that must not touch the catalog.
  package func snapshot(at path: String) throws { try database.copy(to: path) }

  private static let derivedContent: [String: String] = {
    var queries = ["book_search": "SELECT rowid, * FROM book_search ORDER BY rowid"]
    for table in DerivedWriter.bookTables + ["books", "covers"] { queries[table] = "SELECT * FROM \(table)" }
    for kind in NameKind.allCases {
      queries[kind.table] = "SELECT key, name, sort_name, declared FROM \(kind.table) ORDER BY key"
      queries[kind.link] = """
        SELECT book_id, position, spelling, (SELECT key FROM \(kind.table) WHERE id = \(kind.column)),
          \(kind.extraColumn ?? "NULL") FROM \(kind.link) ORDER BY 1, 2
        """
    }
    return queries
  }()
}
