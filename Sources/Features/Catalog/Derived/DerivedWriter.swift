import Books
import SQLite

/// Replaces books in the derived tables. Make one for a job inside a transaction, and end with `settle`.
package final class DerivedWriter {
  private let database: Database
  private let authors: NameTable
  private let series: NameTable
  private let tags: NameTable
  private let genres: NameTable
  private let lists: NameTable
  private var nameTables: [NameTable] { [authors, series, tags, genres, lists] }
  private var doubtfulCovers: Set<String> = []
  /// The tables in which `replace` has found a row to change.
  package private(set) var changedTables: Set<String> = []

  /// Tables with a `book_id`, children first.
  static let bookTables: [String] = NameKind.allCases.map(\.link) + DerivedRows().parts.map(\.table)

  package init(_ catalog: Catalog) throws {
    database = catalog.database
    authors = try NameTable(.authors, in: database)
    series = try NameTable(.series, in: database)
    tags = try NameTable(.tags, in: database)
    genres = try NameTable(.genres, in: database)
    lists = try NameTable(.lists, in: database)
  }

  /// After this, `add` leaves the database alone, so the writer can be handed to another thread.
  package func loadAllNames() throws {
    for table in nameTables { try table.loadAll() }
  }

  package func add(_ derived: borrowing DerivedBook, to rows: DerivedRows) throws {
    let id = derived.book.id
    for record in derived.records where record != id {
      rows.merged.add(id)
      rows.merged.add(record)
    }
    for key in derived.citedKeys {
      rows.citedKeys.add(id)
      rows.citedKeys.add(key)
    }
    switch derived.presence {
    case .withdrawn: break
    case .deleted, .left:
      rows.deleted.add(id)
      rows.deleted.add(derived.book.displayTitle)
      rows.deleted.add(derived.book.authors.joined(separator: ", "))
      rows.deleted.add(derived.presence == .left ? 1 : 0)
    case .shown:
      rows.addOwnRows(of: derived)
      try link(derived.book.contributors, of: id, authors, rows.authors, { $0.name }, { $0.add($1.role) })
      try link(derived.book.series, of: id, series, rows.series, { $0.name }, { $0.add($1.number) })
      try link(derived.book.lists, of: id, lists, rows.lists, { $0.name }, { $0.add($1.position) })
      try link(derived.book.tags, of: id, tags, rows.tags, { $0 })
      try link(derived.book.genres, of: id, genres, rows.genres, { $0 })
    }
  }

  package func insert(_ rows: DerivedRows) throws { try rows.insert(into: database) }

  /// Leaves these books with no rows but the given ones. Those that are there already stay, which spares the indexes.
  package func replace(books ids: [Int], with rows: DerivedRows) throws {
    let keys = KeyRanges(ids)
    func removeOutdated(_ rows: RowBuffer, first: (IntegerList) throws -> Void = { _ in }) throws {
      let outdated = try rows.dropStoredRows(of: keys, in: database)
      if !outdated.isEmpty || rows.byteCount > 0 { changedTables.insert(rows.table) }
      guard !outdated.isEmpty, case let list = IntegerList(outdated) else { return }
      try first(list)
      try database.run("DELETE FROM \(rows.table) WHERE \(rows.columns[0]) IN \(Catalog.listed)", [list])
    }
    for (table, named) in zip(nameTables, rows.named) { try removeOutdated(named.links, first: table.willRemove) }
    for part in rows.parts + [rows.search] { try removeOutdated(part) }
    try removeOutdated(rows.books) { list in
      let sql = "SELECT cover FROM books WHERE id IN \(Catalog.listed) AND +cover NOTNULL"
      doubtfulCovers.formUnion(try database.all(sql, [list]) { $0.text(0) })
    }
    try insert(rows)
  }

  /// For a job that will replace every book, and takes nothing else in the tables on trust either.
  package func distrustStoredRows() throws {
    for table in nameTables { try table.doubtAll() }
    doubtfulCovers = Set(try database.all("SELECT file FROM covers") { $0.text(0) })
    try database.execute(
      """
      DELETE FROM merged_records;
      DELETE FROM book_search WHERE rowid IN (SELECT id FROM book_search_content WHERE id NOT IN (SELECT id FROM records))
      """)
    if database.changedRows > 0 { changedTables.insert("book_search") }
  }

  package func replaceGenres(_ changed: [(book: Int, genres: [String], isGuess: Bool)]) throws {
    let list = IntegerList(changed.map(\.book))
    try genres.willRemove(books: list)
    try database.run("DELETE FROM book_genres WHERE book_id IN \(Catalog.listed)", [list])
    let rows = DerivedRows()
    for (book, names, _) in changed { try link(names, of: book, genres, rows.genres, { $0 }) }
    try insert(rows)
    for isGuess in [false, true] {
      try database.run(
        "UPDATE books SET genres_guessed = NOT genres_guessed WHERE id IN \(Catalog.listed) AND genres_guessed = \(isGuess ? 0 : 1)",
        [IntegerList(changed.filter { $0.isGuess == isGuess }.map(\.book))])
    }
  }

  /// Call it after the last `insert`.
  package func declare(_ label: Change.Label, _ names: [String: String]) throws {
    try nameTables.first { $0.kind == NameKind(label) }?.declare(names)
  }

  /// Drops the names and covers that nothing uses any more.
  package func removeUnused() throws {
    for table in nameTables { try table.removeUnused() }
    for file in doubtfulCovers {
      try database.run(
        "DELETE FROM covers WHERE file = ?1 AND NOT EXISTS (SELECT 1 FROM books WHERE cover = ?1)", [file])
    }
  }

  @inline(__always)
  private func link<Element>(
    _ elements: [Element], of book: Int, _ table: NameTable, _ rows: DerivedRows.NameRows, _ name: (Element) -> String,
    _ extra: (RowBuffer, Element) -> Void = { _, _ in }
  ) throws {
    try rows.links.add(each: elements, of: book) { row, element in
      let spelling = name(element)
      row.add(try table.id(of: spelling, addingTo: rows.names))
      row.add(spelling)
      extra(row, element)
    }
  }
}

