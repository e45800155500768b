import Books
import Glibc
import SQLite

/// The one place where the conditions of a `Filter` become SQL.
extension Catalog {
  /// How many words of an author's or a series' name are searched for.
  private static let mostWordsOfName: Int = 16

  /// The columns of `editions` that a filter on extras can name too, by the name that it gives them.
  private static let editionColumnsByExtraName: [String: String] = [
    "publisher": "publisher", "language": "language", "format": "format", "binding": "format",
  ]

  /// The condition on `books b` that the filter's books meet.
  func condition(for filter: Filter) throws -> SQLCondition {
    var condition = SQLCondition()
    for tag in filter.tags {
      condition.require("b.id IN (\(NameKind.tags.selectBooksWithKey))", tag.composed.caseFolded)
    }
    if !filter.anyTags.isEmpty {
      let keys = filter.anyTags.map(\.composed.caseFolded)
      let books = try keys.flatMap { try database.integers(NameKind.tags.selectBooksWithKey, [$0]) }
      condition.require("b.id IN \(Self.integerList)", IntegerList(books))
    }
    if let source = filter.source {
      condition.require("b.id IN (\(Self.selectBooksOfSource))", try sourceRules().storedName(of: source))
    }
    if !filter.audience.seesPrivateBooks {
      condition.require("NOT b.private")
    }
    if filter.isPrivate {
      condition.require("b.private")
    }
    for genre in filter.specificGenres {
      condition.require(Self.genresAreVisible(to: filter.audience))
      condition.require("b.id IN (\(NameKind.genres.selectBooksWithKey))", genre.composed.caseFolded)
    }
    if let list = filter.list {
      condition.require("b.id IN (\(NameKind.lists.selectBooksWithKey))", list.caseFolded)
    }
    if let author = filter.author {
      let authors = IntegerList(try authorIDs(matching: author))
      condition.require("b.id IN (SELECT book_id FROM book_authors WHERE author_id IN \(Self.integerList))", authors)
    }
    try requireReadingState(of: filter, in: &condition)
    try requireExclusionsAndGaps(of: filter, in: &condition)
    try requireSearchResults(of: filter, in: &condition)
    return condition
  }

  /// Adds the conditions on what the reader has read and thought of a book, and on how far they are in its series.
  private func requireReadingState(of filter: Filter, in condition: inout SQLCondition) throws {
    if let status = filter.status {
      condition.require("b.status = ?", status.rawValue)
    }
    if filter.favorite {
      condition.require("b.favorite")
    }
    if let rating = filter.minimumRating {
      condition.require("b.rating >= ?", rating.stars)
    }
    if let period = filter.readIn {
      condition.require("b.id IN (SELECT book_id FROM readings WHERE \(Self.finished(in: period)))")
    }
    if filter.series != nil {
      let isInSeries = try seriesCondition(of: filter)
      condition.require("b.id IN (SELECT book_id FROM book_series l WHERE \(isInSeries))")
    }
    if filter.isNextInSeries {
      condition.require("b.id IN (\(Self.selectNextInSeries(for: filter.audience)))")
    }
  }

  /// Adds the conditions on what a book must not have.
  private func requireExclusionsAndGaps(of filter: Filter, in condition: inout SQLCondition) throws {
    if !filter.excludedTags.isEmpty {
      let rules = try tagRules()
      for tag in filter.excludedTags.flatMap(rules.names(following:)) {
        condition.require("b.id NOT IN (\(NameKind.tags.selectBooksWithKey))", tag)
      }
    }
    for status in filter.excludedStatuses {
      condition.require("b.status IS NOT ?", status.rawValue)
    }
    for gap in filter.gaps {
      condition.require(Self.lacks(gap))
    }
  }

