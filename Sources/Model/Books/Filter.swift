/// Which books a command works on, and in what order. A book must meet every condition.
package struct Filter: Hashable, Sendable {
  /// What books can be sorted by.
  package enum Sort: String, CaseIterable, Sendable {
    case title, author, acquired, added, read, rating, year, series, pages, average, random

    /// The best rated come first; all else runs upward. Books without a value come last either way.
    package var isDescending: Bool { self == .rating || self == .average }
  }

  /// What a book may lack. A `date` is lacking only in a book that was read.
  package enum Gap: String, CaseIterable, Sendable { case cover, genre, pages, date, rating, isbn }

  package var tags: [String] = []
  /// A book needs one of these.
  package var anyTags: [String] = []
  package var genres: [String] = []
  /// Words of an author's name.
  package var author: String?
  package var status: Status?
  package var list: String?
  package var favorite: Bool = false
  /// Only the private books.
  package var isPrivate: Bool = false
  package var minimumRating: Rating?
  package var readIn: Period?
  package var search: String?
  /// A series' name, or words of it.
  package var series: String?
  /// Only the first unread book of each series of which a book has been read or begun.
  package var isNextInSeries: Bool = false
  /// Each tag also excludes the names to which it has been renamed.
  package var excludedTags: [String] = []
  package var excludedStatuses: [Status] = []
  /// Columns of the reader's own. An empty value stands for any.
  package var extras: [Record.Extra] = []
  package var gaps: [Gap] = []
  /// A book needs one of these.
  package var problems: [Problem] = []
  /// The name of a source, as it is shown.
  package var source: String?
  /// Books that were chosen before, so that several outputs agree on them.
  package var among: [Int]?
  /// Only books that were changed by a fact recorded on or after this day.
  package var changedSince: PartialDate?
  /// With none, a list or a series keeps its own order and anything else runs by title.
  package var sort: Sort?
  package var reverse: Bool = false
  package var limit: Int?
  /// The reader asked to let private books into an output for others.
  package var includesPrivate: Bool = false
  /// Books that the audience may not see do not match. For others, a guessed genre is no genre.
  package var audience: Audience = .reader()

  package init() {}

  /// The key that gives the order; nil for a list's own.
  package var order: Sort? {
    if let sort { return sort }
    if list != nil { return nil }
    if series != nil || isNextInSeries { return .series }
    return .title
  }

  /// Whether it asks for certain groups of this kind, as `--tag` does for tags, rather than for all of them.
  package func namesGroups(of grouping: Grouping) -> Bool {
    switch grouping {
    case .tag: !tags.isEmpty || !anyTags.isEmpty
    case .genre: !genres.isEmpty
    case .year, .month: readIn != nil
    case .author: author != nil
    case .status: status != nil
    case .list: list != nil
    case .series: series != nil
    }
  }
}

/// A way to divide books into named groups. A book can be in several, or in none.
package enum Grouping: String, CaseIterable, Sendable {
  case tag, genre, year, month, author, status, list, series
}

/// The books of one tag, genre, year, month, author, status, list or series.
package struct BookGroup: Hashable, Sendable {
  package var name: String
  package var bookIDs: [Int]

  package init(name: String, bookIDs: [Int]) {
    self.name = name
    self.bookIDs = bookIDs
  }
}
