import Books
import SQLite

/// The books that a `Filter` chooses, in its order.
extension Catalog {
  /// A place `l` in a series as a number, so that 2 comes before 10.
  static let seriesNumber: String = "CASE WHEN l.number GLOB '[0-9]*' THEN CAST(l.number AS REAL) END"

  /// The order of books `b` at one place on a list. It ends with a record's key, since ids differ between devices.
  static let listTieBreak: String = """
    b.sort_title NULLS LAST, b.sort_author, (
      SELECT s.name || ':' || r.key FROM book_sources
      JOIN records r ON r.id = record_id
      JOIN sources s ON s.id = source_id
      WHERE book_sources.book_id = b.id AND book_sources.position = 1)
    """

  /// A query with a limit seldom comes back to a page, so a small cache serves it best.
  private static let limitedQueryCacheKibibytes: Int = 2000

  /// The books that match, in the filter's order.
  package func bookIDs(matching filter: Filter) throws -> [Int] {
    let condition = try condition(for: filter)
    let order = try order(for: filter)
    let values = condition.values + order.values
    guard let limit = filter.limit else {
      return try database.integers("SELECT b.id FROM books b WHERE \(condition.sql) \(order.sql)", values)
    }

    return try read {
      try withCache(kibibytes: Self.limitedQueryCacheKibibytes) {
        var clause = condition.sql
        if condition.isEmpty, let shortlist = try shortlistCondition(limit: limit, filter: filter, order: order) {
          clause = shortlist
        }
        let sql = "SELECT b.id FROM books b WHERE \(clause) \(order.sql) LIMIT \(max(limit, 0))"
        return try database.integers(sql, values)
      }
    }
  }

  /// How many books match, whatever the filter's limit.
  package func count(matching filter: Filter) throws -> Int {
    let condition = try condition(for: filter)
    return try database.integer("SELECT count(*) FROM books b WHERE \(condition.sql)", condition.values) ?? 0
  }

  // MARK: - Order

  /// An `ORDER BY` clause over `books b`, with the values for its `?`.
  private struct Order {
    var terms: [String]
    var values: [any SQLValue] = []

    var sql: String { "ORDER BY " + terms.joined(separator: ", ") }
  }

  private func order(for filter: Filter) throws -> Order {
    if let sort = filter.order, sort != .title {
      let direction = Self.direction(isDescending: filter.runsDownward(by: sort))
      let terms = try sortKeys(for: sort, in: filter).map { "\($0) \(direction) NULLS LAST" }
      return Order(terms: terms + ["b.sort_title NULLS LAST", "b.sort_author", "b.id"])
    }

    let direction = Self.direction(isDescending: filter.reverse)
    if filter.order == nil, let list = filter.list {
      let placeOnList = """
        SELECT place FROM list_entries
        WHERE book_id = b.id AND list_id = (SELECT id FROM lists WHERE key = ?)
        """
      return Order(terms: ["(\(placeOnList)) \(direction)", Self.listTieBreak], values: [list.caseFolded])
    }
    return Order(terms: ["b.sort_title \(direction) NULLS LAST", "b.sort_author \(direction)", "b.id \(direction)"])
  }

  private static func direction(isDescending: Bool) -> String {
    isDescending ? "DESC" : "ASC"
  }

  /// The expressions that a book `b` is sorted by, most important first.
  private func sortKeys(for sort: Filter.Sort, in filter: Filter) throws -> [String] {
    if let column = Self.column(of: sort) { return ["b." + column] }
    if sort == .pages { return [Views.firstOfEditions("pages")] }
    guard sort == .series else { return ["random()"] }

    // A book in several series goes by the one that was asked for, or else by its first.
    let isAskedFor = try seriesCondition(of: filter)
    return ["n.sort_name", "n.id", Self.seriesNumber].map { key in
      """
      (SELECT \(key) FROM book_series l
        JOIN series n ON n.id = l.series_id
        WHERE l.book_id = b.id AND \(isAskedFor)
        ORDER BY l.position)
      """
    }
  }

  /// The column of `books` that holds the sort's key, if there is one.
  private static func column(of sort: Filter.Sort) -> String? {
    switch sort {
    case .title: "sort_title"
    case .author: "sort_author"
    case .read: "last_read"
    case .average: "average_rating"
    case .acquired: "acquired"
    case .added: "added"
    case .rating: "rating"
    case .year: "year"
    case .series, .pages, .random: nil
    }
  }

  // MARK: - The first few of many

  /// The books that are sorted to find a cutoff: runs of neighbouring ids, spread evenly over the catalog.
  private enum Sample {
    static let runCount: Int = 32
    static let runLength: Int = 64
    static let size: Int = runCount * runLength
    /// With a larger limit, the cutoff would leave out too few books to pay for itself.
    static let usefulLimits: ClosedRange<Int> = 1...500

    static func ids(upTo lastID: Int) -> [Int] {
      var ids: [Int] = []
      for run in 0..<runCount {
        let start = lastID / runCount * run
        ids += start..<start + runLength
      }
      return ids
    }
  }

  /// The book that comes last among the first few of the sample.
  private struct Cutoff {
    let id: Int
    /// Whether it has a value in the column that is sorted by.
    let hasValue: Bool
    let hasTitle: Bool

    /// A subquery for its value in a column.
    func value(in column: String) -> String {
      "(SELECT \(column) FROM books WHERE id = \(id))"
    }
  }

  /// A condition that the first `limit` books meet and few others do, so that few rows have to be sorted.
  ///
  /// Indexes would do that too, but would slow every import. Instead a sample is sorted: if its tenth title is "Atlas",
  /// then the catalog's first ten come no later than "Atlas". Nil where that does not apply or is not worth it.
  private func shortlistCondition(limit: Int, filter: Filter, order: Order) throws -> String? {
    let lastID = try lastRecordID()
    guard Sample.usefulLimits.contains(limit), lastID > 2 * Sample.size else { return nil }
    let sort = filter.sort ?? .title
    guard let column = Self.column(of: sort) else { return nil }

    let sql = """
      SELECT b.id, \(column) NOTNULL, sort_title NOTNULL FROM books b
      WHERE b.id IN \(Self.integerList)
      \(order.sql)
      LIMIT 1 OFFSET ?
      """
    let cutoff = try database.first(sql, [IntegerList(Sample.ids(upTo: lastID)), limit - 1]) { row in
      Cutoff(id: row.int(0), hasValue: row.bool(1), hasTitle: row.bool(2))
    }
    guard let cutoff else { return nil }

    if cutoff.hasValue {
      let comesNoLater = filter.runsDownward(by: sort) ? ">=" : "<="
      return "b.\(column) \(comesNoLater) \(cutoff.value(in: column))"
    }
    // The books without a value come last, in the order of their titles.
    guard cutoff.hasTitle else { return nil }
    return "b.\(column) NOTNULL OR b.sort_title <= \(cutoff.value(in: "sort_title"))"
  }
}

extension Filter {
  /// Whether the highest values come first, given the sort's own direction and `reverse`.
  fileprivate func runsDownward(by sort: Sort) -> Bool {
    reverse != sort.isDescending
  }
}
