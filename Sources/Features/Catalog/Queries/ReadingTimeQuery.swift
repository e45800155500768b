import Books
import SQLite

extension Catalog {
  /// The time spent in the filter's period, also on books that were not finished in it.
  func readingTime(matching filter: Filter) throws -> ReadingTime {
    let period = filter.readIn
    var undated = filter
    undated.readIn = nil
    let condition = try condition(for: undated)

    var shares: [Int: ReadingTime.Share] = [:]
    var booksByDay: [PartialDate: Int] = [:]
    // A day's longest book comes last, and so stays.
    let days = """
      SELECT d.book_id, d.day, d.seconds FROM reading_days d CROSS JOIN books b ON b.id = d.book_id
      WHERE \(condition.sql) ORDER BY d.seconds, d.book_id
      """
    try database.forEach(days, condition.values) { row in
      guard let day = row.date(1), period?.contains(day) != false else { return }
      shares[row.int(0), default: ReadingTime.Share(book: row.int(0))].secondsRead += row.int(2)
      booksByDay[day] = row.int(0)
    }

    let totals = """
      SELECT b.id, b.minutes_read * 60 - (SELECT total(seconds) FROM reading_days WHERE book_id = b.id),
        b.last_read, b.minutes_read, b.length_minutes, b.read_count,
        (SELECT count(*) FROM readings WHERE book_id = b.id AND \(Self.finished(in: period)))
      FROM books b WHERE (b.minutes_read NOTNULL OR b.length_minutes NOTNULL) AND \(condition.sql)
      """
    try database.forEach(totals, condition.values) { row in
      let book = row.int(0)
      var share = shares[book] ?? ReadingTime.Share(book: book)

      // Less than a minute is only what rounding left over.
      let secondsOnNoDay = row.int(1)
      var isLastReadInPeriod = true
      if let period {
        let lastRead = row.date(2)
        isLastReadInPeriod = lastRead.map(period.contains) == true
      }
      if secondsOnNoDay >= 60, isLastReadInPeriod {
        share.secondsRead += secondsOnNoDay
      }

      let minutesRead = row.int(3)
      let lengthMinutes = row.int(4)
      let wasMostlyHeard = minutesRead < lengthMinutes / 4
      if wasMostlyHeard {
        let readCount = row.int(5)
        var finishes = row.int(6)
        // A count of readings has no dates, so it says nothing about a period.
        if period == nil {
          finishes = max(finishes, readCount)
        }
        share.secondsListened = Self.seconds(of: lengthMinutes, times: finishes)
      }

      if share.secondsRead + share.secondsListened > 0 {
        shares[book] = share
      }
    }
    return ReadingTime(shares: Array(shares.values), booksByDay: booksByDay)
  }

  /// Both numbers come from files, and so are kept within bounds that no sum can overflow.
  private static func seconds(of minutes: Int, times count: Int) -> Int {
    max(0, min(minutes, LooseLength.mostMinutes)) * 60 * min(count, 10_000)
  }
}
