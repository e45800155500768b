import Books
import SQLite

/// The rows of some derived books, ready to insert.
package final class DerivedRows {
  /// A kind of name: the rows of new names, and those that tie names to books.
  struct Names {
    let names: RowBuffer
    let links: RowBuffer

    init(_ kind: NameKind) {
      names = RowBuffer(kind.table, ["id", "key", "name", "sort_name"])
      links = RowBuffer(
        kind.link, ["book_id", "position", kind.column, "spelling"] + (kind.extraColumn.map { [$0] } ?? []))
    }
  }

  let books: RowBuffer = RowBuffer(
    "books",
    [
      "id", "title", "sort_title", "sort_author", "year", "status", "rating", "favorite", "added", "acquired",
      "last_read", "read_count", "average_rating", "cover", "genres_stated",
    ])
  let texts: RowBuffer = RowBuffer("book_texts", ["book_id", "review", "notes", "description", "cover_url", "pdf"])
  let authors: Names = Names(.authors)
  let series: Names = Names(.series)
  let tags: Names = Names(.tags)
  let genres: Names = Names(.genres)
  let lists: Names = Names(.lists)
  let editions: RowBuffer = RowBuffer(
    "editions", ["book_id", "position", "isbn13", "publisher", "year", "pages", "language", "format"])
  let identifiers: RowBuffer = RowBuffer("identifiers", ["book_id", "position", "scheme", "value"])
  let readings: RowBuffer = RowBuffer("readings", ["book_id", "position", "started", "finished"])
  let subjects: RowBuffer = RowBuffer("book_subjects", ["book_id", "position", "subject"])
  let sources: RowBuffer = RowBuffer("book_sources", ["book_id", "position", "record_id"])
  let merged: RowBuffer = RowBuffer("merged_records", ["record_id", "book_id"])
  let deleted: RowBuffer = RowBuffer("deleted_books", ["book_id", "title", "authors"])
  let citedKeys: RowBuffer = RowBuffer("cited_keys", ["book_id", "key"])
  /// A statement with several rows opens a savepoint, at which FTS5 writes out all the terms that it has gathered.
  let search: RowBuffer = RowBuffer("book_search", ["rowid", "title", "authors", "texts"], rowsPerStatement: 1)
  var covers: Set<String> = []

  package init() {}

  /// Parents come before their children.
  func insert(into database: Database) throws {
    for cover in covers { try database.run("INSERT OR IGNORE INTO covers (file) VALUES (?)", [cover]) }
    let named = [authors, series, tags, genres, lists]
    let others = [texts, editions, identifiers, readings, subjects, sources, merged, deleted, citedKeys, search]
    for rows in [books] + named.map(\.names) + named.map(\.links) + others { try rows.insert(into: database) }
  }

  func addOwnRows(of derived: borrowing DerivedBook) {
    addBook(derived.book, hasStatedGenres: derived.hasStatedGenres)
    addTexts(of: derived.book)
    addSearch(of: derived.book)
    let id = derived.book.id
    editions.add(each: derived.book.editions, of: id) { row, edition in
      row.add(edition.isbn?.description)
      row.add(edition.publisher)
      row.add(edition.year)
      row.add(edition.pages)
      row.add(edition.language)
      row.add(edition.format)
    }
    identifiers.add(each: derived.book.identifiers, of: id) { row, identifier in
      row.add(identifier.scheme.rawValue)
      row.add(identifier.value)
    }
    readings.add(each: derived.book.readings, of: id) { row, reading in
      row.add(reading.started?.description)
      row.add(reading.finished?.description)
    }
    subjects.add(each: derived.book.subjects, of: id) { $0.add($1) }
    sources.add(each: derived.sourceRecords, of: id) { $0.add($1) }
  }

  private func addBook(_ book: borrowing Book, hasStatedGenres: Bool) {
    let language = book.editions.first?.language
    books.add(book.id)
    books.add(book.title)
    books.add(book.title.map { TitleKey.sortKey($0, language: language) })
    books.add(book.contributors.first.map { PersonName.sortKey($0.name) })
    books.add(book.year)
    books.add(book.status?.rawValue)
    books.add(book.rating?.stars)
    books.add(book.favorite ? 1 : 0)
    books.add(book.added?.description)
    books.add(book.acquired?.description)
    books.add(book.lastRead?.description)
    books.add(book.readCount)
    books.add(book.averageRating?.stars)
    books.add(book.cover)
    books.add(hasStatedGenres ? 1 : 0)
    if let cover = book.cover { covers.insert(cover) }
  }

  /// Long texts have a table of their own, which keeps `books` narrow enough to sort without indexes.
  private func addTexts(of book: borrowing Book) {
    guard book.review != nil || book.notes != nil || book.description != nil || book.coverURL != nil || book.pdf != nil
    else { return }
    texts.add(book.id)
    for text in [book.review, book.notes, book.description, book.coverURL, book.pdf] { texts.add(text) }
  }

  private func addSearch(of book: borrowing Book) {
    var people = ""
    for person in book.contributors { people += people.isEmpty ? person.name : " " + person.name }
    var rest = book.description ?? ""
    if let review = book.review { rest += " " + review }
    for place in book.series { rest += " " + place.name }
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
