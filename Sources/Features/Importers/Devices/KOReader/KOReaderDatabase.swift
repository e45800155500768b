import Books
import SQLite

/// Reads KOReader's `statistics.sqlite3`, which has a row for each page that was looked at, and no status.
enum KOReaderDatabase {
  private static let noValue: String = "N/A"
  /// A page that was open for longer than this counts as this long.
  private static let longestView: Int = 3600

  static func isDatabase(_ tables: Set<String>) -> Bool { tables.isSuperset(of: ["book", "page_stat_data"]) }

  static func read(_ copy: DatabaseCopy, into collector: Collector) throws {
    try collector.detect(Detection(format: "koreader-statistics", source: SourceKind.koreader.name))

    // Two files of one book have a row each, and are one book here.
    var shelf = DeviceShelf<[String?]>()
    var indexesByID: [Int: Int] = [:]
    try copy.forEachRow(of: "book", ["id", "title", "authors", "series"], "ORDER BY id") { row in
      let title = try value(1, in: row)
      let authors = try value(2, in: row)
      let series = try value(3, in: row)
      indexesByID[row.int(0)] = try shelf.index(of: [title, authors]) {
        var book = DeviceBook(title: title ?? "", at: .book(row.int(0)))
        book.builder.add(.authors, authors?.replacing("\n", with: "; "), from: "authors")
        book.builder.add(.series, series, from: "series")
        return book
      }
    }

    var trackers = shelf.books.map { _ in PageTracker() }
    var calendar = LocalDays()
    let columns = ["id_book", "page", "start_time", "duration", "total_pages"]
    try copy.forEachRow(of: "page_stat_data", columns, "ORDER BY start_time") { row in
      guard let index = indexesByID[row.int(0)], let day = calendar.day(at: row.int(2)) else { return }
      trackers[index].add(page: row.int(1), of: row.int(4), on: day, seconds: min(max(row.int(3), 0), longestView))
    }

    for (index, tracker) in trackers.enumerated() {
      shelf.books[index].secondsByDay = tracker.secondsByDay
      shelf.books[index].builder.record.readings = tracker.readings
      shelf.books[index].builder.record.status = tracker.status
    }
    try shelf.send(to: collector) { _, book in
      let title = book.builder.record.title ?? ""
      if title.includes("KOReader") { return "manual" }
      if book.seconds < DeviceBook.leastSeconds { return "document open for under ten minutes" }
      return title.isEmpty ? "document with no title" : nil
    }
  }

  private static func value(_ column: Int32, in row: Row) throws -> String? {
    let text = try row.cleanText(column)
    return text == noValue ? nil : text
  }
}

/// Finds the local days of many times that come in order. It asks the system once for each quarter of an hour, which
/// is the least step between time zones.
private struct LocalDays {
  private var quarter: Int = 0
  private var day: PartialDate?

  /// Nil for a time before 2000 or still to come, as a device gives whose clock was never set.
  mutating func day(at seconds: Int) -> PartialDate? {
    let startOf2000 = 946_684_800
    guard seconds >= startOf2000 else { return nil }

    if seconds / 900 != quarter {
      quarter = seconds / 900
      day = PartialDate.day(at: seconds).flatMap { $0.isBeyondTomorrow ? nil : $0 }
    }
    return day
  }
}
