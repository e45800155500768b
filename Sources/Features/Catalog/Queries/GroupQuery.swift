import Books
import Platform
import SQLite

extension Catalog {
  /// The matching books in groups, sorted by name. Each group is in the filter's order and cut to its limit.
  ///
  /// A filter that names groups of this kind, as `--tag` does for tags, gives only those. A year is the year read;
  /// where no matching book has a reading, it is the year of publication.
  package func groups(by grouping: Grouping, matching filter: Filter) throws -> [BookGroup] {
    var unlimited = filter
    unlimited.limit = nil
    let ids = try bookIDs(matching: unlimited)
    let ranks = Dictionary(ids.enumerated().map { ($1, $0) }) { first, _ in first }
    var groups = try members(grouping, filter, among: ranks)
    if grouping == .year, groups.isEmpty {
      groups = try collect("SELECT id, year FROM books WHERE year NOTNULL ORDER BY year", [], among: ranks)
    }
    let keepsOwnOrder =
      (grouping == .list && filter.sort == nil) || (grouping == .series && filter.sort ?? .series == .series)
    for index in groups.indices {
      var books = groups[index].bookIDs
      if !keepsOwnOrder {
        books = Set(books.compactMap { ranks[$0] }).sorted().map { ids[$0] }
      } else if filter.reverse {
        books.reverse()
      }
      groups[index].bookIDs = Array(books.prefix(max(filter.limit ?? .max, 0)))
    }
    return groups.filter { !$0.bookIDs.isEmpty }
  }

  /// Whether `groups(by: .year)` gives years of publication, since no matching book has been finished.
  package func groupsByPublication(matching filter: Filter) throws -> Bool {
    let query = try conditions(of: filter)
    return try !database.exists("SELECT 1 FROM books b WHERE \(query.sql) AND b.last_read NOTNULL", query.values)
  }

  private func members(_ grouping: Grouping, _ filter: Filter, among ranks: [Int: Int]) throws -> [BookGroup] {
    func named(_ kind: NameKind, only names: [String] = [], _ condition: String = "1", _ values: [any SQLValue] = [])
      throws -> [BookGroup]
    {
      let (books, place) =
        kind == .lists ? ("JOIN books b ON b.id = l.book_id", ", l.place, \(Self.listTieBreak)") : ("", "")
      let sql = """
        SELECT l.book_id, n.name FROM \(kind.table) n JOIN \(kind.link) l ON l.\(kind.column) = n.id \(books)
        WHERE \(condition) ORDER BY n.sort_name, n.key\(place)
        """
      let keys = Set(names.map(\.composed.caseFolded))
      return try collect(sql, values, among: ranks).filter { keys.isEmpty || keys.contains($0.name.caseFolded) }
    }
    switch grouping {
    case .tag: return try named(.tags, only: filter.tags)
    case .genre:
      let isStated = "(SELECT \(Self.statesGenres(to: filter.audience)) FROM books b WHERE b.id = l.book_id)"
      return try named(.genres, only: filter.genres.filter { $0.caseFolded != "all" }, isStated)
    case .list: return try named(.lists, only: filter.list.map { [$0] } ?? [])
    case .author:
      guard let author = filter.author else { return try named(.authors, "l.role ISNULL OR l.position = 1") }
      return try named(.authors, "n.id IN \(Self.listed)", [IntegerList(try authorIDs(matching: author))])
    case .series:
      let sql = """
        SELECT l.book_id, n.name FROM series n JOIN book_series l ON l.series_id = n.id JOIN books b ON b.id = l.book_id
        WHERE \(try seriesCondition(of: filter)) ORDER BY n.sort_name, n.key, \(Self.seriesNumber) NULLS LAST, b.sort_title, b.id
        """
      return try collect(sql, [], among: ranks).map {
        BookGroup(name: $0.name, bookIDs: $0.bookIDs.withoutRepeats { $0 })
      }
    case .status: return try collect("SELECT id, status FROM books WHERE status NOTNULL ORDER BY 2", [], among: ranks)
    case .year, .month:
      let name = grouping == .year ? "CAST(substr(finished, 1, 4) AS INTEGER)" : "substr(finished, 1, 7)"
      let sql = """
        SELECT book_id, \(name) FROM readings
        WHERE \(Self.finished(in: filter.readIn)) AND length(finished) >= \(grouping == .year ? 4 : 7) ORDER BY 2
        """
      return try collect(sql, [], among: ranks)
    }
  }

  /// `sql` gives a book and a name, with equal names together.
  private func collect(_ sql: String, _ values: [any SQLValue], among ranks: [Int: Int]) throws -> [BookGroup] {
    var groups: [BookGroup] = []
    try database.forEach(sql, values) { row in
      guard ranks[row.int(0)] != nil else { return }
      let name = row.text(1)
      if groups.last?.name != name { groups.append(BookGroup(name: name, bookIDs: [])) }
      groups[groups.count - 1].bookIDs.append(row.int(0))
    }
    return groups
  }
}
