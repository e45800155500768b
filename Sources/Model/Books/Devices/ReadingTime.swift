/// The time spent on books in a period, or ever. `stats` and the year's cards both take their numbers from here.
///
/// KOReader and Amazon say on which days a book was read, and those count for the period that has them. A Kobo gives
/// only a total, which counts where the book was last finished. An audiobook counts its length for each finish, unless
/// a device has measured a quarter of that or more, and so the book was read.
package struct ReadingTime: Sendable {
  /// The time spent on one book.
  package struct Share: Sendable {
    package let book: Int
    package var secondsRead: Int = 0
    package var secondsListened: Int = 0

    package init(book: Int) { self.book = book }

    package var minutes: Int { (secondsRead + secondsListened + 30) / 60 }
  }

  /// The longest first.
  package let shares: [Share]
  /// For each day of reading, the book that was read longest on it.
  package let booksByDay: [PartialDate: Int]

  package init(shares: [Share] = [], booksByDay: [PartialDate: Int] = [:]) {
    self.shares = shares.sorted { one, other in
      guard one.minutes == other.minutes else { return one.minutes > other.minutes }
      return one.book < other.book
    }
    self.booksByDay = booksByDay
  }

  package var minutesRead: Int { (shares.map(\.secondsRead).reduce(0, +) + 30) / 60 }
  package var minutesListened: Int { shares.map(\.secondsListened).reduce(0, +) / 60 }
  package var minutes: Int { minutesRead + minutesListened }
  package var daysRead: Int { booksByDay.count }

  /// The most days of reading in a row.
  package var longestStreak: Int {
    var longest = 0
    var streak = 0
    var previous: Int?
    for day in booksByDay.keys.map(\.dayNumber).sorted() {
      streak = previous == day - 1 ? streak + 1 : 1
      longest = max(longest, streak)
      previous = day
    }
    return longest
  }

  /// The books on which time was spent, and which are not among these.
  package func books(besides ids: [Int]) -> [Int] {
    let known = Set(ids)
    return shares.map(\.book).filter { !known.contains($0) }
  }

  /// How many of the log's readings are of a book whose time is known.
  package func countTimed(in log: ReadingLog) -> Int {
    let timed = Set(shares.map(\.book))
    return log.entries.count { timed.contains($0.book) }
  }
}
