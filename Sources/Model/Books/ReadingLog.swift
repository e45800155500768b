/// The readings that were finished in a period. `stats` and the year's cards both take their figures from here.
package struct ReadingLog: Hashable, Sendable {
  package struct Entry: Hashable, Sendable {
    package var book: Int
    package var title: String
    package var finished: PartialDate
    package var pages: Int?
    package var isAudiobook: Bool

    package init(book: Int, title: String, finished: PartialDate, pages: Int?, isAudiobook: Bool = false) {
      (self.book, self.title, self.finished, self.pages, self.isAudiobook) = (book, title, finished, pages, isAudiobook)
    }
  }

  package let period: Period
  /// Oldest first. A book that was read twice is here twice.
  package let entries: [Entry]

  package init(period: Period, entries: [Entry]) { (self.period, self.entries) = (period, entries) }

  package var books: Int { entries.count }
  package var pages: Int { entries.compactMap(\.pages).reduce(0, +) }
  package var booksWithPages: Int { entries.count { $0.pages != nil } }
  package var pageTotal: PageTotal? { PageTotal(pages: pages, known: booksWithPages, of: books) }

  /// Every month of the period, also the empty ones. Readings that are dated only by year are in none.
  package var months: [(month: PartialDate, entries: [Entry])] {
    let byMonth = Dictionary(grouping: entries, by: \.finished.wholeMonth)
    return period.months.map { ($0, byMonth[$0] ?? []) }
  }

  package var longest: Entry? { extremes?.longest }
  package var shortest: Entry? { extremes?.shortest }

  /// The cards and the site name these only where most books have a page count, since otherwise nobody knows.
  package var longestToPublish: Entry? { pageTotal == nil ? nil : longest }
  package var shortestToPublish: Entry? { pageTotal == nil ? nil : shortest }

  package var averageLength: Int? {
    let lengths = printed.compactMap(\.pages)
    return lengths.isEmpty ? nil : (lengths.reduce(0, +) + lengths.count / 2) / lengths.count
  }

  /// The day on which more than a third of the books end, which is when they were entered and not when they were read.
  package var crowdedDay: (day: PartialDate, books: Int)? {
    let days = Dictionary(grouping: entries.filter { $0.finished.day != nil }, by: \.finished).mapValues(\.count)
    guard let most = days.max(by: { ($0.value, $1.key) < ($1.value, $0.key) }), most.value > 1, most.value * 3 > books
    else { return nil }
    return (most.key, most.value)
  }

  /// Nil when the dates do not tell which book it was.
  package var first: Entry? { sole(entries.first) }
  package var last: Entry? { sole(entries.last) }

  private func sole(_ entry: Entry?) -> Entry? {
    guard let entry, books > 1, crowdedDay == nil else { return nil }
    return entries.count { $0.finished.isCompatible(with: entry.finished) } == 1 ? entry : nil
  }

  /// An audiobook's "pages" are often its hours or its discs.
  private var printed: [Entry] { entries.filter { $0.pages != nil && !$0.isAudiobook } }

  private var extremes: (longest: Entry, shortest: Entry)? {
    let books = printed
    let isShorter: (Entry, Entry) -> Bool = { $0.pages ?? 0 < $1.pages ?? 0 }
    guard Set(books.map(\.book)).count >= 3, let longest = books.max(by: isShorter),
      let shortest = books.min(by: isShorter), longest.pages != shortest.pages
    else { return nil }
    return (longest, shortest)
  }
}
