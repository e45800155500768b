/// The readings that were finished in a period. `stats` and the year's cards both take their numbers from here.
package struct ReadingLog: Hashable, Sendable {
  /// One finished reading.
  package struct Entry: Hashable, Sendable {
    /// The book's id.
    package var book: Int
    package var title: String
    package var finished: PartialDate
    package var pages: Int?
    package var isAudiobook: Bool

    package init(book: Int, title: String, finished: PartialDate, pages: Int?, isAudiobook: Bool = false) {
      self.book = book
      self.title = title
      self.finished = finished
      self.pages = pages
      self.isAudiobook = isAudiobook
    }
  }

  package let period: Period
  /// Oldest first. A book that was read twice is here twice.
  package let entries: [Entry]

  /// With fewer books, none is called the longest or the shortest.
  private static let fewestBooksToCompare: Int = 3

  package init(period: Period, entries: [Entry]) {
    self.period = period
    self.entries = entries
  }

  package var books: Int { entries.count }
  package var pages: Int { entries.compactMap(\.pages).reduce(0, +) }
  package var booksWithPages: Int { entries.count { $0.pages != nil } }
  package var pageTotal: PageTotal? { PageTotal(pages: pages, known: booksWithPages, of: books) }

  /// Every month of the period, also the empty ones. Readings that are dated only by year are in none.
  package var months: [(month: PartialDate, entries: [Entry])] {
    let byMonth = Dictionary(grouping: entries, by: \.finished.wholeMonth)
    return period.months.map { month in (month: month, entries: byMonth[month] ?? []) }
  }

  // MARK: Lengths

  package var longest: Entry? { extremes?.longest }
  package var shortest: Entry? { extremes?.shortest }

  /// The cards and the site name these only where most books have a page count, since otherwise nobody knows.
  package var longestToPublish: Entry? { pageTotal == nil ? nil : longest }
  package var shortestToPublish: Entry? { pageTotal == nil ? nil : shortest }

  /// In pages, rounded to the nearest.
  package var averageLength: Int? {
    let lengths = printedEntries.compactMap(\.pages)
    guard !lengths.isEmpty else { return nil }

    let total = lengths.reduce(0, +)
    return (total + lengths.count / 2) / lengths.count
  }

  /// The entries with a real page count. An audiobook's "pages" are often its hours or its discs.
  private var printedEntries: [Entry] { entries.filter { $0.pages != nil && !$0.isAudiobook } }

  /// Nil if there are too few books, or all have the same length.
  private var extremes: (longest: Entry, shortest: Entry)? {
    let printed = printedEntries
    guard Set(printed.map(\.book)).count >= Self.fewestBooksToCompare else { return nil }

    func isShorter(_ left: Entry, _ right: Entry) -> Bool {
      guard let leftPages = left.pages, let rightPages = right.pages else { return false }
      return leftPages < rightPages
    }

    guard let longest = printed.max(by: isShorter), let shortest = printed.min(by: isShorter) else { return nil }
    guard longest.pages != shortest.pages else { return nil }
    return (longest, shortest)
  }

  // MARK: Dates

  /// The day on which more than a third of the books end, which is when they were entered and not when they were read.
  ///
  /// Of two days with equally many books, it is the earlier.
  package var bulkEntryDay: (day: PartialDate, books: Int)? {
    var booksByDay: [PartialDate: Int] = [:]
    for entry in entries where entry.finished.day != nil {
      booksByDay[entry.finished, default: 0] += 1
    }

    guard let most = booksByDay.values.max(), most > 1, most * 3 > books else { return nil }
    guard let day = booksByDay.filter({ $0.value == most }).keys.min() else { return nil }
    return (day, most)
  }

  /// The first and the last book of several. Nil if the dates do not show which book it was.
  package var first: Entry? { ifDateIsUnique(entries.first) }
  package var last: Entry? { ifDateIsUnique(entries.last) }

  private func ifDateIsUnique(_ entry: Entry?) -> Entry? {
    guard let entry, books > 1, bulkEntryDay == nil else { return nil }

    let booksWithThatDate = entries.count { $0.finished.isCompatible(with: entry.finished) }
    return booksWithThatDate == 1 ? entry : nil
  }
}