  /// Adds the conditions that come down to a list of books, which is given or which another search finds.
  private func requireSearchResults(of filter: Filter, in condition: inout SQLCondition) throws {
    let isListed = "b.id IN \(Self.integerList)"
    for extra in filter.extras {
      condition.require(isListed, IntegerList(try books(with: extra)))
    }
    if let ids = filter.among {
      condition.require(isListed, IntegerList(ids))
    }
    if !filter.problems.isEmpty {
      condition.require(isListed, IntegerList(try filter.problems.flatMap { try booksWithProblem($0, self) }))
    }
    if let search = filter.search {
      let matchingNothing = "\"\""
      let query = SearchText.query(search) ?? matchingNothing
      let indexed = try database.integers("SELECT rowid FROM book_search WHERE book_search MATCH ?", [query])
      let highlighted = try books(withHighlightOf: search, for: filter.audience)
      condition.require(isListed, IntegerList(indexed + highlighted))
    }
    if let date = filter.changedSince, let books = try booksChanged(since: date) {
      condition.require(isListed, IntegerList(books))
    }
  }

  // MARK: - Pieces of SQL

  /// The condition that the audience may see the genres of a book `b`. Only the reader sees those that are a guess.
  static func genresAreVisible(to audience: Audience) -> String {
    audience.isReader ? SQLCondition.alwaysTrue : "NOT b.genres_guessed"
  }

  /// A condition on `readings`, as `Period.contains` decides it. Without a period, any finished reading meets it.
  static func finished(in period: Period?) -> String {
    guard let first = period?.firstMonth, let last = period?.lastMonth else { return "finished NOTNULL" }

    // A date that is only a year stands for all its months, and every one of them must lie in the period.
    let earliestMonth = "substr(finished || '-01', 1, 7)"
    let latestMonth = "substr(finished || '-12', 1, 7)"
    return "\(earliestMonth) >= '\(first)' AND \(latestMonth) <= '\(last)'"
  }

  /// The condition that a book `b` has the gap.
  private static func lacks(_ gap: Filter.Gap) -> String {
    switch gap {
    case .cover: "b.cover ISNULL"
    case .rating: "b.rating ISNULL"
    case .genre: "NOT EXISTS (SELECT 1 FROM book_genres WHERE book_id = b.id)"
    case .pages: Views.firstOfEditions("pages") + " ISNULL"
    case .isbn: Views.firstOfEditions("isbn13") + " ISNULL"
    case .date: "b.status = 'read' AND b.last_read ISNULL"
    }
  }

  /// A query for the first unread book of each series that the reader has begun.
  private static func selectNextInSeries(for audience: Audience) -> String {
    // A series that was begun only with a private book would give that book away.
    let visibleBooks = audience.seesPrivateBooks ? "books" : "(SELECT * FROM books WHERE NOT private)"
    return """
      SELECT book_id FROM (
        SELECT l.book_id, row_number() OVER (
          PARTITION BY l.series_id
          ORDER BY \(seriesNumber) NULLS LAST, unread.year NULLS LAST, unread.sort_title, unread.id
        ) AS place
        FROM book_series l
        JOIN \(visibleBooks) unread ON unread.id = l.book_id
        WHERE coalesce(unread.status, 'to-read') = 'to-read' AND unread.last_read ISNULL
          AND l.series_id IN (
            SELECT series_id FROM book_series
            JOIN \(visibleBooks) begun ON begun.id = book_id
            WHERE begun.status IN ('read', 'reading') OR begun.last_read NOTNULL)
      ) WHERE place = 1
      """
  }

  // MARK: - Authors and series by name

  /// The authors with that name or all its words. Failing that, those who have the words as parts of words.
  func authorIDs(matching text: String) throws -> [Int] {
    let words = Self.words(ofName: text)
    let alias = try reference(.authorAlias, PersonName.key(text))
    let key = PersonName.key(alias ?? text)
    let sql = "SELECT id FROM authors WHERE key = ? OR (\(Self.sortNameContainsAll(count: words.count)))"

    let byWholeWords = try database.integers(sql, [key] + words.map { " \($0) " })
    if !byWholeWords.isEmpty { return byWholeWords }
    return try database.integers(sql, [key] + words)
  }

