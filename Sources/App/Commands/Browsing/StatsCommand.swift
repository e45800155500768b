import Arguments
import Books
import JSON
import Pipeline
import Platform

enum StatsCommand: Command {
  static let top = Option.optional("top", .integer(in: 1...1000), "How many authors and genres to name; 10 by default")

  static let usage: Usage = Usage(
    "stats", "Chart your reading: years, authors, genres and ratings",
    details: """
      A year counts the readings that were finished in it, so a book that you read twice counts twice, and one that you
      gave up does not count. Top authors leaves out people who come first on no book, such as translators.

      With --read-in it adds the months, the longest and the shortest book, the average length and the year before.
      Audiobooks take no part in the lengths.
      """,
    parameters: [top, Rating.emoji], groups: [Filters.group],
    examples: ["shelfie stats", "shelfie stats --read-in 2024"])

  static func run(_ context: Context) throws {
    let figures = try Browser(context.library()).statistics(matching: context.filter, top: context[top] ?? 10)
    context.printJSON(json(of: figures))
    guard figures.books > 0 else { return context.print(context.noBooksAdvice) }
    let width = context.output.terminal.width
    for line in summary(of: figures).wrapped(to: width ?? .max) { context.print(Text(line)) }
    for line in figures.periodLines.flatMap({ $0.wrapped(to: width ?? .max) }) { context.print(Text(line)) }
    for chart in charts(of: figures, emoji: context[Rating.emoji]) where chart.bars.contains(where: { $0.value > 0 }) {
      context.print(chart.table(fitting: width))
    }
    let gaps =
      figures.years.contains { $0.booksWithPages > 0 } ? figures.years.filter { $0.booksWithPages < $0.books } : []
    if !gaps.isEmpty || figures.undatedReads > 0 { context.print() }
    if !gaps.isEmpty {
      let (known, all) = (figures.years.map(\.booksWithPages).reduce(0, +), figures.years.map(\.books).reduce(0, +))
      let years = gaps.map { "\($0.booksWithPages.grouped) of \($0.books.grouped) in \($0.year)" }.joined(
        separator: ", ")
      let text =
        "Pages are known for only \(known.grouped) of the \(all.counting("book")) finished"
        + (figures.years.count > 1 ? ": \(years)." : ".")
      for line in text.wrapped(to: width ?? .max) { context.print(Text(line)) }
    }
    guard figures.undatedReads > 0 else { return }
    context.print("In no year, for want of a date: \(figures.undatedReads.counting("book")) read.")
    context.hint("`shelfie edit BOOK --finished DATE` gives one.")
  }

  private static func summary(of figures: Statistics) -> String {
    var parts =
      [figures.books.counting("book")]
      + figures.statuses.map { "\($0.books.grouped) \($0.name == Statistics.noStatus ? "with no status" : $0.name)" }
    if figures.favorites > 0 { parts.append(figures.favorites.counting("favourite")) }
    if let average = figures.averageRating { parts.append("rated \(average) on average") }
    return parts.joined(separator: " · ")
  }

  private static func charts(of figures: Statistics, emoji: Bool) -> [BarChart] {
    [
      BarChart(title: "Books read by year", bars: figures.years.map { (Text(String($0.year)), $0.books) }),
      BarChart(title: "Pages read by year", bars: figures.years.map { (Text(String($0.year)), $0.pages) }),
      BarChart(title: "Books read by month", bars: figures.monthBars),
      BarChart(title: "Top authors", bars: figures.authors.map { (Text($0.name), $0.books) }),
      BarChart(title: "Top genres", bars: figures.genres.map { (Text($0.name), $0.books) }),
      BarChart(title: "Ratings", bars: figures.ratings.map { ($0.rating.text(asEmoji: emoji), $0.books) }),
    ]
  }

  private static func json(of figures: Statistics) -> JSONObject {
    [
      "books": figures.books, "favorites": figures.favorites, "average_rating": figures.averageRating,
      "statuses": figures.statuses,
      "years": figures.years.map {
        JSONObject(["year": $0.year, "books": $0.books, "pages": $0.pages, "books_with_pages": $0.booksWithPages])
      },
      "period": figures.periodJSON,
      "undated_reads": figures.undatedReads, "authors": figures.authors, "genres": figures.genres,
      "ratings": figures.ratings.map { JSONObject(["rating": $0.rating, "books": $0.books]) },
    ]
  }
}
