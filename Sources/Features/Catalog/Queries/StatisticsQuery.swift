import Books
import SQLite

extension Catalog {
  /// The statistics of the books that match. `top` is how many authors and genres to name.
  package func statistics(matching filter: Filter, top: Int) throws -> Statistics {
    var filter = filter
    if filter.limit != nil {
      // A condition knows nothing of order and limit, so the books are chosen first.
      filter.among = try bookIDs(matching: filter)
    }
    let query = StatisticsQuery(database: database, condition: try condition(for: filter))

    var statistics = try query.totals()
    statistics.statuses = try query.statuses()
    statistics.ratings = try query.ratings()
    statistics.authors = try query.topAuthors(count: top)
    statistics.genres = try query.topGenres(count: top, for: filter.audience)
    try query.addYears(in: filter.readIn, to: &statistics)
    statistics.time = try readingTime(matching: filter)

    if let period = filter.readIn {
      statistics.log = try readingLog(of: period, matching: filter)
      if filter.limit == nil, let yearBefore = period.yearBefore {
        statistics.yearBefore = try readingLog(of: yearBefore, matching: filter)
      }
    }
    return statistics
  }

  /// How many books have genres that are a guess.
  package func countGuessedGenres() throws -> Int {
    try database.integer("SELECT sum(genres_guessed) FROM books") ?? 0
  }

  package func countBooksWithGenres() throws -> Int {
    try database.integer("SELECT count(DISTINCT book_id) FROM book_genres") ?? 0
  }

  /// The readings that were finished in `period`, which takes the place of the filter's own.
  private func readingLog(of period: Period, matching filter: Filter) throws -> ReadingLog {
    var filter = filter
    filter.readIn = nil
    let condition = try condition(for: filter)

    // The pages and the format are those of the first edition that has a number of pages.
    let sql = """
      SELECT b.id, coalesce(b.title, 'Untitled'), r.finished, e.pages, e.format
      FROM readings r
      JOIN books b ON b.id = r.book_id
      LEFT JOIN editions e ON e.book_id = b.id
        AND e.position = (SELECT min(position) FROM editions WHERE book_id = b.id AND pages NOTNULL)
      WHERE \(Self.finished(in: period)) AND \(condition.sql)
      ORDER BY r.finished, b.sort_title, b.id
      """
    var entries: [ReadingLog.Entry] = []
    try database.forEach(sql, condition.values) { row in
      guard let finished = PartialDate(row.text(2)) else { return }
      let entry = ReadingLog.Entry(
        book: row.int(0),
        title: row.text(1),
        finished: finished,
        pages: row.optionalInt(3),
        isAudiobook: Edition(format: row.text(4)).isAudiobook)
      entries.append(entry)
    }
    return ReadingLog(period: period, entries: entries)
  }
}

/// The queries behind `Statistics`, over the books that meet one condition.
private struct StatisticsQuery {
  let database: Database
  let condition: SQLCondition

  /// The matching books, as a table named `b`.
  private var books: String { "(SELECT * FROM books b WHERE \(condition.sql)) b" }

  /// Statistics with only the counts and the average rating filled in.
  func totals() throws -> Statistics {
    let sql = "SELECT count(*), sum(favorite), avg(rating), sum(status = 'read' AND last_read ISNULL) FROM \(books)"
    var statistics = Statistics()
    try database.forEach(sql, condition.values) { row in
      statistics.books = row.int(0)
      statistics.favorites = row.int(1)
      statistics.averageRating = Rating(stars: row.double(2))
      statistics.undatedReads = row.int(3)
    }
    return statistics
  }

  /// The most common status first, and the books without one last.
  func statuses() throws -> [Tally] {
    let sql = """
      SELECT coalesce(status, '\(Statistics.noStatus)'), count(*) FROM \(books)
      GROUP BY 1
      ORDER BY status ISNULL, 2 DESC, 1
      """
    return try database.all(sql, condition.values, Tally.init)
  }

  /// The best rating first.
  func ratings() throws -> [(rating: Rating, books: Int)] {
    let sql = "SELECT rating, count(*) FROM \(books) GROUP BY 1 ORDER BY 1 DESC"
    var ratings: [(rating: Rating, books: Int)] = []
    try database.forEach(sql, condition.values) { row in
      if let rating = Rating(stars: row.double(0)) {
        ratings.append((rating: rating, books: row.int(1)))
      }
    }
    return ratings
  }

  /// Only those who come first on some book count, since exports list translators among the other authors.
  func topAuthors(count: Int) throws -> [Tally] {
    let comesFirstOnSomeBook = """
      min(position) = 1
      OR EXISTS (SELECT 1 FROM book_authors a WHERE a.author_id = book_authors.author_id AND a.position = 1)
      """
    return try top(count, of: .authors, where: "role ISNULL", having: comesFirstOnSomeBook)
  }

  func topGenres(count: Int, for audience: Audience) throws -> [Tally] {
    try top(count, of: .genres, where: Catalog.genresAreVisible(to: audience), having: SQLCondition.alwaysTrue)
  }

  func addYears(in period: Period?, to statistics: inout Statistics) throws {
    let sql = Views.years(of: books, where: Catalog.finished(in: period))
    statistics.years = try database.all(sql, condition.values) { row in
      YearTotal(year: row.int(0), books: row.int(1), pages: row.int(2), booksWithPages: row.int(3))
    }
  }

  /// The names with the most books. `linkCondition` chooses the links that count, and `nameCondition` the names.
  private func top(
    _ count: Int, of kind: NameKind, where linkCondition: String, having nameCondition: String
  ) throws -> [Tally] {
    let sql = """
      SELECT name, books FROM \(kind.table)
      JOIN (
        SELECT \(kind.idColumn) AS id, count(*) AS books
        FROM \(books)
        CROSS JOIN \(kind.linkTable) ON book_id = b.id
        WHERE \(linkCondition)
        GROUP BY 1
        HAVING \(nameCondition)
      ) USING (id)
      ORDER BY books DESC, sort_name
      LIMIT \(count)
      """
    return try database.all(sql, condition.values, Tally.init)
  }
}
