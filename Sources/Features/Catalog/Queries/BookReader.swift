import Books
import SQLite

/// Puts books together from the derived tables, many at a time, with one query a table.
///
/// `books([7, 3])` makes two empty books, and fills both from `books`, then from `book_tags`, `book_authors` and so on.
/// It caches names and the order of lists, so make one for a job and drop it before the next write.
package final class BookReader {
  /// How much of each book is read.
  package enum Detail {
    case whole
    /// Only what genres follow from, and the genres themselves.
    case genreEvidence
  }

  private static let smallestBatch: Int = 2048
  /// A batch has at most this many times the books of the one before.
  private static let fastestBatchGrowth: Int = 8
  private static let bytesPerBatch: Int = 14 << 20
  private static let cacheKibibytes: Int = 14000

  private let catalog: Catalog
  private let detail: Detail
  private let rankingFilter: Filter
  private var database: Database { catalog.database }

  // The names are cached by their ids.
  private var tagNames: [Int: String] = [:]
  private var genreNames: [Int: String] = [:]
  private var listNames: [Int: String] = [:]
  private var sourceNames: [Int: String] = [:]
  /// Each book's place on a list, from 1, by the list's id and then the book's.
  private var listRanks: [Int: [Int: Int]] = [:]
  private var tagRules: TagRules?

  /// A book's place on a list is counted among the books that match the filter, so that no gap reveals a hidden book.
  package init(_ catalog: Catalog, detail: Detail = .whole, rankingAmong rankingFilter: Filter = Filter()) {
    self.catalog = catalog
    self.detail = detail
    self.rankingFilter = rankingFilter
  }

  /// The books in the order asked for. Ids that name no book are skipped.
  package func books(_ ids: some Collection<Int>) throws -> [Book] {
    // The tables are read in the order of ids, in which their rows lie on disk.
    let requests = ids.enumerated().sorted { $0.element < $1.element }
    var batch = BookBatch(sortedIDs: requests.map(\.element), in: database)

    let found = try readBooks(into: &batch)
    try readLabels(into: &batch)
    try readCredits(into: &batch)
    if detail == .whole {
      try readDetails(into: &batch)
      try readDeviceDetails(into: &batch)
      try readSources(into: &batch)
      try findPrivateTags(in: &batch)
    }

    var indicesInAskedOrder = [Int?](repeating: nil, count: requests.count)
    for index in found {
      indicesInAskedOrder[requests[index].offset] = index
    }
    var books: [Book] = []
    books.reserveCapacity(found.count)
    for case let index? in indicesInAskedOrder {
      books.append(batch.takeBook(at: index))
    }
    return books
  }

  /// Visits the books in the order asked for, in batches, so that memory stays bounded.
  ///
  /// A batch of scattered ids reads nearly every page of every table, so the page cache is of little use and fewer
  /// batches are faster. The first is small, which gives a quick start and shows how large the books are. The later ones
  /// grow as large as memory allows.
  package func forEachBatch(of ids: [Int], _ body: ([Book]) throws -> Void) throws {
    guard !ids.isEmpty else { return }
    guard ids.count > Self.smallestBatch else {
      try body(books(ids))
      return
    }

    let isScattered = zip(ids, ids.dropFirst()).contains { id, next in id > next }
    try catalog.withCache(kibibytes: Self.cacheKibibytes) {
      var remaining = ids[...]
      var size = Self.smallestBatch
      while !remaining.isEmpty {
        let batch = try books(remaining.prefix(size))
        remaining = remaining.dropFirst(size)
        if isScattered {
          size = Self.nextBatchSize(after: size, judgingBy: batch)
        }
        try body(batch)
      }
    }
  }

  // MARK: - The size of batches

  private static func nextBatchSize(after size: Int, judgingBy books: [Book]) -> Int {
    let fittingInMemory = bytesPerBatch / meanBytes(of: books)
    let grown = min(size * fastestBatchGrowth, fittingInMemory)
    return max(smallestBatch, grown)
  }

  /// An estimate of the memory that one of these books takes, from a sample.
  private static func meanBytes(of books: [Book]) -> Int {
    let sampleInterval = 32
    let bytesOfPlainBook = 800
    let sample = stride(from: 0, to: books.count, by: sampleInterval).map { variableBytes(of: books[$0]) }
    return bytesOfPlainBook + sample.reduce(0, +) / max(sample.count, 1)
  }

  /// A rough size for the parts that make some books much larger than others.
  private static func variableBytes(of book: Book) -> Int {
    let bytesPerShortText = 64
    let bytesPerEdition = 128

    var bytes = bytesPerShortText * (book.subjects.count + book.extras.count)
    bytes += bytesPerEdition * book.editions.count
    for highlight in book.highlights {
      bytes += bytesPerShortText + highlight.text.utf8.count
    }
    for case let text? in [book.review, book.notes, book.description] {
      bytes += text.utf8.count
    }
    return bytes
  }

  // MARK: - Reading the tables

  /// Reads `books` and `book_texts`, and returns the indices in the batch of the books that exist.
  private func readBooks(into batch: inout BookBatch) throws -> [Int] {
    var found: [Int] = []
    switch detail {
    case .whole:
      try batch.read(FieldColumns.books.selectList, from: "books", by: "id") { book, row in
        found.append(row.int(0))
        FieldColumns.books.read(row, into: &book)
        book.cover = book.cover.map(catalog.covers.path)
      }
    case .genreEvidence:
      try batch.read("title, genres_guessed", from: "books", by: "id") { book, row in
        found.append(row.int(0))
        book.title = row.optionalText(1)
        book.isGenreGuessed = row.bool(2)
      }
    }
    try batch.read(FieldColumns.texts.selectList, from: "book_texts") { book, row in
      FieldColumns.texts.read(row, into: &book)
    }
    return found
  }

  private func readLabels(into batch: inout BookBatch) throws {
    try batch.read("tag_id", from: "book_tags") { book, row in
      book.tags.append(try name(withID: row.int(1), in: .tags, cache: &tagNames))
    }
    try batch.read("genre_id", from: "book_genres") { book, row in
      book.genres.append(try name(withID: row.int(1), in: .genres, cache: &genreNames))
    }
    try batch.read("subject", from: "book_subjects") { book, row in
      book.subjects.append(row.text(1))
    }
  }

  private func readCredits(into batch: inout BookBatch) throws {
    let joinAuthors = "CROSS JOIN authors n ON n.id = author_id"
    try batch.read("n.name, role", from: "book_authors", joining: joinAuthors) { book, row in
      book.contributors.append(Contributor(name: row.text(1), role: row.optionalText(2)))
    }
    let joinSeries = "CROSS JOIN series n ON n.id = series_id"
    try batch.read("n.name, number", from: "book_series", joining: joinSeries) { book, row in
      book.series.append(SeriesPlace(name: row.text(1), number: row.optionalText(2)))
    }
    try batch.read(FieldColumns.editions.selectList, from: "editions") { book, row in
      var edition = Edition()
      FieldColumns.editions.read(row, into: &edition)
      book.editions.append(edition)
    }
  }

  private func readDetails(into batch: inout BookBatch) throws {
    try batch.read("scheme, t.value", from: "identifiers") { book, row in
      guard let scheme = Identifier.Scheme(rawValue: row.text(1)) else { return }
      book.identifiers.append(Identifier(scheme, row.text(2)))
    }
    try batch.read("started, finished, abandoned", from: "readings") { book, row in
      let end = row.date(2) ?? row.date(3)
      let reading = Reading(started: row.date(1), finished: end)
      book.readings.append(reading)

      let isAbandoned = !row.isNull(3)
      if isAbandoned {
        book.abandonedReadings.append(reading)
      }
    }
    try batch.read("name, t.value", from: "extras") { book, row in
      book.extras.append(Record.Extra(name: row.text(1), value: row.text(2)))
    }
    try batch.read("field = 'review', text", from: "other_texts") { book, row in
      let isReview = row.bool(1)
      if isReview {
        book.otherReviews.append(row.text(2))
      } else {
        book.otherNotes.append(row.text(2))
      }
    }
    try batch.read("list_id", from: "list_entries") { book, row in
      let list = row.int(1)
      let rank = try ranks(inList: list)[book.id] ?? 0
      let name = try name(withID: list, in: .lists, cache: &listNames)
      book.lists.append(ListPlace(name: name, position: Double(rank)))
    }
  }

  private func readDeviceDetails(into batch: inout BookBatch) throws {
    try batch.read("text, note, location, date", from: "highlights") { book, row in
      book.highlights.append(
        Highlight(text: row.text(1), note: row.optionalText(2), location: row.optionalText(3), date: row.date(4)))
    }
    try batch.read("day, seconds", from: "reading_days") { book, row in
      guard let day = row.date(1).flatMap({ ReadingDay(day: $0, seconds: row.int(2)) }) else { return }
      book.readingDays.append(day)
    }
  }

  private func readSources(into batch: inout BookBatch) throws {
    if sourceNames.isEmpty {
      let rules = try catalog.sourceRules()
      try database.forEach("SELECT id, name FROM sources") { row in
        sourceNames[row.int(0)] = rules.shownName(of: row.text(1))
      }
    }

    let joinRecords = "CROSS JOIN records r ON r.id = record_id"
    try batch.read("source_id, r.key", from: "book_sources", joining: joinRecords) { book, row in
      let source = sourceNames[row.int(1)] ?? ""
      book.sources.append(RecordKey(source: source, id: row.text(2)))
    }
  }

  private func findPrivateTags(in batch: inout BookBatch) throws {
    for index in batch.books.indices where batch.books[index].isPrivate {
      let rules = try tagRules ?? catalog.tagRules()
      tagRules = rules
      batch.books[index].privateTags = batch.books[index].tags.filter(rules.isPrivate)
    }
  }

  // MARK: - Cached lookups

  /// The place from 1 of each book on the list that matches `rankingFilter`, by the book's id.
  private func ranks(inList list: Int) throws -> [Int: Int] {
    if let known = listRanks[list] { return known }

    let condition = try catalog.condition(for: rankingFilter)
    let sql = """
      SELECT b.id FROM list_entries
      JOIN books b ON b.id = book_id
      WHERE list_id = ? AND \(condition.sql)
      ORDER BY place, \(Catalog.listTieBreak)
      """
    let ids = try database.integers(sql, [list] + condition.values)
    let ranks = Dictionary(zip(ids, 1...)) { first, _ in first }
    listRanks[list] = ranks
    return ranks
  }

  private func name(withID id: Int, in kind: NameKind, cache: inout [Int: String]) throws -> String {
    if let known = cache[id] { return known }

    let name = try database.text("SELECT name FROM \(kind.table) WHERE id = ?", [id]) ?? ""
    cache[id] = name
    return name
  }
}
