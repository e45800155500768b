import Books
import Glibc
import SQLite

/// The one place where the conditions of a `Filter` become SQL.
extension Catalog {
  /// A `WHERE` clause over `books b`.
  func conditions(of filter: Filter) throws -> (sql: String, values: [any SQLValue]) {
    var clauses = [Self.everyBook]
    var values: [any SQLValue] = []
    func require(_ clause: String, _ more: any SQLValue...) {
      clauses.append(clause)
      values += more
    }
    for tag in filter.tags { require("b.id IN (\(NameKind.tags.booksWithKey))", tag.composed.caseFolded) }
    if !filter.audience.seesPrivateBooks { require("NOT b.private") }
    if filter.isPrivate { require("b.private") }
    for genre in filter.genres where genre.caseFolded != "all" {
      require(Self.statesGenres(to: filter.audience))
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
    if filter.series != nil {
      require("b.id IN (SELECT book_id FROM book_series l WHERE \(try seriesCondition(of: filter)))")
    }
    if filter.isNextInSeries { require("b.id IN (\(Self.nextInSeries(for: filter.audience)))") }
    if !filter.excludedTags.isEmpty {
      for tag in filter.excludedTags.flatMap(try tagRules().names(following:)) {
        require("b.id NOT IN (\(NameKind.tags.booksWithKey))", tag)
      }
    }
    for status in filter.excludedStatuses { require("b.status IS NOT ?", status.rawValue) }
    for gap in filter.gaps { require(Self.condition(of: gap)) }
    for extra in filter.extras { require("b.id IN \(Self.listed)", IntegerList(try books(with: extra))) }
    if let ids = filter.among { require("b.id IN \(Self.listed)", IntegerList(ids)) }
    if let search = filter.search {
      require("b.id IN (SELECT rowid FROM book_search WHERE book_search MATCH ?)", SearchText.query(search) ?? "\"\"")
    }
    if let date = filter.changedSince, let books = try booksChanged(since: date) {
      require("b.id IN \(Self.listed)", IntegerList(books))
    }
    return (clauses.joined(separator: " AND "), values)
  }

  /// The condition under which the genres of a book `b` count. To others, a guess is never stated as a fact.
  static func statesGenres(to audience: Audience) -> String { audience.isReader ? everyBook : "NOT b.genres_guessed" }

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

  private static func condition(of gap: Filter.Gap) -> String {
    switch gap {
    case .cover, .rating: "b.\(gap.rawValue) ISNULL"
    case .genre: "NOT EXISTS (SELECT 1 FROM book_genres WHERE book_id = b.id)"
    case .pages: Views.firstOfEditions("pages") + " ISNULL"
    case .isbn: Views.firstOfEditions("isbn13") + " ISNULL"
    case .date: "b.status = 'read' AND b.last_read ISNULL"
    }
  }

  /// A series that was begun only with a private book would give that book away.
  private static func nextInSeries(for audience: Audience) -> String {
    let seen = audience.seesPrivateBooks ? "books" : "(SELECT * FROM books WHERE NOT private)"
    return """
      SELECT book_id FROM (
        SELECT l.book_id, row_number() OVER (
          PARTITION BY l.series_id ORDER BY \(seriesNumber) NULLS LAST, u.year NULLS LAST, u.sort_title, u.id) AS place
        FROM book_series l JOIN \(seen) u ON u.id = l.book_id
        WHERE coalesce(u.status, 'to-read') = 'to-read' AND u.last_read ISNULL AND l.series_id IN (
          SELECT series_id FROM book_series JOIN \(seen) r ON r.id = book_id
          WHERE r.status IN ('read', 'reading') OR r.last_read NOTNULL)
      ) WHERE place = 1
      """
  }

  /// A condition on a place `l` in a series: the series of that name or, failing that, those with all its words.
  func seriesCondition(of filter: Filter) throws -> String {
    guard let name = filter.series else { return "1" }
    var ids = try database.integers("SELECT id FROM series WHERE key = ?", [name.caseFolded])
    let words = name.folded.split(separator: " ").prefix(16).map { " \($0) " }
    if ids.isEmpty, !words.isEmpty {
      let tests = words.map { _ in "instr(' ' || sort_name || ' ', ?)" }.joined(separator: " AND ")
      ids = try database.integers("SELECT id FROM series WHERE \(tests)", words)
    }
    return "l.series_id IN (\(ids.map(String.init).joined(separator: ",")))"
  }

  /// The value may be one of a list in the cell. Case is compared here, since SQLite folds only ASCII.
  private func books(with extra: Record.Extra) throws -> [Int] {
    let (name, wanted) = (extra.name.caseFolded, extra.value.stripped.caseFolded)
    var queries = try database.all("SELECT DISTINCT name FROM extras") { $0.text(0) }.filter { $0.caseFolded == name }
      .map { (sql: "SELECT book_id, value FROM extras WHERE name = ?", values: [$0]) }
    if let column = ["publisher": "publisher", "language": "language", "format": "format", "binding": "format"][name] {
      queries.append(("SELECT book_id, \(column) FROM editions WHERE \(column) NOTNULL", []))
    }
    var books: [Int] = []
    for query in queries {
      try database.forEach(query.sql, query.values) { row in
        let value = row.text(1).caseFolded
        if wanted.isEmpty || value == wanted || value.pieces(between: ",;").contains(wanted) {
          books.append(row.int(0))
        }
      }
    }
    return books
  }
}
