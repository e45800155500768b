import Books
import SQLite

/// The books that a `Filter` chooses, in its order.
extension Catalog {
  /// The books that match, in the filter's order.
  package func bookIDs(matching filter: Filter) throws -> [Int] {
    var query = try conditions(of: filter)
    let direction = filter.reverse ? "DESC" : "ASC"
    var order = ["b.sort_title \(direction) NULLS LAST", "b.sort_author \(direction)", "b.id \(direction)"]
    if let sort = filter.order, sort != .title {
      let direction = filter.reverse != sort.isDescending ? "DESC" : "ASC"
      order =
        try keys(of: sort, in: filter).map { "\($0) \(direction) NULLS LAST" } + [
          "b.sort_title NULLS LAST", "b.sort_author", "b.id",
        ]
    } else if filter.order == nil, let list = filter.list {
      let place =
        "SELECT place FROM list_entries WHERE book_id = b.id AND list_id = (SELECT id FROM lists WHERE key = ?)"
      order = ["(\(place)) \(direction)", Self.listTieBreak]
      query.values.append(list.caseFolded)
    }
    let ordering = "ORDER BY " + order.joined(separator: ", ")
    guard let limit = filter.limit else {
      return try database.integers("SELECT b.id FROM books b WHERE \(query.sql) \(ordering)", query.values)
    }
    return try read {
      try withCache(kibibytes: 2000) {
        let condition = query.sql == Self.everyBook ? try shortlist(of: limit, for: filter, ordering) : query.sql
        return try database.integers(
          "SELECT b.id FROM books b WHERE \(condition) \(ordering) LIMIT \(max(limit, 0))", query.values)
      }
    }
  }

  static let everyBook: String = "1"

  /// A condition that the first `limit` books meet and few others do, which spares most rows the sorter.
  ///
  /// Indexes would slow every import. Instead: no book behind the last of a sample's first `limit` can be among them.
  private func shortlist(of limit: Int, for filter: Filter, _ ordering: String) throws -> String {
    let (runs, length, lastID) = (32, 64, try lastRecordID())
    guard (1...500).contains(limit), lastID > 2 * runs * length else { return Self.everyBook }
    let sample = (0..<runs).flatMap { run in (0..<length).map { lastID / runs * run + $0 } }
    let sort = filter.sort ?? .title
    guard let column = Self.column(of: sort) else { return Self.everyBook }
    let sql = "SELECT b.id, \(column) NOTNULL, sort_title NOTNULL FROM books b WHERE b.id IN \(Self.listed) \(ordering)"
    let last = try database.first("\(sql) LIMIT 1 OFFSET ?", [IntegerList(sample), limit - 1]) {
      (id: $0.int(0), hasValue: $0.bool(1), hasTitle: $0.bool(2))
    }
    guard let last, last.hasValue || last.hasTitle else { return Self.everyBook }
    func its(_ column: String) -> String { "(SELECT \(column) FROM books WHERE id = \(last.id))" }
    guard last.hasValue else { return "b.\(column) NOTNULL OR b.sort_title <= \(its("sort_title"))" }
    return "b.\(column) \(filter.reverse != sort.isDescending ? ">=" : "<=") \(its(column))"
  }

  /// How many match, whatever the filter's limit.
  package func count(matching filter: Filter) throws -> Int {
    let query = try conditions(of: filter)
    return try database.integer("SELECT count(*) FROM books b WHERE \(query.sql)", query.values) ?? 0
  }

  /// Nil for a key that is no column of `books`.
  private static func column(of sort: Filter.Sort) -> String? {
    switch sort {
    case .title, .author: "sort_" + sort.rawValue
    case .read: "last_read"
    case .average: "average_rating"
    case .acquired, .added, .rating, .year: sort.rawValue
    case .series, .pages, .random: nil
    }
  }

  private func keys(of sort: Filter.Sort, in filter: Filter) throws -> [String] {
    if let column = Self.column(of: sort) { return ["b." + column] }
    guard sort == .series else { return [sort == .pages ? Views.firstOfEditions("pages") : "random()"] }
    // A book in several series goes by the one that was asked for, or else by its first.
    let chosen = try seriesCondition(of: filter)
    return ["n.sort_name", "n.id", Self.seriesNumber].map {
      "(SELECT \($0) FROM book_series l JOIN series n ON n.id = l.series_id WHERE l.book_id = b.id AND \(chosen) ORDER BY l.position)"
    }
  }

  /// A place `l` in a series as a number, so that 2 comes before 10.
  static let seriesNumber: String = "CASE WHEN l.number GLOB '[0-9]*' THEN CAST(l.number AS REAL) END"
}
