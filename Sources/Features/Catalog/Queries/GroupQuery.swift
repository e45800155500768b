import Books
import Platform
import SQLite

extension Catalog {
  /// The matching books in groups, sorted by name. Each group is in the filter's order and cut to its limit.
  ///
  /// A filter that names groups of this kind, as `--tag` does for tags, gives only those. A year is the year read;
  /// where no matching book has a reading, it is the year of publication.
  package func groups(by grouping: Grouping, matching filter: Filter) throws -> [BookGroup] {
    try GroupQuery(self, filter: filter).groups(by: grouping)
  }

  /// Whether `groups(by: .year)` gives years of publication, since no matching book has been finished.
  package func groupsByPublication(matching filter: Filter) throws -> Bool {
    let condition = try condition(for: filter)
    let selectFinished = "SELECT 1 FROM books b WHERE \(condition.sql) AND b.last_read NOTNULL"
    return try !database.exists(selectFinished, condition.values)
  }
}

/// Divides the books that match a filter into groups.
///
/// It finds the matching books once. Each kind of group then has a query over the whole catalog, whose rows for other
/// books are skipped.
private struct GroupQuery {
  private let catalog: Catalog
  private let filter: Filter
  /// The matching books in the filter's order, whatever its limit.
  private let bookIDs: [Int]
  /// The index of each of them in `bookIDs`.
  private let ranks: [Int: Int]

  init(_ catalog: Catalog, filter: Filter) throws {
    self.catalog = catalog
    self.filter = filter

    var unlimited = filter
    unlimited.limit = nil
    bookIDs = try catalog.bookIDs(matching: unlimited)
    ranks = Dictionary(zip(bookIDs, bookIDs.indices)) { first, _ in first }
  }

  func groups(by grouping: Grouping) throws -> [BookGroup] {
    var groups = try wholeGroups(by: grouping)
    for index in groups.indices {
      var books = groups[index].bookIDs
      if !keepsOwnOrder(grouping) {
        books = inFilterOrder(books)
      } else if filter.reverse {
        books.reverse()
      }
      if let limit = filter.limit {
        books = Array(books.prefix(max(limit, 0)))
      }
      groups[index].bookIDs = books
    }
    return groups.filter { !$0.bookIDs.isEmpty }
  }

  /// A list and a series have an order of their own, which holds unless the filter asks for another.
  private func keepsOwnOrder(_ grouping: Grouping) -> Bool {
    switch grouping {
    case .list: filter.sort == nil
    case .series: filter.sort == nil || filter.sort == .series
    case .tag, .genre, .year, .month, .author, .status: false
    }
  }

  /// The books in the filter's order, each once.
  private func inFilterOrder(_ books: [Int]) -> [Int] {
    let distinctRanks = Set(books.compactMap { ranks[$0] })
    return distinctRanks.sorted().map { bookIDs[$0] }
  }

  /// The groups before they are put in the filter's order and cut to its limit.
  private func wholeGroups(by grouping: Grouping) throws -> [BookGroup] {
    switch grouping {
    case .tag: try groups(of: .tags, only: filter.anyTags.isEmpty ? filter.tags : filter.anyTags)
    case .genre: try genreGroups()
    case .list: try listGroups()
    case .author: try authorGroups()
    case .series: try seriesGroups()
    case .status: try groups(selectedBy: "SELECT id, status FROM books WHERE status NOTNULL ORDER BY status")
    case .year: try yearGroups()
    case .month: try readingGroups(named: "substr(finished, 1, 7)", shortestDate: "YYYY-MM".count)
    }
  }

  private func genreGroups() throws -> [BookGroup] {
    let areVisible = "(SELECT \(Catalog.genresAreVisible(to: filter.audience)) FROM books b WHERE b.id = l.book_id)"
    return try groups(of: .genres, only: filter.specificGenres, where: areVisible)
  }

  private func listGroups() throws -> [BookGroup] {
    guard let list = filter.list else { return try groups(of: .lists) }
    return try groups(of: .lists, only: [list])
  }

  /// Translators and the like get no group unless they come first on a book, or the filter asks for them by name.
  private func authorGroups() throws -> [BookGroup] {
    guard let author = filter.author else { return try groups(of: .authors, where: "l.role ISNULL OR l.position = 1") }

    let authors = IntegerList(try catalog.authorIDs(matching: author))
    return try groups(of: .authors, where: "n.id IN \(Catalog.integerList)", values: [authors])
  }

  private func seriesGroups() throws -> [BookGroup] {
    let isAskedFor = try catalog.seriesCondition(of: filter)
    let sql = """
      SELECT l.book_id, n.name FROM series n
      JOIN book_series l ON l.series_id = n.id
      JOIN books b ON b.id = l.book_id
      WHERE \(isAskedFor)
      ORDER BY n.sort_name, n.key, \(Catalog.seriesNumber) NULLS LAST, b.sort_title, b.id
      """
    return try groups(selectedBy: sql).map { group in
      BookGroup(name: group.name, bookIDs: group.bookIDs.withoutRepeats { id in id })
    }
  }

  private func yearGroups() throws -> [BookGroup] {
    let byYearRead = try readingGroups(named: "CAST(substr(finished, 1, 4) AS INTEGER)", shortestDate: "YYYY".count)
    if !byYearRead.isEmpty { return byYearRead }
    return try groups(selectedBy: "SELECT id, year FROM books WHERE year NOTNULL ORDER BY year")
  }

  /// Groups by an expression on the date `finished`. Dates with fewer characters than `shortestDate` are left out.
  private func readingGroups(named name: String, shortestDate: Int) throws -> [BookGroup] {
    let sql = """
      SELECT book_id, \(name) FROM readings
      WHERE \(Catalog.finished(in: filter.readIn)) AND length(finished) >= \(shortestDate)
      ORDER BY 2
      """
    return try groups(selectedBy: sql)
  }

  /// A group for each name of a kind, or for each of `wanted` if it has any.
  ///
  /// In `condition`, the table of names is `n`, and the table that ties them to books is `l`.
  private func groups(
    of kind: NameKind, only wanted: [String] = [], where condition: String = SQLCondition.alwaysTrue,
    values: [any SQLValue] = []
  ) throws -> [BookGroup] {
    var tables = "\(kind.table) n JOIN \(kind.linkTable) l ON l.\(kind.idColumn) = n.id"
    var order = "n.sort_name, n.key"
    if kind == .lists {
      tables += " JOIN books b ON b.id = l.book_id"
      order += ", l.place, \(Catalog.listTieBreak)"
    }
    let sql = "SELECT l.book_id, n.name FROM \(tables) WHERE \(condition) ORDER BY \(order)"
    let groups = try groups(selectedBy: sql, values: values)
    guard !wanted.isEmpty else { return groups }

    let wantedKeys = Set(wanted.map(\.composed.caseFolded))
    return groups.filter { wantedKeys.contains($0.name.caseFolded) }
  }

  /// `sql` gives a book and a group's name in each row, with equal names together.
  private func groups(selectedBy sql: String, values: [any SQLValue] = []) throws -> [BookGroup] {
    var groups: [BookGroup] = []
    try catalog.database.forEach(sql, values) { row in
      let book = row.int(0)
      let matchesFilter = ranks[book] != nil
      guard matchesFilter else { return }

      let name = row.text(1)
      if groups.last?.name != name {
        groups.append(BookGroup(name: name, bookIDs: []))
      }
      groups[groups.count - 1].bookIDs.append(book)
    }
    return groups
  }
}
