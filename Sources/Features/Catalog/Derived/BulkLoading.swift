import SQLite

/// The steps of filling the derived tables from nothing, as in a first import or a rebuild.
extension Catalog {
  package func insert(_ rows: DerivedRows) throws {
    try rows.insert(into: database)
  }

  package func emptyDerivedTables() throws {
    let tables = DerivedWriter.bookTables + ["books", "covers"] + NameKind.allCases.map(\.table)
    for table in tables {
      try database.execute("DELETE FROM \(table)")
    }
    // Deleting rows one by one would read the search index, which may be the very thing that is damaged.
    try database.execute("DELETE FROM book_search_content; INSERT INTO book_search (book_search) VALUES ('rebuild')")
  }

  /// Drops the indexes that a large load is faster without, and returns the SQL for `restoreIndexes`.
  package func dropIndexes() throws -> [String] {
    let sql = """
      SELECT name, sql FROM sqlite_schema
      WHERE type = 'index' AND name IN (
        'records_by_key', 'editions_by_isbn', 'cited_keys_by_key', 'authors_by_key', 'series_by_key',
        'book_authors_by_name', 'book_series_by_name', 'book_tags_by_name', 'book_genres_by_name')
      """
    let indexes = try database.all(sql) { row in
      (name: row.text(0), definition: row.text(1))
    }
    for index in indexes {
      try database.execute("DROP INDEX \(index.name)")
    }
    return indexes.map(\.definition)
  }

  package func restoreIndexes(_ definitions: [String]) throws {
    guard !definitions.isEmpty else { return }

    // SQLite sorts in runs as large as its cache, and is a third quicker with runs that fit the processor's cache.
    // It sorts them on threads of its own, since nothing else is running at this point.
    try database.execute("PRAGMA cache_size = -1000; PRAGMA threads = 2")
    defer { try? database.execute("\(Self.bulkCache); PRAGMA threads = 0") }

    try flushingDraft {
      for definition in definitions {
        try database.execute(definition)
      }
    }
  }
}
