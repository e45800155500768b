import Books
import SQLite

extension Catalog {
  /// Figures for the books that match. `top` is how many authors and genres to name.
  package func statistics(matching filter: Filter, top: Int) throws -> Statistics {
    var filter = filter
    if filter.limit != nil { filter.among = try bookIDs(matching: filter) }
    let (condition, values) = try conditions(of: filter)
    let books = "(SELECT * FROM books b WHERE \(condition)) b"
    func tallies(_ sql: String) throws -> [Tally] { try database.all(sql, values, Tally.init) }
    func leading(_ kind: NameKind, where condition: String = "1", having: String = "1") throws -> [Tally] {
      try tallies(
        """
        SELECT name, books FROM \(kind.table) JOIN (
          SELECT \(kind.column) AS id, count(*) AS books FROM \(books) CROSS JOIN \(kind.link) ON book_id = b.id
          WHERE \(condition) GROUP BY 1 HAVING \(having)
        ) USING (id) ORDER BY books DESC, sort_name LIMIT \(top)
        """)
    }

    var statistics = Statistics()
    let totals = "SELECT count(*), sum(favorite), avg(rating), sum(status = 'read' AND last_read ISNULL) FROM \(books)"
    try database.forEach(totals, values) { row in
      statistics.books = row.int(0)
      statistics.favorites = row.int(1)
      statistics.averageRating = Rating(stars: row.double(2))
      statistics.undatedReads = row.int(3)
    }
    statistics.statuses = try tallies(
      "SELECT coalesce(status, '\(Statistics.noStatus)'), count(*) FROM \(books) GROUP BY 1 ORDER BY status ISNULL, 2 DESC, 1"
    )
    statistics.ratings = try database.all("SELECT rating, count(*) FROM \(books) GROUP BY 1 ORDER BY 1 DESC", values) {
      row in
      Rating(stars: row.double(0)).map { ($0, row.int(1)) }
    }.compactMap { $0 }
    statistics.authors = try leading(
      .authors, where: "role ISNULL",
      having:
        "min(position) = 1 OR EXISTS (SELECT 1 FROM book_authors a WHERE a.author_id = book_authors.author_id AND a.position = 1)"
    )
    statistics.genres = try leading(.genres, where: Self.statesGenres(to: filter.audience))
    statistics.years = try database.all(Views.years(of: books, where: Self.finished(in: filter.readIn)), values) {
      ($0.int(0), $0.int(1), $0.int(2), $0.int(3))
    }
    statistics.log = try filter.readIn.map { try log(of: $0, matching: filter) }
    guard filter.limit == nil else { return statistics }
    statistics.yearBefore = try filter.readIn?.yearBefore.map { try log(of: $0, matching: filter) }
    return statistics
  }

  private func log(of period: Period, matching filter: Filter) throws -> ReadingLog {
    var filter = filter
    filter.readIn = nil
    let (condition, values) = try conditions(of: filter)
    let sql = """
      SELECT b.id, coalesce(b.title, 'Untitled'), r.finished, e.pages, e.format
      FROM readings r JOIN books b ON b.id = r.book_id LEFT JOIN editions e ON e.book_id = b.id
        AND e.position = (SELECT min(position) FROM editions WHERE book_id = b.id AND pages NOTNULL)
      WHERE \(Self.finished(in: period)) AND \(condition) ORDER BY r.finished, b.sort_title, b.id
      """
    let entries = try database.all(sql, values) { row in
      PartialDate(row.text(2)).map {
        ReadingLog.Entry(
          book: row.int(0), title: row.text(1), finished: $0, pages: row.optionalInt(3),
          isAudiobook: Edition(format: row.text(4)).isAudiobook)
      }
    }
    return ReadingLog(period: period, entries: entries.compactMap { $0 })
  }
}
