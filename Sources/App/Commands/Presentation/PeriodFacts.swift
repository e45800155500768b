import Books
import JSON

/// What `stats --read-in` and `year` say about a period.
extension Statistics {
  var periodLines: [String] {
    guard let log else { return [] }
    var lines = ["Finished in \(log.period.label): \(log.totals)"]
    if let before = yearBefore, before.books > 0 {
      lines.append("Finished in \(before.period.label): \(before.totals)")
    }
    for (name, entry) in [("Longest", log.longest), ("Shortest", log.shortest)] {
      if let entry, let pages = entry.pages { lines.append("\(name): \(entry.title), \(pages.counting("page"))") }
    }
    return lines + (log.averageLength.map { ["Average length: \($0.counting("page"))"] } ?? [])
  }

  /// From the first month with a book to the last, if that is more than one.
  var monthBars: [(label: Text, value: Int)] {
    let months = (log?.months ?? []).drop(while: \.entries.isEmpty).reversed().drop(while: \.entries.isEmpty).reversed()
    return months.count > 1 ? months.map { (Text($0.month.label), $0.entries.count) } : []
  }

  var periodJSON: JSONObject? {
    guard let log else { return nil }
    func book(_ entry: ReadingLog.Entry?) -> JSONObject? {
      entry.map { ["book": $0.book, "title": $0.title, "pages": $0.pages, "finished": $0.finished.description] }
    }
    let months = log.months.map { month, entries -> JSONObject in
      ["month": month.description, "books": entries.count, "pages": entries.compactMap(\.pages).reduce(0, +)]
    }
    let before = yearBefore.map { JSONObject(["period": $0.period.description, "books": $0.books, "pages": $0.pages]) }
    return [
      "period": log.period.description, "books": log.books, "pages": log.pages, "books_with_pages": log.booksWithPages,
      "average_length": log.averageLength, "average_rating": averageRating, "longest": book(log.longest),
      "shortest": book(log.shortest), "first": book(log.first), "last": book(log.last), "months": months,
      "year_before": before,
    ]
  }
}

extension ReadingLog {
  fileprivate var totals: String {
    books.counting("book")
      + (pages > 0 ? ", \(booksWithPages < books ? "at least " : "")\(pages.counting("page"))" : "")
  }
}
