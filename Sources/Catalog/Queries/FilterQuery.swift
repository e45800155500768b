import Books
import Glibc
import SQLite

/// The one place where a `Filter` becomes SQL.
extension Catalog {
  /// The books that match, in the filter's order.
  package func bookIDs(matching filter: Filter) throws -> [Int] {
    var query = try conditions(of: filter)
    let direction = filter.reverse ? "DESC" : "ASC"
    var order = ["b.sort_title \(direction) NULLS LAST", "b.sort_author \(direction)", "b.id \(direction)"]
    if let sort = filter.sort, sort != .title {
      let direction = filter.reverse != sort.isDescending ? "DESC" : "ASC"
      order = [
        "b.\(Self.column(of: sort)) \(direction) NULLS LAST", "b.sort_title NULLS LAST", "b.sort_author", "b.id",
      ]
    } else if filter.sort == nil, let list = filter.list {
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

  private static let everyBook: String = "1"

  /// A condition that the first `limit` books meet and few others do, which spares most rows the sorter.
  ///
  /// Indexes would slow every import. Instead: no book behind the last of a sample's first `limit` can be among them.
  private func shortlist(of limit: Int, for filter: Filter, _ ordering: String) throws -> String {
    let (runs, length, lastID) = (32, 64, try lastRecordID())
    guard (1...500).contains(limit), lastID > 2 * runs * length else { return Self.everyBook }
    let sample = (0..<runs).flatMap { run in (0..<length).map { lastID / runs * run + $0 } }
    let sort = filter.sort ?? .title
    let column = Self.column(of: sort)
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

  /// A `WHERE` clause over `books b`.
  func conditions(of filter: Filter) throws -> (sql: String, values: [any SQLValue]) {
    var clauses = [Self.everyBook]
    var values: [any SQLValue] = []
    func require(_ clause: String, _ more: any SQLValue...) {
      clauses.append(clause)
      values += more
    }
    for tag in filter.tags { require("b.id IN (\(NameKind.tags.booksWithKey))", tag.composed.caseFolded) }
    for genre in filter.genres where genre.caseFolded != "all" {
      require("b.id IN (\(NameKind.genres.booksWithKey))", genre.composed.caseFolded)
    }
    if let list = filter.list { require("b.id IN (\(NameKind.lists.booksWithKey))", list.caseFolded) }
    if let author = filter.author {
      require(
        "b.id IN (SELECT book_id FROM book_authors WHERE author_id IN \(Self.listed))",
        IntegerList(try authorIDs(matching: author)))
    }
    if let status = filter.status { require("b.status = ?", status.rawValue) }
    if filter.favorite { require("b.favorite") }
    if let rating = filter.minimumRating { require("b.rating >= ?", rating.stars) }
    if let period = filter.readIn {
      require("b.id IN (SELECT book_id FROM readings WHERE \(Self.finished(in: period)))")
    }
    if let search = filter.search {
      require("b.id IN (SELECT rowid FROM book_search WHERE book_search MATCH ?)", SearchText.query(search) ?? "\"\"")
    }
    if let date = filter.changedSince, let books = try booksChanged(since: date) {
      require("b.id IN \(Self.listed)", IntegerList(books))
    }
    return (clauses.joined(separator: " AND "), values)
  }

  /// A condition on `readings`, as `Period.contains` decides it. Without a period, any finished reading meets it.
  static func finished(in period: Period?) -> String {
    guard let first = period?.firstMonth, let last = period?.lastMonth else { return "finished NOTNULL" }
    return "substr(finished || '-01', 1, 7) >= '\(first)' AND substr(finished || '-12', 1, 7) <= '\(last)'"
  }

  /// Names that hold all the words; failing that, names that hold them as parts of words.
  func authorIDs(matching text: String) throws -> [Int] {
    let words = text.folded.split(separator: " ").prefix(16).map(String.init)
    let key = PersonName.key(try reference(.authorAlias, PersonName.key(text)) ?? text)
    for padding in [" ", ""] {
      let tests = words.isEmpty ? ["0"] : words.map { _ in "instr(' ' || sort_name || ' ', ?)" }
      let found = try database.integers(
        "SELECT id FROM authors WHERE key = ? OR (\(tests.joined(separator: " AND ")))",
        [key] + words.map { padding + $0 + padding })
      if !found.isEmpty { return found }
    }
    return []
  }

  /// Nil when any book may have changed.
  private func booksChanged(since date: PartialDate) throws -> Set<Int>? {
    var day = tm()
    (day.tm_year, day.tm_mon) = (Int32(date.year - 1900), Int32((date.month ?? 1) - 1))
    (day.tm_mday, day.tm_isdst) = (Int32(date.day ?? 1), -1)
    var numbers = Set(try database.integers("SELECT id FROM journal WHERE arrived >= ?", [mktime(&day)]))
    let numberOfStamp = Dictionary(try entries().map { ($0.stamp, $0.number) }) { first, _ in first }
    for recorded in try changes(where: "NOT c.names_records").reversed() where numbers.contains(recorded.entry) {
      if case .undo(let stamp) = recorded.change, let number = numberOfStamp[stamp] { numbers.insert(number) }
    }
    let impact = try news(inEntries: Array(numbers))
    return impact.isTotal || impact.touchesGenreRules ? nil : Set(try impact.records.map(book(ofRecord:)))
  }

  private static func column(of sort: Filter.Sort) -> String {
    switch sort {
    case .title, .author: "sort_" + sort.rawValue
    case .read: "last_read"
    case .acquired, .added, .rating, .year: sort.rawValue
    }
  }
}
