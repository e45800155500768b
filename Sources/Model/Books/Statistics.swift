/// A name, and how many books have it.
package struct Tally: Hashable, Sendable {
  package var name: String
  package var books: Int

  package init(name: String, books: Int) {
    self.name = name
    self.books = books
  }
}

/// Counts and averages for the books that match a filter.
package struct Statistics: Sendable {
  package var books: Int = 0
  package var favorites: Int = 0
  package var averageRating: Rating?
  /// They add up to `books`, since those without one are counted under `noStatus`.
  package var statuses: [Tally] = []
  /// Finished readings, oldest year first. A book that was read twice counts twice.
  package var years: [YearTotal] = []
  /// Books that were read, but that no year counts since nobody said when.
  package var undatedReads: Int = 0
  /// Only those who come first on some book, since exports list translators among the other authors.
  package var authors: [Tally] = []
  package var genres: [Tally] = []
  /// Best first.
  package var ratings: [(rating: Rating, books: Int)] = []
  /// If the filter has a period, the readings that were finished in it, and in the same months of the year before.
  package var log: ReadingLog?
  package var yearBefore: ReadingLog?
  package var time: ReadingTime = ReadingTime()

  /// The cards and the site give an average only of three ratings or more.
  package var averageToPublish: Rating? {
    let rated = ratings.map(\.books).reduce(0, +)
    return rated >= 3 ? averageRating : nil
  }

  package static let noStatus: String = "none"

  package init() {}
}

/// What was finished in one year.
package struct YearTotal: Sendable {
  package let year: Int
  package let books: Int
  package let pages: Int
  /// How many of the books have a page count, and so are part of `pages`.
  package let booksWithPages: Int

  package init(year: Int, books: Int, pages: Int, booksWithPages: Int) {
    self.year = year
    self.books = books
    self.pages = pages
    self.booksWithPages = booksWithPages
  }
}
