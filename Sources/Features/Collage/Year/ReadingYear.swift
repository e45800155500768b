import Books

/// What the cards of a year are made from: its books, and the same statistics that `stats` shows.
package struct ReadingYear: Sendable {
  /// The year's books of one genre or one author.
  struct Group {
    let name: String
    /// Best first.
    let books: [CollageBook]
  }

  /// A passage that the reader has chosen to show.
  package struct Quote: Sendable {
    let text: String
    let book: CollageBook

    package init(_ text: String, from book: CollageBook) {
      self.text = text
      self.book = book
    }
  }

  /// A genre or an author needs this many books to be worth showing.
  private static let smallestGroup: Int = 2

  let year: Int
  let log: ReadingLog
  let statistics: Statistics
  /// Each book once, however often it was read: the reader's pick, then the others by merit.
  let books: [CollageBook]
  /// How many books the reader meant to read.
  let goal: Int?
  /// The present month, while the year lasts.
  let currentMonth: Int?
  /// What was chosen, such as "Fantasy", if these are not all the year's books.
  package let subject: String?
  /// The reader's name, which signs each card.
  let handle: String?
  package var quote: Quote?
  /// Whether the first of `books` is the reader's own pick for book of the year.
  private let hasPick: Bool
  private let booksByID: [Int: CollageBook]

  /// Nil unless `statistics` is about one year in which a book was finished. `pick` is a book's id. Without
  /// `today`, the year is over. `unfinished` are the other books on which time was spent in it.
  package init?(
    _ statistics: Statistics, books: [CollageBook], unfinished: [CollageBook] = [], subject: String? = nil, pick: Int?,
    goal: Int?, today: PartialDate?,
    handle: String? = nil
  ) {
    guard let log = statistics.log, let year = log.period.year, !books.isEmpty else { return nil }
    self.year = year
    self.log = log
    self.statistics = statistics
    self.goal = goal
    self.subject = subject
    self.handle = handle

    let ranked = books.shownTogether.bestFirst
    let picked = ranked.filter { $0.id == pick }
    self.books = picked + ranked.filter { $0.id != pick }
    hasPick = !picked.isEmpty
    booksByID = Dictionary((ranked + unfinished).map { ($0.id, $0) }) { first, _ in first }

    if let today, today.year == year {
      currentMonth = today.month
    } else {
      currentMonth = nil
    }
  }

  func book(_ entry: ReadingLog.Entry?) -> CollageBook? {
    guard let entry else { return nil }
    return booksByID[entry.book]
  }

  func book(withID id: Int) -> CollageBook? { booksByID[id] }

  var isOver: Bool { currentMonth == nil }

  /// "2019", "2026 so far" or "2019 (Fantasy)".
  var name: String {
    var name = String(year)
    if !isOver {
      name += " so far"
    }
    if let subject {
      name += " (\(subject.prefix(60)))"
    }
    return name
  }

  /// Nil if too few books have a count of pages.
  var pages: PageTotal? { log.pageTotal }

  /// "24 of my 30" up to the goal, and "30, beaten by 4" beyond it.
  var progress: String? {
    guard let goal else { return nil }
    guard log.books > goal else { return "\(log.books.grouped) of my \(goal.grouped)" }
    return "\(goal.grouped), beaten by \((log.books - goal).grouped)"
  }

  /// "34 books" and "9,786 pages".
  var totals: [String] {
    guard let pages else { return bookTotals }
    return bookTotals + [pages.description]
  }

  private var bookTotals: [String] {
    guard let goal else { return [log.books.counting("book")] }
    guard log.books > goal else { return ["\(log.books.grouped) of my \(goal.counting("book"))"] }
    return [log.books.counting("book"), "goal of \(goal.grouped) beaten"]
  }

  /// The candidates for book of the year: the reader's pick, else the favourites, else the books with the highest
  /// rating. If there is only one, it is the book of the year.
  var bestLoved: [CollageBook] {
    if hasPick { return Array(books.prefix(1)) }

    let favorites = books.filter(\.favorite)
    let topRated = topRated
    // A favourite that is also rated above every other book beats the other favourites.
    let hasClearWinner = topRated.count == 1 && topRated[0].favorite
    if favorites.isEmpty || hasClearWinner { return topRated }
    return favorites
  }

  /// The books that share the highest rating, if that is three stars or more.
  private var topRated: [CollageBook] {
    guard let top = books.compactMap(\.rating).max(), top.stars >= 3 else { return [] }
    return books.filter { $0.rating == top }
  }

  /// The genres of two books or more, commonest first; none unless half the books have a genre.
  var genres: [Group] {
    let booksWithGenre = books.count { !$0.genres.isEmpty }
    guard booksWithGenre * 2 >= books.count else { return [] }

    return statistics.genres.prefix { $0.books >= Self.smallestGroup }.map { genre in
      let key = genre.name.caseFolded
      let members = books.filter { book in book.genres.contains { name in name.caseFolded == key } }
      return Group(name: genre.name, books: members)
    }
  }

  /// The authors of two books or more, commonest first.
  var authors: [Group] {
    statistics.authors.prefix { $0.books >= Self.smallestGroup }.map { author in
      let key = PersonName.key(author.name)
      let members = books.filter { book in book.authors.contains { name in PersonName.key(name) == key } }
      return Group(name: author.name, books: members)
    }
  }
}
