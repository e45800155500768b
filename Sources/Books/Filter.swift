/// Which books a command works on, and in what order. A book must meet every condition.
package struct Filter: Hashable, Sendable {
  package enum Sort: String, CaseIterable, Sendable {
    case title, author, acquired, added, read, rating, year

    /// The best rated come first; all else runs upward. Books without a value come last either way.
    package var isDescending: Bool { self == .rating }
  }

  package var tags: [String] = []
  package var genres: [String] = []
  /// Words of an author's name.
  package var author: String?
  package var status: Status?
  package var list: String?
  package var favorite: Bool = false
  package var minimumRating: Rating?
  package var readIn: Period?
  package var search: String?
  /// Books that a fact recorded on or after this day has touched.
  package var changedSince: PartialDate?
  /// With none, a list keeps its own order and anything else runs by title.
  package var sort: Sort?
  package var reverse: Bool = false
  package var limit: Int?

  package init() {}
}

/// A way to divide books into named groups. A book can be in several, or in none.
package enum Grouping: String, CaseIterable, Sendable {
  case tag, genre, year, month, author, status, list
}

/// The books of one tag, genre, year, month, author, status or list.
package struct BookGroup: Hashable, Sendable {
  package var name: String
  package var bookIDs: [Int]

  package init(name: String, bookIDs: [Int]) {
    self.name = name
    self.bookIDs = bookIDs
  }
}