  /// A condition on `book_series l`: the series that the filter names or, failing that, those with all its words.
  func seriesCondition(of filter: Filter) throws -> String {
    guard let name = filter.series else { return SQLCondition.alwaysTrue }

    var ids = try database.integers("SELECT id FROM series WHERE key = ?", [name.caseFolded])
    let wholeWords = Self.words(ofName: name).map { " \($0) " }
    if ids.isEmpty, !wholeWords.isEmpty {
      let sql = "SELECT id FROM series WHERE \(Self.sortNameContainsAll(count: wholeWords.count))"
      ids = try database.integers(sql, wholeWords)
    }
    let idList = ids.map(String.init).joined(separator: ",")
    return "l.series_id IN (\(idList))"
  }

  private static func words(ofName name: String) -> [String] {
    name.folded.split(separator: " ").prefix(mostWordsOfName).map(String.init)
  }

  /// The condition that `sort_name` contains each of `count` bound texts. With none, no row meets it.
  ///
  /// The name gets a space at each end, so a text with spaces around it matches a whole word.
  private static func sortNameContainsAll(count: Int) -> String {
    guard count > 0 else { return "0" }
    let tests = Array(repeating: "instr(' ' || sort_name || ' ', ?)", count: count)
    return tests.joined(separator: " AND ")
  }

  // MARK: - Books by their extras and changes

  /// The books whose extra has the value, alone or as one of a list. An empty value stands for any.
  ///
  /// Case is compared here rather than in SQL, since SQLite folds only ASCII.
  private func books(with extra: Record.Extra) throws -> [Int] {
    let wantedName = extra.name.caseFolded
    let wantedValue = extra.value.stripped.caseFolded

    var books: [Int] = []
    func addBookIfValueMatches(_ row: Row) {
      let value = row.text(1).caseFolded
      if wantedValue.isEmpty || value == wantedValue || value.pieces(between: ",;").contains(wantedValue) {
        books.append(row.int(0))
      }
    }

    for name in try namesOfExtras() where name.caseFolded == wantedName {
      try database.forEach("SELECT book_id, value FROM extras WHERE name = ?", [name], addBookIfValueMatches)
    }
    if let column = Self.editionColumnsByExtraName[wantedName] {
      try database.forEach("SELECT book_id, \(column) FROM editions WHERE \(column) NOTNULL", [], addBookIfValueMatches)
    }
    return books
  }

  /// The books touched by entries that arrived on or after a day. Nil when any book may have changed.
  private func booksChanged(since date: PartialDate) throws -> Set<Int>? {
    let start = Self.localMidnight(starting: date)
    var numbers = Set(try database.integers("SELECT id FROM journal WHERE arrived >= ?", [start]))

    // An undo changes the books of the entry that it undoes, and that entry may be an undo too.
    let numbersByStamp = Dictionary(try entries().map { ($0.stamp, $0.number) }) { first, _ in first }
    for recorded in try changes(where: "NOT c.names_records").reversed() where numbers.contains(recorded.entry) {
      if case .undo(let stamp) = recorded.change, let undone = numbersByStamp[stamp] {
        numbers.insert(undone)
      }
    }

    let impact = try impactWithoutRepeats(ofEntries: Array(numbers))
    if impact.affectsAllBooks || impact.touchesGenreRules { return nil }
    return Set(try impact.records.map(book(ofRecord:)))
  }

  /// The start of the date's first day in the local time zone, in seconds since 1970.
  private static func localMidnight(starting date: PartialDate) -> Int {
    let month = date.month ?? 1
    let day = date.day ?? 1

    var time = tm()
    time.tm_year = Int32(date.year - 1900)
    time.tm_mon = Int32(month - 1)
    time.tm_mday = Int32(day)
    // The system works out whether summer time applies.
    time.tm_isdst = -1
    return mktime(&time)
  }
}

extension Filter {
  /// The genres that it names, without "all", which narrows nothing.
  var specificGenres: [String] {
    genres.filter { $0.caseFolded != "all" }
  }
}
