import SQLite

/// What `check` asks of the database.
extension Catalog {
  package static let derivedTables: Set<String> = Set(contentQueries.keys)

  /// The derived tables that are also written by other means than `DerivedWriter.replace`.
  package static let tablesWrittenSeparately: Set<String> = Set(
    NameKind.allCases.map(\.table) + ["covers", "merged_records", "journal"])

  /// SQLite's own findings about the file: https://sqlite.org/pragma.html#pragma_integrity_check
  ///
  /// From 3.44 they include the search index, which a rebuild repairs. That is left to `isSearchIndexSound`.
  package func structuralFaults() throws -> [String] {
    let findings = try database.texts("PRAGMA integrity_check(10)")
    return findings.filter { $0 != "ok" && !$0.contains("FTS5 table main.book_search") }
  }

  /// The tables with rows that refer to rows which are gone.
  package func tablesWithBrokenKeys() throws -> (ofFacts: [String], derived: [String]) {
    let tables = try database.texts(#"SELECT DISTINCT "table" FROM pragma_foreign_key_check"#)
    let ofFacts = tables.filter { !Self.derivedTables.contains($0) }
    let derived = tables.filter { Self.derivedTables.contains($0) }
    return (ofFacts: ofFacts, derived: derived)
  }

  /// The check counts as a write: https://sqlite.org/fts5.html#the_integrity_check_command
  package func isSearchIndexSound() throws -> Bool {
    do {
      try database.execute("INSERT INTO book_search (book_search) VALUES ('integrity-check')")
      return true
    } catch let error as SQLiteError where error.isDamage {
      return false
    }
  }

  /// A digest of each derived table's content, by table. Digests can be compared only within one process.
  package func derivedDigests(of tables: Set<String> = derivedTables) throws -> [String: Int] {
    let queries = Self.contentQueries.filter { tables.contains($0.key) }
    return try queries.mapValues { sql in
      var digest = Hasher()
      try database.forEach(sql) { row in row.hash(into: &digest) }
      return digest.finalize()
    }
  }

  /// Writes a copy of the database alone, for work that must not touch the catalog.
  package func snapshot(at path: String) throws {
    try database.snapshot(at: path)
  }

  /// A query for each derived table's content. It leaves out the ids of names, which depend on the order of events.
  private static let contentQueries: [String: String] = {
    var queries = [
      "book_search": "SELECT * FROM book_search_content",
      "journal": "SELECT id FROM journal WHERE undone",
    ]
    for table in DerivedWriter.bookTables + ["books", "covers"] {
      queries[table] = "SELECT * FROM \(table)"
    }
    for kind in NameKind.allCases {
      queries[kind.table] = "SELECT key, name, sort_name, declared FROM \(kind.table) ORDER BY key"
      queries[kind.linkTable] = """
        SELECT book_id, position, spelling,
          (SELECT key FROM \(kind.table) WHERE id = \(kind.idColumn)),
          \(kind.extraColumn ?? "NULL")
        FROM \(kind.linkTable)
        ORDER BY book_id, position
        """
    }
    return queries
  }()
}
