import Books
import SQLite

/// The rows of some derived books, ready to insert. It has one buffer for each derived table.
///
/// `DerivedWriter.add` fills it. That needs no database once the writer has loaded all names, so one thread can fill a
/// batch while another inserts the one before.
package final class DerivedRows {
  /// The rows for one kind of name.
  struct NameRows {
    /// The names that are new to the catalog.
    let names: RowBuffer
    /// The rows that tie names to books.
    let links: RowBuffer

    init(_ kind: NameKind) {
      names = RowBuffer(kind.table, ["id", "key", "name", "sort_name"])

      var linkColumns = ["book_id", "position", kind.idColumn, "spelling"]
      if let extraColumn = kind.extraColumn {
        linkColumns.append(extraColumn)
      }
      links = RowBuffer(kind.linkTable, linkColumns)
    }
  }

  /// A review or a note other than the one that the book shows.
  private struct OtherText {
    let field: String
    let text: String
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
  let highlights: RowBuffer = RowBuffer("highlights", ["book_id", "position", "text", "note", "location", "date"])
  let readingDays: RowBuffer = RowBuffer("reading_days", ["book_id", "position", "day", "seconds"])
  let subjects: RowBuffer = RowBuffer("book_subjects", ["book_id", "position", "subject"])
  let sources: RowBuffer = RowBuffer("book_sources", ["book_id", "position", "record_id"])
  let merged: RowBuffer = RowBuffer("merged_records", ["book_id", "record_id"])
  let deleted: RowBuffer = RowBuffer("deleted_books", ["book_id", "title", "authors", "has_left"])
  let citedKeys: RowBuffer = RowBuffer("cited_keys", ["book_id", "key"])
  /// A statement with several rows opens a savepoint, at which FTS5 writes out all the terms that it has gathered.
  let search: RowBuffer = RowBuffer("book_search", ["rowid", "title", "authors", "texts"], rowsPerStatement: 1)
  var covers: Set<String> = []

  package init() {}

  /// The rows for each kind of name, in the order of `NameKind`.
  var nameRows: [NameRows] { [authors, series, tags, genres, lists] }

  /// The tables that have a `book_id`, apart from those that tie names to books.
  var details: [RowBuffer] {
    [
      texts, editions, identifiers, readings, extras, otherTexts, highlights, readingDays, subjects, sources, merged,
      deleted, citedKeys,
    ]
  }

  /// Inserts every row, each after the rows that it refers to.
  func insert(into database: Database) throws {
    for cover in covers {
      try database.run("INSERT OR IGNORE INTO covers (file) VALUES (?)", [cover])
    }

    var buffers = [books]
    buffers += nameRows.map(\.names)
    buffers += nameRows.map(\.links)
    buffers += details
    buffers.append(search)
    for buffer in buffers {
      try buffer.insert(into: database)
    }
  }

  /// Adds the rows that every book has, whether it is shown or not: its merged records and the keys that it cites.
  func addRecordRows(of derived: borrowing DerivedBook) {
    let id = derived.book.id
    for record in derived.records where record != id {
      merged.add(id)
      merged.add(record)
    }
    for key in derived.citedKeys {
      citedKeys.add(id)
      citedKeys.add(key)
    }
  }

  /// Adds the row of a book that was deleted or has left its sources.
  func addDeletedRow(of derived: borrowing DerivedBook) {
    deleted.add(derived.book.id)
    deleted.add(derived.book.displayTitle)
    deleted.add(derived.book.authors.joined(separator: ", "))
    deleted.add(flag: derived.presence == .left)
  }

  /// Adds the rows of a book that is shown, apart from its names, which it shares with other books.
  func addShownRows(of derived: borrowing DerivedBook) {
    addBook(derived.book, hasStatedGenres: derived.hasStatedGenres)
    addSearchText(of: derived.book)
    addReadings(of: derived.book)
    addOtherTexts(of: derived.book)

    let id = derived.book.id
    editions.add(each: derived.book.editions, of: id) { row, edition in
      FieldColumns.editions.add(edition, to: row)
    }
    identifiers.add(each: derived.book.identifiers, of: id) { row, identifier in
      row.add(identifier.scheme.rawValue)
      row.add(identifier.value)
    }
    extras.add(each: derived.book.extras, of: id) { row, extra in
      row.add(extra.name)
      row.add(extra.value)
    }
    highlights.add(each: derived.book.highlights, of: id) { row, highlight in
      row.add(highlight.text)
      row.add(highlight.note)
      row.add(highlight.location)
      row.add(highlight.date?.description)
    }
    readingDays.add(each: derived.book.readingDays, of: id) { row, day in
      row.add(day.day.description)
      row.add(day.seconds)
    }
    subjects.add(each: derived.book.subjects, of: id) { row, subject in
      row.add(subject)
    }
    sources.add(each: derived.sourceRecords, of: id) { row, record in
      row.add(record)
    }
  }

  private func addBook(_ book: borrowing Book, hasStatedGenres: Bool) {
    let language = book.editions.first?.language
    let sortTitle = book.title.map { TitleKey.sortKey($0, language: language) }
    let sortAuthor = book.contributors.first.map { PersonName.sortKey($0.name) }

    books.add(book.id)
    FieldColumns.books.add(book, to: books)
    books.add(sortTitle)
    books.add(sortAuthor)
    books.add(book.lastRead?.description)
    books.add(flag: hasStatedGenres)

    if let cover = book.cover {
      covers.insert(cover)
    }
    if !FieldColumns.texts.areEmpty(in: book) {
      texts.add(book.id)
      FieldColumns.texts.add(book, to: texts)
    }
  }

  /// A reading's end goes into the column `finished` or, if the reader gave up, into `abandoned`.
  private func addReadings(of book: borrowing Book) {
    let abandonedReadings = book.abandonedReadings
    readings.add(each: book.readings, of: book.id) { row, reading in
      var finished = reading.finished?.description
      var abandoned: String?
      if abandonedReadings.contains(reading) {
        abandoned = finished
        finished = nil
      }
      row.add(reading.started?.description)
      row.add(finished)
      row.add(abandoned)
    }
  }

  private func addOtherTexts(of book: borrowing Book) {
    let reviews = book.otherReviews.map { OtherText(field: "review", text: $0) }
    let notes = book.otherNotes.map { OtherText(field: "notes", text: $0) }
    otherTexts.add(each: reviews + notes, of: book.id) { row, other in
      row.add(other.field)
      row.add(other.text)
    }
  }

  private func addSearchText(of book: borrowing Book) {
    var people = ""
    for person in book.contributors {
      if !people.isEmpty {
        people += " "
      }
      people += person.name
    }

    var otherWords = book.description ?? ""
    if let review = book.review {
      otherWords += " " + review
    }
    for place in book.series {
      otherWords += " " + place.name
    }
    for extra in book.extras {
      otherWords += " " + extra.value
    }

    search.add(book.id)
    search.add(book.title.map(SearchText.indexed))
    search.add(SearchText.indexed(people))
    search.add(otherWords.isEmpty ? nil : SearchText.indexed(otherWords))
  }
}
