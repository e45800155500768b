import SQLite

/// What `check` asks of the database.
extension Catalog {
  /// SQLite's own findings about the file: https://sqlite.org/pragma.html#pragma_integrity_check
  ///
  /// From 3.44 they include the search index, which a rebuild mends. That is left to `isSearchIndexSound`.
  package func structuralFaults() throws -> [String] {
    try database.all("PRAGMA integrity_check(10)") { $0.text(0) }
      .filter { $0 != "ok" && !$0.contains("FTS5 table main.book_search") }
  }

  /// The tables with rows that refer to rows which are gone.
  package func tablesWithBrokenKeys() throws -> (ofFacts: [String], derived: [String]) {
    let tables = try database.all(#"SELECT DISTINCT "table" FROM pragma_foreign_key_check"#) { $0.text(0) }
    return (tables.filter { Self.derivedContent[$0] == nil }, tables.filter { Self.derivedContent[$0] != nil })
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
  /// It holds only within this process.
  package func derivedDigests(of tables: Set<String> = derivedTables) throws -> [String: Int] {
    try Self.derivedContent.filter { tables.contains($0.key) }.mapValues { sql in
      var digest = Hasher()
      try database.forEach(sql) { $0.hash(into: &digest) }
      return digest.finalize()
    }
  }

  package func coversInUse() throws -> [String] { try database.all("SELECT file FROM covers") { $0.text(0) } }

  package func books(withCover file: String) throws -> [Int] {
    try database.integers("SELECT id FROM books WHERE cover = ?", [file])
  }

  /// A copy of the database alone, for work that must not touch the catalog.
  package func snapshot(at path: String) throws { try database.snapshot(at: path) }

  package static let derivedTables: Set<String> = Set(derivedContent.keys)
  /// Those that are written by other means than `DerivedWriter.replace` too.
  package static let tablesWrittenSeparately: Set<String> = Set(NameKind.allCases.map(\.table)).union([
    "covers", "merged_records", "journal",
  ])

  private static let derivedContent: [String: String] = {
    var queries = [
      "book_search": "SELECT * FROM book_search_content", "journal": "SELECT id FROM journal WHERE undone",
    ]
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
