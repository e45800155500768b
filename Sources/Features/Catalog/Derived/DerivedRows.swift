import Books
import SQLite

/// The rows of some derived books, ready to insert.
package final class DerivedRows {
  /// A kind of name: the rows of new names, and those that tie names to books.
  struct NameRows {
    let names: RowBuffer
    let links: RowBuffer

    init(_ kind: NameKind) {
      names = RowBuffer(kind.table, ["id", "key", "name", "sort_name"])
      links = RowBuffer(
        kind.link, ["book_id", "position", kind.column, "spelling"] + (kind.extraColumn.map { [$0] } ?? []))
    }
  }

  let books: RowBuffer = RowBuffer(
    "books", ["id"] + FieldColumns.books.names + ["sort_title", "sort_author", "last_read", "genres_stated"])
  let texts: RowBuffer = RowBuffer("book_texts", ["book_id"] + FieldColumns.texts.names)
  let authors: NameRows = NameRows(.authors)
  let series: NameRows = NameRows(.series)
  let tags: NameRows = NameRows(.tags)
  let genres: NameRows = NameRows(.genres)
  let lists: NameRows = NameRows(.lists)
  let editions: RowBuffer = RowBuffer("editions", ["book_id", "position"] + FieldColumns.editions.names)
  let identifiers: RowBuffer = RowBuffer("identifiers", ["book_id", "position", "scheme", "value"])
  let readings: RowBuffer = RowBuffer("readings", ["book_id", "position", "started", "finished", "abandoned"])
  let extras: RowBuffer = RowBuffer("extras", ["book_id", "position", "name", "value"])
  let otherTexts: RowBuffer = RowBuffer("other_texts", ["book_id", "position", "field", "text"])
  let subjects: RowBuffer = RowBuffer("book_subjects", ["book_id", "position", "subject"])
  let sources: RowBuffer = RowBuffer("book_sources", ["book_id", "position", "record_id"])
  let merged: RowBuffer = RowBuffer("merged_records", ["book_id", "record_id"])
  let deleted: RowBuffer = RowBuffer("deleted_books", ["book_id", "title", "authors", "has_left"])
  let citedKeys: RowBuffer = RowBuffer("cited_keys", ["book_id", "key"])
  /// A statement with several rows opens a savepoint, at which FTS5 writes out all the terms that it has gathered.
  let search: RowBuffer = RowBuffer("book_search", ["rowid", "title", "authors", "texts"], rowsPerStatement: 1)
  var covers: Set<String> = []

  package init() {}

  /// In the order of `NameKind`.
  var named: [NameRows] { [authors, series, tags, genres, lists] }

  /// The rest of the tables that have a `book_id`.
  var parts: [RowBuffer] {
    [texts, editions, identifiers, readings, extras, otherTexts, subjects, sources, merged, deleted, citedKeys]
  }

  /// Parents come before their children.
  func insert(into database: Database) throws {
    for cover in covers { try database.run("INSERT OR IGNORE INTO covers (file) VALUES (?)", [cover]) }
    for rows in [books] + named.map(\.names) + named.map(\.links) + parts + [search] { try rows.insert(into: database) }
  }

  func addOwnRows(of derived: borrowing DerivedBook) {
    addBook(derived.book, hasStatedGenres: derived.hasStatedGenres)
    addSearch(of: derived.book)
    let id = derived.book.id
    editions.add(each: derived.book.editions, of: id) { FieldColumns.editions.add($1, to: $0) }
    identifiers.add(each: derived.book.identifiers, of: id) { row, identifier in
      row.add(identifier.scheme.rawValue)
      row.add(identifier.value)
    }
    let abandoned = derived.book.abandonedReadings
    readings.add(each: derived.book.readings, of: id) { row, reading in
      let (end, isAbandoned) = (reading.finished?.description, abandoned.contains(reading))
      row.add(reading.started?.description)
      row.add(isAbandoned ? nil : end)
      row.add(isAbandoned ? end : nil)
    }
    extras.add(each: derived.book.extras, of: id) { row, extra in
      row.add(extra.name)
      row.add(extra.value)
    }
    let others = derived.book.otherReviews.map { ("review", $0) } + derived.book.otherNotes.map { ("notes", $0) }
    otherTexts.add(each: others, of: id) { row, other in
      row.add(other.0)
      row.add(other.1)
    }
    subjects.add(each: derived.book.subjects, of: id) { $0.add($1) }
    sources.add(each: derived.sourceRecords, of: id) { $0.add($1) }
  }

  private func addBook(_ book: borrowing Book, hasStatedGenres: Bool) {
    let language = book.editions.first?.language
    books.add(book.id)
    FieldColumns.books.add(book, to: books)
    books.add(book.title.map { TitleKey.sortKey($0, language: language) })
    books.add(book.contributors.first.map { PersonName.sortKey($0.name) })
    books.add(book.lastRead?.description)
    books.add(hasStatedGenres ? 1 : 0)
    if let cover = book.cover { covers.insert(cover) }
    guard !FieldColumns.texts.areEmpty(in: book) else { return }
    texts.add(book.id)
    FieldColumns.texts.add(book, to: texts)
  }

  private func addSearch(of book: borrowing Book) {
    var people = ""
    for person in book.contributors { people += people.isEmpty ? person.name : " " + person.name }
    var rest = book.description ?? ""
    if let review = book.review { rest += " " + review }
    for place in book.series { rest += " " + place.name }
    for extra in book.extras { rest += " " + extra.value }
    search.add(book.id)
    search.add(book.title.map(SearchText.indexed))
    search.add(SearchText.indexed(people))
    search.add(rest.isEmpty ? nil : SearchText.indexed(rest))
  }
}

extension RowBuffer {
  /// Adds a row for each element, starting with the book's id and the element's position from 1.
  @inline(__always)
  func add<Element>(each elements: [Element], of book: Int, _ rest: (RowBuffer, Element) throws -> Void) rethrows {
    for index in elements.indices {
      add(book)
      add(index + 1)
      try rest(self, elements[index])
    }
  }
}