extension Catalog {
  package func insert(_ rows: DerivedRows) throws { try rows.insert(into: database) }

  package func emptyDerivedTables() throws {
    for table in DerivedWriter.bookTables + ["books", "covers"] + NameKind.allCases.map(\.table) {
      try database.execute("DELETE FROM \(table)")
    }
    // Deleting rows one by one would read the index, which may be the very thing that is damaged.
    try database.execute("DELETE FROM book_search_content; INSERT INTO book_search (book_search) VALUES ('rebuild')")
  }

  /// Drops the indexes that a large load is faster without, and returns the SQL for `restoreIndexes`.
  package func dropIndexes() throws -> [String] {
    let sql = """
      SELECT name, sql FROM sqlite_schema WHERE type = 'index' AND name IN (
        'records_by_key', 'editions_by_isbn', 'cited_keys_by_key', 'authors_by_key', 'series_by_key',
        'book_authors_by_name', 'book_series_by_name', 'book_tags_by_name', 'book_genres_by_name')
      """
    let indexes = try database.all(sql) { (name: $0.text(0), sql: $0.text(1)) }
    for index in indexes { try database.execute("DROP INDEX \(index.name)") }
    return indexes.map(\.sql)
  }

  package func restoreIndexes(_ definitions: [String]) throws {
    guard !definitions.isEmpty else { return }
    // SQLite sorts in runs as large as its cache, and is a third quicker with runs that fit the processor's.
    // It sorts them on threads of its own, since nothing else is running now.
    try database.execute("PRAGMA cache_size = -1000; PRAGMA threads = 2")
    defer { try? database.execute("\(Self.bulkCache); PRAGMA threads = 0") }
    try savingDraft(during: { try definitions.forEach(database.execute) })
  }
}
