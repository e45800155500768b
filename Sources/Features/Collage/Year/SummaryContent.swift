import Books

/// What `SummaryCard` says about a year: up to three large numbers, and a table of facts.
struct SummaryContent {
  /// A large number and the label under it, such as "34" and "Books".
  struct Number {
    let label: String
    let value: String
  }

  /// A row of the table, such as "Top genre" and "Fantasy".
  struct Fact {
    let label: String
    let value: String
    /// The book whose title the value is, so that the title can be shortened properly.
    var book: CollageBook?
  }

  /// Besides the goal.
  private static let mostFacts: Int = 4

  let year: ReadingYear

  /// The books, the pages if they are known, and an average.
  var numbers: [Number] {
    let booksLabel = year.log.books == 1 ? "Book" : "Books"
    var numbers = [Number(label: booksLabel, value: year.log.books.grouped)]
    if let total = year.pages {
      numbers.append(Number(label: Self.label(for: total), value: total.pages.grouped))
    }
    if let average {
      numbers.append(Number(label: "Avg \(average.of)", value: average.value))
    }
    return numbers
  }

  /// The goal, if there is one, and then the first four facts that the year has.
  var facts: [Fact] {
    guard let progress = year.progress else { return readingFacts }
    return [Fact(label: "Goal", value: progress)] + readingFacts
  }

  /// The goal is not among its facts, since the totals mention it.
  var altText: String {
    var totals = year.totals
    if let average {
      totals.append("average \(average.of) \(average.value)")
    }
    let sentences = readingFacts.map { " \($0.label): \($0.value.prefix(150))." }
    return "\(year.name) in books: \(totals.joined(separator: ", "))." + sentences.joined()
  }

  private static func label(for total: PageTotal) -> String {
    if total.isPartial { return "Pages, at least" }
    return total.pages == 1 ? "Page" : "Pages"
  }

  /// The average "rating", or failing that the average "pages".
  private var average: (of: String, value: String)? {
    if let rating = year.statistics.averageToPublish {
      let isWhole = rating.hundredths % 100 == 0
      let value = isWhole ? "\(rating).0" : rating.description
      return ("rating", value)
    }
    guard year.pages != nil, year.log.booksWithPages > 1, let length = year.log.averageLength else { return nil }
    return ("pages", length.grouped)
  }

  private var readingFacts: [Fact] {
    let lastLabel = year.isOver ? "Last book" : "Latest book"
    let candidates = [
      fact("Book of the year", book: bookOfTheYear),
      fact("Top author", value: leader(of: year.authors)?.name),
      fact("Top genre", value: topGenre),
      fact("Five-star reads", value: fiveStarCount?.grouped),
      fact("First book", book: year.book(year.log.first)),
      fact(lastLabel, book: year.book(year.log.last)),
      fact("Longest", book: year.book(year.log.longestToPublish)),
    ]
    return Array(candidates.compactMap { $0 }.prefix(Self.mostFacts))
  }

  private func fact(_ label: String, value: String?) -> Fact? {
    guard let value else { return nil }
    return Fact(label: label, value: value)
  }

  private func fact(_ label: String, book: CollageBook?) -> Fact? {
    guard let book else { return nil }
    return Fact(label: label, value: book.title, book: book)
  }

  private var bookOfTheYear: CollageBook? {
    let candidates = year.bestLoved
    guard candidates.count == 1 else { return nil }
    return candidates[0]
  }

  /// A genre needs three books, or a quarter of the year's if that is fewer.
  private var topGenre: String? {
    guard let genre = leader(of: year.genres), genre.books.count * 4 >= min(12, year.books.count) else { return nil }
    return genre.name
  }

  private var fiveStarCount: Int? {
    year.statistics.ratings.first { $0.rating.hundredths == 500 }?.books
  }

  /// The first group, unless the second is as large, or the cards are about that very genre or author.
  private func leader(of groups: [ReadingYear.Group]) -> ReadingYear.Group? {
    guard let first = groups.first, first.name != year.subject else { return nil }
    let isTied = groups.count > 1 && groups[1].books.count >= first.books.count
    return isTied ? nil : first
  }
}
