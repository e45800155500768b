import Arguments
import Books
import JSON
import Pipeline
import Platform

/// `shelfie stats` prints totals and bar charts of the books that match the filters.
enum StatsCommand: Command {
  static let top = Option.optional("top", .integer(in: 1...1000), "How many authors and genres to name; 10 by default")

  static let usage: Usage = Usage(
    "stats", "Chart your reading: years, authors, genres and ratings",
    details: """
      A year counts the readings that were finished in it, so a book that you read twice counts twice, and one that you
      gave up does not count. Top authors leaves out people who come first on no book, such as translators.

      With --read-in it adds the months, the longest and the shortest book, the average length and the year before.

      Hours, days and streaks come from e-readers. An audiobook counts its length in hours, and takes no part in the
      lengths in pages.
      """,
    parameters: [top, Rating.emoji],
    groups: [Filters.group],
    examples: ["shelfie stats", "shelfie stats --read-in 2024"])

  private static let defaultTop: Int = 10

  static let onlyShows: Bool = true

  static func run(_ context: Context) throws {
    let browser = Browser(try context.library())
    let statistics = try browser.statistics(matching: context.filter, top: context[top] ?? defaultTop)
    context.printJSON(json(of: statistics))
    guard statistics.books > 0 || statistics.time.minutes > 0 else {
      context.print(context.noBooksAdvice)
      return
    }

    for line in [summary(of: statistics)] + statistics.periodLines + statistics.timeLines {
      printWrapped(line, context)
    }
    for chart in charts(of: statistics, emoji: context[Rating.emoji]) where !chart.isBlank {
      context.print(chart.table(fitting: context.output.terminal.width))
    }
    printMissingData(of: statistics, context)
  }

  private static func printWrapped(_ text: String, _ context: Context) {
    for line in text.wrapped(to: context.output.terminal.width ?? .max) {
      context.print(Text(line))
    }
  }

  /// Says what the charts by year had to leave out.
  private static func printMissingData(of statistics: Statistics, _ context: Context) {
    let pagesRemark = missingPagesRemark(of: statistics)
    guard pagesRemark != nil || statistics.undatedReads > 0 else { return }

    context.print()
    if let pagesRemark { printWrapped(pagesRemark, context) }
    if statistics.undatedReads > 0 {
      context.print("In no year, for want of a date: \(statistics.undatedReads.counting("book")) read.")
      context.hint("`shelfie edit BOOK --finished DATE` gives one.")
    }
  }

  /// Nil if the pages of all finished books are known, or those of none.
  private static func missingPagesRemark(of statistics: Statistics) -> String? {
    let years = statistics.years
    let known = years.map(\.booksWithPages).reduce(0, +)
    let incompleteYears = years.filter { $0.booksWithPages < $0.books }
    guard known > 0, !incompleteYears.isEmpty else { return nil }

    let finished = years.map(\.books).reduce(0, +)
    let remark = "Pages are known for only \(known.grouped) of the \(finished.counting("book")) finished"
    guard years.count > 1 else { return remark + "." }
    let byYear = incompleteYears.map { "\($0.booksWithPages.grouped) of \($0.books.grouped) in \($0.year)" }
    return "\(remark): \(byYear.joined(separator: ", "))."
  }

  /// Such as "40 books · 31 read · 9 to-read · 3 favourites".
  private static func summary(of statistics: Statistics) -> String {
    var parts = [statistics.books.counting("book")]
    for status in statistics.statuses {
      let name = status.name == Statistics.noStatus ? "with no status" : status.name
      parts.append("\(status.books.grouped) \(name)")
    }
    if statistics.favorites > 0 { parts.append(statistics.favorites.counting("favourite")) }
    if let average = statistics.averageRating { parts.append("rated \(average) on average") }
    return parts.joined(separator: " · ")
  }

  private static func charts(of statistics: Statistics, emoji: Bool) -> [BarChart] {
    typealias Bar = BarChart.Bar
    let books = statistics.years.map { Bar(label: Text(String($0.year)), value: $0.books) }
    let pages = statistics.years.map { Bar(label: Text(String($0.year)), value: $0.pages) }
    let authors = statistics.authors.map { Bar(label: Text($0.name), value: $0.books) }
    let genres = statistics.genres.map { Bar(label: Text($0.name), value: $0.books) }
    let ratings = statistics.ratings.map { Bar(label: $0.rating.text(asEmoji: emoji), value: $0.books) }
    return [
      BarChart(title: "Books read by year", bars: books),
      BarChart(title: "Pages read by year", bars: pages),
      BarChart(title: "Books read by month", bars: statistics.monthBars),
      BarChart(title: "Top authors", bars: authors),
      BarChart(title: "Top genres", bars: genres),
      BarChart(title: "Ratings", bars: ratings),
    ]
  }

  private static func json(of statistics: Statistics) -> JSONObject {
    let years = statistics.years.map { year -> JSONObject in
      ["year": year.year, "books": year.books, "pages": year.pages, "books_with_pages": year.booksWithPages]
    }
    return [
      "books": statistics.books,
      "favorites": statistics.favorites,
      "average_rating": statistics.averageRating,
      "statuses": statistics.statuses,
      "years": years,
      "period": statistics.periodJSON,
      "undated_reads": statistics.undatedReads,
      "authors": statistics.authors,
      "genres": statistics.genres,
      "ratings": statistics.ratings.map { JSONObject(["rating": $0.rating, "books": $0.books]) },
      "time": statistics.timeJSON,
    ]
  }
}
