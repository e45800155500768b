import Books
import SQLite

/// Puts books together from the derived tables, many at a time, with one query a table.
package final class BookReader {
  package enum Detail {
    case whole
    /// Only what genres follow from, and the genres themselves.
    case genreEvidence
  }

  private let catalog: Catalog
  private let detail: Detail
  private var database: Database { catalog.database }
  private var tagNames: [Int: String] = [:]
  private var genreNames: [Int: String] = [:]
  private var listNames: [Int: String] = [:]
  private var listRanks: [Int: [Int: Int]] = [:]
  private var sourceNames: [Int: String] = [:]
  private var tagRules: TagRules?
  private let ranked: Filter

  /// A book's place on a list is counted among the books that match `ranked`, so that no gap tells of another.
  package init(_ catalog: Catalog, detail: Detail = .whole, rankingAmong ranked: Filter = Filter()) {
    self.catalog = catalog
    self.ranked = ranked
    self.detail = detail
  }

  /// In the order asked for. Ids that name no book are passed over.
  package func books(_ ids: some Collection<Int>) throws -> [Book] {
    let order = ids.enumerated().sorted { $0.element < $1.element }
    let sorted = order.map(\.element)
    var batch = Batch(database: database, ids: IntegerList(sorted), books: sorted.map { Book(id: $0) })
    let found = try readBooks(into: &batch)
    try readLabels(into: &batch)
    try readCredits(into: &batch)
    if detail == .whole {
      try readParts(into: &batch)
      try readSources(into: &batch)
      try findPrivateTags(in: &batch)
    }
    var places = [Int?](repeating: nil, count: order.count)
    for place in found { places[order[place].offset] = place }
    var books: [Book] = []
    books.reserveCapacity(found.count)
    for case let place? in places {
      // Moving a book spares the count of each of its many references.
      var book = Book(id: 0)
      swap(&book, &batch.books[place])
      books.append(book)
    }
    return books
  }

  /// The same in batches, in bounded memory.
  ///
  /// A batch of scattered ids reads nearly every page of every table, so after a small one that gives a quick start
  /// and shows what a book weighs, batches are as large as memory allows, and the page cache is of little use.
  package func forEachBatch(of ids: [Int], _ body: ([Book]) throws -> Void) throws {
    guard ids.count > Self.smallBatch else { return ids.isEmpty ? () : try body(books(ids)) }
    let isScattered = zip(ids, ids.dropFirst()).contains { $0 > $1 }
    try catalog.withCache(kibibytes: 14000) {
      var (rest, size) = (ids[...], Self.smallBatch)
      while !rest.isEmpty {
        let batch = try books(rest.prefix(size))
        rest = rest.dropFirst(size)
        if isScattered { size = max(Self.smallBatch, min(size * 8, Self.batchBytes / Self.meanBytes(of: batch))) }
        try body(batch)
      }
    }
  }

  private static let smallBatch: Int = 2048
  private static let batchBytes: Int = 18 << 20

  /// A rough figure, from a sample.
  private static func meanBytes(of books: [Book]) -> Int {
    let sizes = stride(from: 0, to: books.count, by: 32).map { index in
      let book = books[index]
      let texts = [book.review, book.notes, book.description].reduce(0) { $0 + ($1?.utf8.count ?? 0) }
      return texts + 64 * (book.subjects.count + book.extras.count) + 128 * book.editions.count
    }
    return 800 + sizes.reduce(0, +) / max(sizes.count, 1)
  }

  private struct Batch {
    let database: Database
    let ids: IntegerList
    var books: [Book]

    /// Rows come in the order of the table's primary key, as the cross join walks it. Their columns count from 1.
    @inline(__always)
    mutating func read(
      _ columns: String, from table: String, by key: String = "book_id", joining more: String = "",
      _ body: (inout Book, Row) throws -> Void
    ) throws {
      guard try database.exists("SELECT 1 FROM \(table)") else { return }
      let sql = "SELECT ids.key, \(columns) FROM json_each(?) ids CROSS JOIN \(table) t ON t.\(key) = ids.value \(more)"
      var books: [Book] = []
      swap(&books, &self.books)
      defer { self.books = books }
      try database.forEach(sql, [ids]) { try body(&books[$0.int(0)], $0) }
    }
  }

  /// Returns the places of the books that exist.
  private func readBooks(into batch: inout Batch) throws -> [Int] {
    var found: [Int] = []
    try batch.read(detail == .whole ? FieldColumns.books.list : "title, genres_guessed", from: "books", by: "id") {
      book, row in
      found.append(row.int(0))
      guard detail == .whole else { return (book.title, book.isGenreGuessed) = (row.optionalText(1), row.bool(2)) }
      FieldColumns.books.read(row, into: &book)
      book.cover = book.cover.map(catalog.covers.path)
    }
    try batch.read(FieldColumns.texts.list, from: "book_texts") { FieldColumns.texts.read($1, into: &$0) }
    return found
  }

  private func readLabels(into batch: inout Batch) throws {
    try batch.read("tag_id", from: "book_tags") { $0.tags.append(try name($1.int(1), .tags, &tagNames)) }
    try batch.read("genre_id", from: "book_genres") { $0.genres.append(try name($1.int(1), .genres, &genreNames)) }
    try batch.read("subject", from: "book_subjects") { $0.subjects.append($1.text(1)) }
  }

  private func readCredits(into batch: inout Batch) throws {
    try batch.read("n.name, role", from: "book_authors", joining: "CROSS JOIN authors n ON n.id = author_id") {
      $0.contributors.append(Contributor(name: $1.text(1), role: $1.optionalText(2)))
    }
    try batch.read("n.name, number", from: "book_series", joining: "CROSS JOIN series n ON n.id = series_id") {
      $0.series.append(SeriesPlace(name: $1.text(1), number: $1.optionalText(2)))
    }
    try batch.read(FieldColumns.editions.list, from: "editions") { book, row in
      var edition = Edition()
      FieldColumns.editions.read(row, into: &edition)
      book.editions.append(edition)
    }
  }

  private func readParts(into batch: inout Batch) throws {
    try batch.read("scheme, t.value", from: "identifiers") { book, row in
      if let scheme = Identifier.Scheme(rawValue: row.text(1)) {
        book.identifiers.append(Identifier(scheme, row.text(2)))
      }
    }
    try batch.read("started, finished, abandoned", from: "readings") { book, row in
      let reading = Reading(started: row.date(1), finished: row.date(2) ?? row.date(3))
      book.readings.append(reading)
      if !row.isNull(3) { book.abandonedReadings.append(reading) }
    }
    try batch.read("name, t.value", from: "extras") {
      $0.extras.append(Record.Extra(name: $1.text(1), value: $1.text(2)))
    }
    try batch.read("field = 'review', text", from: "other_texts") { book, row in
      if row.bool(1) { book.otherReviews.append(row.text(2)) } else { book.otherNotes.append(row.text(2)) }
    }
    try batch.read("list_id", from: "list_entries") { book, row in
      let rank = try rank(of: book.id, inList: row.int(1))
      book.lists.append(ListPlace(name: try name(row.int(1), .lists, &listNames), position: Double(rank)))
    }
  }

  private func readSources(into batch: inout Batch) throws {
    if sourceNames.isEmpty {
      let rules = try catalog.sourceRules()
      try database.forEach("SELECT id, name FROM sources") { sourceNames[$0.int(0)] = rules.shownName(of: $0.text(1)) }
    }
    try batch.read("source_id, r.key", from: "book_sources", joining: "CROSS JOIN records r ON r.id = record_id") {
      $0.sources.append(RecordKey(source: sourceNames[$1.int(1)] ?? "", id: $1.text(2)))
    }
  }

  private func findPrivateTags(in batch: inout Batch) throws {
    for index in batch.books.indices where batch.books[index].isPrivate {
      let rules = try tagRules ?? catalog.tagRules()
      tagRules = rules
      batch.books[index].privateTags = batch.books[index].tags.filter(rules.isPrivate)
    }
  }

  private func rank(of book: Int, inList list: Int) throws -> Int {
    if listRanks[list] == nil {
      let condition = try catalog.conditions(of: ranked)
      let ids = try database.integers(
        """
        SELECT b.id FROM list_entries JOIN books b ON b.id = book_id WHERE list_id = ? AND \(condition.sql)
        ORDER BY place, \(Catalog.listTieBreak)
        """, [list] + condition.values)
      listRanks[list] = Dictionary(zip(ids, 1...)) { first, _ in first }
    }
    return listRanks[list]?[book] ?? 0
  }

  private func name(_ id: Int, _ kind: NameKind, _ known: inout [Int: String]) throws -> String {
    if let name = known[id] { return name }
    let name = try database.first("SELECT name FROM \(kind.table) WHERE id = ?", [id]) { $0.text(0) } ?? ""
    known[id] = name
    return name
  }
}

extension Row {
  func date(_ column: Int32) -> PartialDate? { isNull(column) ? nil : PartialDate(text(column)) }
}
