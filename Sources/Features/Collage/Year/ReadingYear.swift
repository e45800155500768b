import Books

/// What the cards of a year are made from. Its figures are those of `stats`.
package struct ReadingYear: Sendable {
  let year: Int
  let log: ReadingLog
  let statistics: Statistics
  /// Each once: the reader's pick, then the others by merit.
  let books: [CollageBook]
  let goal: Int?
  /// The present month, while the year lasts.
  let currentMonth: Int?
  /// What was chosen, such as "Fantasy", if these are not all the year's books.
  package let subject: String?
  private let hasPick: Bool
  private let byID: [Int: CollageBook]

  /// Nil unless `statistics` is about one year in which a book was finished. `pick` is a book's id.
  package init?(
    _ statistics: Statistics, books: [CollageBook], subject: String? = nil, pick: Int?, goal: Int?, today: PartialDate?
  ) {
    guard let log = statistics.log, let year = log.period.year, !books.isEmpty else { return nil }
    (self.year, self.log, self.statistics, self.goal) = (year, log, statistics, goal)
    self.subject = subject
    let best = books.shownTogether.bestFirst
    self.books = best.filter { $0.id == pick } + best.filter { $0.id != pick }
    hasPick = self.books.first?.id == pick
    currentMonth = today?.year == year ? today?.month : nil
    byID = Dictionary(best.map { ($0.id, $0) }) { first, _ in first }
  }

  func book(_ entry: ReadingLog.Entry?) -> CollageBook? { entry.flatMap { byID[$0.book] } }

  var isOver: Bool { currentMonth == nil }
  /// "2019", "2026 so far" or "2019 (Fantasy)".
  var name: String { "\(year)\(isOver ? "" : " so far")\(subject.map { " (\($0.prefix(60)))" } ?? "")" }
  var pages: PageTotal? { log.pageTotal }

  /// "24 of my 30" up to the goal, and "30, beaten by 4" beyond it.
  var progress: String? {
    guard let goal else { return nil }
    guard log.books > goal else { return "\(log.books.grouped) of my \(goal.grouped)" }
    return "\(goal.grouped), beaten by \((log.books - goal).grouped)"
  }

  /// "34 books" and "9,786 pages".
  var totals: [String] { bookTotals + [pages?.description].compactMap { $0 } }

  private var bookTotals: [String] {
    guard let goal else { return [log.books.counting("book")] }
    guard log.books > goal else { return ["\(log.books.grouped) of my \(goal.counting("book"))"] }
    return [log.books.counting("book"), "goal of \(goal.grouped) beaten"]
  }

  /// The reader's pick, else the favourites, else those with the highest rating, of three stars or more.
  /// One book alone is the book of the year.
  var bestLoved: [CollageBook] {
    guard !hasPick else { return Array(books.prefix(1)) }
    let top = books.compactMap(\.rating).filter { $0.stars >= 3 }.max()
    let (favorites, rated) = (books.filter(\.favorite), books.filter { top != nil && $0.rating == top })
    return favorites.isEmpty || (rated.count == 1 && rated[0].favorite) ? rated : favorites
  }

  /// The genres of two books or more, commonest first; none unless half the books have a genre.
  var genres: [(name: String, books: [CollageBook])] {
    guard books.count(where: { !$0.genres.isEmpty }) * 2 >= books.count else { return [] }
    return statistics.genres.prefix { $0.books >= 2 }.map { genre in
      (genre.name, books.filter { $0.genres.contains { $0.caseFolded == genre.name.caseFolded } })
    }
  }

  /// The authors of two books or more, commonest first.
  var authors: [(name: String, books: [CollageBook])] {
    statistics.authors.prefix { $0.books >= 2 }.map { author in
      let key = PersonName.key(author.name)
      return (author.name, books.filter { $0.authors.contains { PersonName.key($0) == key } })
    }
  }
}
