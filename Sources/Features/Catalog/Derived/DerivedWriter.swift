import Books
import SQLite

/// Replaces books in the derived tables. Make one for a job, inside a transaction.
///
/// It turns books into rows, and gives each author, series, tag, genre and list one row that all its books share. Names
/// and covers that lose their last book are removed at the end:
///
///     let writer = try DerivedWriter(catalog)
///     let rows = DerivedRows()
///     try writer.add(derived, to: rows)
///     try writer.replace(books: [derived.book.id], with: rows)
///     try writer.removeUnused()
package final class DerivedWriter {
  /// The tables with a `book_id`, each before the tables that it refers to.
  static let bookTables: [String] = NameKind.allCases.map(\.linkTable) + DerivedRows().details.map(\.table)

  /// The tables in which `replace` has found a row to change.
  package private(set) var changedTables: Set<String> = []

  private let database: Database
  private let authors: NameTable
  private let series: NameTable
  private let tags: NameTable
  private let genres: NameTable
  private let lists: NameTable
  private var possiblyUnusedCovers: Set<String> = []

  /// In the order of `NameKind`.
  private var nameTables: [NameTable] { [authors, series, tags, genres, lists] }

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
    for table in nameTables {
      try table.loadAll()
    }
  }

  package func add(_ derived: borrowing DerivedBook, to rows: DerivedRows) throws {
    rows.addRecordRows(of: derived)
    switch derived.presence {
    case .withdrawn:
      break
    case .deleted, .left:
      rows.addDeletedRow(of: derived)
    case .shown:
      rows.addShownRows(of: derived)
      try addNames(of: derived.book, to: rows)
    }
  }

  /// Inserts the rows of books that the tables do not have yet.
  package func insert(_ rows: DerivedRows) throws {
    try rows.insert(into: database)
  }

  /// Leaves these books with no rows but the given ones. Unchanged rows are not rewritten, which saves index updates.
  package func replace(books ids: [Int], with rows: DerivedRows) throws {
    let books = KeyRanges(ids)
    for (table, nameRows) in zip(nameTables, rows.nameRows) {
      try deleteOutdatedRows(of: books, comparedWith: nameRows.links, beforeDeleting: table.willRemoveLinks)
    }
    for buffer in rows.details + [rows.search] {
      try deleteOutdatedRows(of: books, comparedWith: buffer)
    }
    try deleteOutdatedRows(of: books, comparedWith: rows.books, beforeDeleting: willRemoveCovers)
    try insert(rows)
  }

  /// Prepares for a job that will replace every book, and must not rely on anything else in the tables either.
  package func distrustStoredRows() throws {
    for table in nameTables {
      try table.recheckAll()
    }
    possiblyUnusedCovers = Set(try database.texts("SELECT file FROM covers"))

    try database.execute("DELETE FROM merged_records")
    try database.execute(
      """
      DELETE FROM book_search
      WHERE rowid IN (SELECT id FROM book_search_content WHERE id NOT IN (SELECT id FROM records))
      """)
    if database.changedRows > 0 {
      changedTables.insert("book_search")
    }
  }

  /// Gives these books other genres, and leaves the rest of their rows as they are.
  package func replaceGenres(_ changed: [(book: Int, genres: [String], isGuess: Bool)]) throws {
    let books = IntegerList(changed.map(\.book))
    try genres.willRemoveLinks(ofBooks: books)
    try database.run("DELETE FROM book_genres WHERE book_id IN \(Catalog.integerList)", [books])

    let rows = DerivedRows()
    for change in changed {
      try link(change.genres, toBook: change.book, in: genres, rows: rows.genres)
    }
    try insert(rows)

    // Only the rows that have the opposite mark are written.
    let flipMark = """
      UPDATE books SET genres_guessed = NOT genres_guessed
      WHERE id IN \(Catalog.integerList) AND genres_guessed = ?
      """
    for isGuess in [false, true] {
      let ids = changed.filter { $0.isGuess == isGuess }.map(\.book)
      try database.run(flipMark, [IntegerList(ids), !isGuess])
    }
  }

  /// Makes exactly these the hand-made tags, genres or lists, given by key. Call it after the last `insert`.
  package func declare(_ label: Change.Label, _ names: [String: String]) throws {
    switch label {
    case .tag: try tags.declare(names)
    case .genre: try genres.declare(names)
    case .list: try lists.declare(names)
    }
  }

  /// Drops the names and covers that nothing uses any more. Call it last.
  package func removeUnused() throws {
    for table in nameTables {
      try table.removeUnused()
    }

    let deleteIfUnused = "DELETE FROM covers WHERE file = ?1 AND NOT EXISTS (SELECT 1 FROM books WHERE cover = ?1)"
    for file in possiblyUnusedCovers {
      try database.run(deleteIfUnused, [file])
    }
  }

  // MARK: - Replacing rows

  /// Deletes the books' stored rows in one table where they differ from `newRows`, and drops the others from `newRows`.
  ///
  /// `beforeDeleting` gets the books whose rows are about to go.
  private func deleteOutdatedRows(
    of books: KeyRanges, comparedWith newRows: RowBuffer, beforeDeleting: (IntegerList) throws -> Void = { _ in }
  ) throws {
    let outdated = try newRows.dropStoredRows(of: books, in: database)
    let hasRowsToInsert = newRows.byteCount > 0
    if !outdated.isEmpty || hasRowsToInsert {
      changedTables.insert(newRows.table)
    }
    guard !outdated.isEmpty else { return }

    let outdatedBooks = IntegerList(outdated)
    try beforeDeleting(outdatedBooks)
    let bookColumn = newRows.columns[0]
    try database.run("DELETE FROM \(newRows.table) WHERE \(bookColumn) IN \(Catalog.integerList)", [outdatedBooks])
  }

  private func willRemoveCovers(ofBooks books: IntegerList) throws {
    // The plus sign keeps SQLite from going through the index of covers.
    let sql = "SELECT cover FROM books WHERE id IN \(Catalog.integerList) AND +cover NOTNULL"
    possiblyUnusedCovers.formUnion(try database.texts(sql, [books]))
  }

  // MARK: - Names

  private func addNames(of book: borrowing Book, to rows: DerivedRows) throws {
    let id = book.id
    try rows.authors.links.add(each: book.contributors, of: id) { row, person in
      try authors.addLink(to: person.name, in: rows.authors)
      row.add(person.role)
    }
    try rows.series.links.add(each: book.series, of: id) { row, place in
      try series.addLink(to: place.name, in: rows.series)
      row.add(place.number)
    }
    try rows.lists.links.add(each: book.lists, of: id) { row, place in
      try lists.addLink(to: place.name, in: rows.lists)
      row.add(place.position)
    }
    try link(book.tags, toBook: id, in: tags, rows: rows.tags)
    try link(book.genres, toBook: id, in: genres, rows: rows.genres)
  }

  /// Adds the links for a kind of name that has no extra column.
  private func link(_ names: [String], toBook id: Int, in table: NameTable, rows: DerivedRows.NameRows) throws {
    try rows.links.add(each: names, of: id) { _, name in
      try table.addLink(to: name, in: rows)
    }
  }
}
