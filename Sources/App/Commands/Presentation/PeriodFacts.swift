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
    if let longest = log.longest, let pages = longest.pages {
      lines.append("Longest: \(longest.title), \(pages.counting("page"))")
    }
    if let shortest = log.shortest, let pages = shortest.pages {
      lines.append("Shortest: \(shortest.title), \(pages.counting("page"))")
    }
    if let average = log.averageLength {
      lines.append("Average length: \(average.counting("page"))")
    }
    return lines
  }

  /// From the first month with a book to the last, if that is more than one.
  var monthBars: [BarChart.Bar] {
    guard let months = log?.months else { return [] }
    let withBooks = months.indices.filter { !months[$0].entries.isEmpty }
    guard let first = withBooks.first, let last = withBooks.last, first < last else { return [] }
    return months[first...last].map { BarChart.Bar(label: Text($0.month.label), value: $0.entries.count) }
  }

  var periodJSON: JSONObject? {
    guard let log else { return nil }
    let months = log.months.map { month -> JSONObject in
      let pages = month.entries.compactMap(\.pages).reduce(0, +)
      return ["month": month.month.description, "books": month.entries.count, "pages": pages]
    }
    return [
      "period": log.period.description,
      "books": log.books,
      "pages": log.pages,
      "books_with_pages": log.booksWithPages,
      "average_length": log.averageLength,
      "average_rating": averageRating,
      "longest": log.longest?.json,
      "shortest": log.shortest?.json,
      "first": log.first?.json,
      "last": log.last?.json,
      "months": months,
      "year_before": yearBefore?.totalsJSON,
      "time": timeJSON,
    ]
  }
}

extension ReadingLog {
  /// Such as "12 books, at least 3,400 pages".
  fileprivate var totals: String {
    let bookCount = books.counting("book")
    guard pages > 0 else { return bookCount }
    if booksWithPages < books { return "\(bookCount), at least \(pages.counting("page"))" }
    return "\(bookCount), \(pages.counting("page"))"
  }

  fileprivate var totalsJSON: JSONObject { ["period": period.description, "books": books, "pages": pages] }
}

extension ReadingLog.Entry {
  fileprivate var json: JSONObject { ["book": book, "title": title, "pages": pages, "finished": finished.description] }
}
