import Books

/// Finds the columns of ratings that are the crowd's averages, and not the reader's own.
///
/// "Rating" is the crowd's beside "My rating", beside "Number of ratings", and where its values are such as 4.13. Of
/// "rating" with 8.4 and "star" with 5, the first is the crowd's, since people rate in whole, half and quarter stars.
struct CrowdRatings {
  private static let wordsOfOwner: Set<String> = wordSet("my your own personal user meine mi ma mon mia minha mijn")
  private static let wordsOfRatings: Set<String> = wordSet("rating ratings vote votes reviews raters voters")
  private static let wordsOfCounts: Set<String> = wordSet("count counts num number no nb n total of amount")

  private let sample: ColumnSample
  private let columns: [ListColumn]

  init(_ sample: ColumnSample) {
    self.sample = sample
    let headed = sample.columns(meaning: [.rating, .ratingOutOfFive, .ratingOutOfTen, .ratingOrNote])
    // An empty "My rating" still shows that "Rating" is not the reader's.
    columns = headed.filter { Self.saysOwn($0.heading) || Self.holdsRatings($0, in: sample) }
  }

  static func saysOwn(_ heading: String) -> Bool {
    !wordsOfOwner.isDisjoint(with: heading.headingWords)
  }

  /// "Note" may hold ratings or notes.
  static func holdsRatings(_ column: ListColumn, in sample: ColumnSample) -> Bool {
    guard column.meaning == .ratingOrNote else { return true }
    return sample.texts(in: column).has(share: 0.5) { LooseNumber.stars($0, outOf: 100) != nil }
  }

  /// Makes the crowd's columns the average rating. Returns a note on each.
  func setApart() -> [String] {
    guard sample.isHomemade else { return [] }

    var notes: [String] = []
    for column in columns where !Self.isOwn(column) {
      guard let reason = reasonToBeCrowds(column) else { continue }

      let hasAverage = !sample.columns(meaning: [.averageRating]).isEmpty
      column.meaning = hasAverage ? .kept : .averageRating
      notes.append(
        "\(column.heading) is taken for other readers' rating, since \(reason); "
          + "if it is yours, use \(column.option(toReadAs: "rating"))")
    }
    return notes
  }

  private static func isOwn(_ column: ListColumn) -> Bool {
    column.isMapped || saysOwn(column.heading)
  }

  private func reasonToBeCrowds(_ column: ListColumn) -> String? {
    let others = columns.filter { $0 !== column && !$0.hasNewMeaning }
    if let own = others.first(where: Self.isOwn) { return "\(own.heading) is yours" }

    if hasFractions(column), let own = others.first(where: { !hasFractions($0) }) {
      return "its values are finer than those of \(own.heading)"
    }

    // One count explains one column of averages.
    guard sample.columns(meaning: [.averageRating]).isEmpty, !hasOtherAverages else { return nil }
    let isLikeliest = others.allSatisfy { isLikelierCrowds(column, than: $0) }
    if isLikeliest, let count = sample.list.columns.first(where: countsRatings) {
      return "\(count.heading) stands beside it"
    }
    return hasHundredths(column) ? "its values are averages" : nil
  }

  /// The crowd has rated every book.
  private func isLikelierCrowds(_ column: ListColumn, than other: ListColumn) -> Bool {
    guard hasFractions(column) == hasFractions(other) else { return hasFractions(column) }
    return sample.cells(in: column).count >= sample.cells(in: other).count
  }

  /// Whether the crowd's average is in a column that is not read, such as "Goodreads rating".
  private var hasOtherAverages: Bool {
    sample.columns(meaning: [.unknown]).contains { column in
      column.heading.headingWords.contains("rating") && !countsRatings(column) && hasFractions(column)
    }
  }

  // MARK: Values

  private func numbers(in column: ListColumn) -> [Double] {
    sample.texts(in: column).compactMap(LooseNumber.points)
  }

  /// Whether a third of its values are not in quarters.
  private func hasFractions(_ column: ListColumn) -> Bool {
    numbers(in: column).has(share: 1 / 3) { !Self.isWhole($0 * 4) }
  }

  /// Whether most of its values are like 4.13.
  private func hasHundredths(_ column: ListColumn) -> Bool {
    let numbers = numbers(in: column)
    guard numbers.count >= 3, numbers.allSatisfy({ $0 <= 5 }) else { return false }
    return numbers.has(share: 2 / 3) { !Self.isWhole($0 * 4) && !Self.isWhole($0 * 10) }
  }

  private static func isWhole(_ number: Double) -> Bool { abs(number - number.rounded()) < 1e-6 }

  /// Whether it is a column such as "Number of ratings" or "Votes".
  private func countsRatings(_ column: ListColumn) -> Bool {
    let words = Set(column.heading.headingWords)
    guard !words.isDisjoint(with: Self.wordsOfRatings) else { return false }

    let otherWords = words.subtracting(Self.wordsOfRatings)
    let counts = sample.texts(in: column).compactMap(LooseNumber.count)
    if !otherWords.isDisjoint(with: Self.wordsOfCounts) || column.heading.has("#") { return !counts.isEmpty }

    // "Ratings" and "Votes" alone may hold stars, or the votes of a club.
    return otherWords.isEmpty && counts.has(share: 0.5) { $0 > 100 }
  }
}
