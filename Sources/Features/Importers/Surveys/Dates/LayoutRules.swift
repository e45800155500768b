import Books

/// Decides from a list's first rows what the columns hold whose headings do not say enough, such as "Date" or "End".
///
/// In this list "Date" is taken for the date finished, since its dates are recent and the list has ratings. That is a
/// guess, so it comes with a warning:
///
///     Title,Date,Rating
///     Emma,2021-03-04,4
///
/// The clearer headings are decided first, and a vague one is used only if they give no exact date finished.
struct LayoutRules {
  private(set) var layout: ListLayout
  /// A warning for each decision that rests on a guess.
  private(set) var warnings: [String] = []
  private(set) var doubts: [EntryList.Doubt] = []
  private let sample: DateSample

  init(_ listSample: ColumnSample) {
    sample = DateSample(listSample)
    layout = ListLayout(sampledHeadings: Set(sample.headings))

    // A heading such as "Year", which does not say what happened in that year.
    let bareYear = sample.headings(of: .year).first { HeadingWords($0).isJustYear && !sample.isMapped($0) }

    for heading in sample.headings(of: .mayBeStarted) {
      decideStart(heading)
    }
    for heading in sample.headings(of: .mayBeFinished) {
      decideFinish(heading)
    }
    decideDateParts(bareYear: hasExactFinishes ? nil : bareYear)
    for heading in sample.headings(of: .date) + sample.headings(of: .month) where heading != layout.dateParts?.month {
      decideBareDate(heading)
    }
    if let bareYear, layout.meanings[bareYear] == nil {
      decideBareYear(bareYear)
    }
    findYearsBesideDates()

    let finishColumns = listSample.columns(meaning: [.isRead, .finished, .mayBeFinished, .readings])
    layout.hasColumnOfFinishes = !finishColumns.isEmpty || !finishHeadings.isEmpty || layout.dateParts != nil
    layout.canSayFinished = layout.hasColumnOfFinishes || !listSample.columns(meaning: [.status]).isEmpty
  }

  // MARK: The rules

  /// "Start" or "From" is the date started if it holds dates, rather than page numbers.
  private mutating func decideStart(_ heading: String) {
    guard sample.dates(under: heading).areDates else { return }
    layout.meanings[heading] = .started
  }

  /// "End" or "Finished Reading" is the date finished if it holds dates. The latter may hold ticks instead.
  private mutating func decideFinish(_ heading: String) {
    if sample.dates(under: heading).areDates {
      // "Date Read 2" and "Reread" may stand beside another date finished.
      let isReread = heading.contains(where: \.isNumber) || heading.headingKey.includes("reread")
      guard isReread || !hasExactFinishes else { return }
      layout.meanings[heading] = .finished
      return
    }

    let holdsTicks = sample.texts(under: heading).allSatisfy { $0.flag != nil }
    // A tick under "Reading" alone does not say that the book is finished.
    if holdsTicks, HeadingWords(heading).isAboutReading, heading.folded != "reading" {
      layout.meanings[heading] = .isRead
    }
  }

  /// "Month", perhaps with "Day", gives the date finished together with a year of reading, with a bare "Year", or with
  /// the year of the list.
  private mutating func decideDateParts(bareYear: String?) {
    guard let month = sample.headings(of: .month).first, !sample.rulesOutDatesFinished else { return }
    guard sample.texts(under: month).contains(where: { DatePartColumns.month(in: $0) != nil }) else { return }
    let day = sample.headings(of: .day).first

    if let yearRead = finishHeadings.first(where: { sample.dates(under: $0).areJustYears }) {
      layout.dateParts = DatePartColumns(year: yearRead, month: month, day: day)
    } else if let bareYear, !isMonthOfPublication(month), sample.dates(under: bareYear).areRecent {
      layout.dateParts = DatePartColumns(year: bareYear, month: month, day: day)
      layout.meanings[bareYear] = .finished
      layout.guessedHeadings.formUnion([bareYear, month])
      let names = [day, month].compactMap { $0 }.joined(separator: ", ")
      warn(
        "\(names) and \(bareYear) are read together as the date finished; "
          + "if that is wrong, use \(sample.option(toRead: bareYear, as: "year"))")
    } else if hasListYear {
      layout.dateParts = DatePartColumns(year: nil, month: month, day: day)
    }
  }

  /// "Date" is the date finished if the list looks like a reading log. Otherwise the reader is asked what it is.
  private mutating func decideBareDate(_ heading: String) {
    let dates = sample.dates(under: heading)
    guard dates.areDates || dates.areOld, !hasExactFinishes else { return }

    let hasPublisher = sample.whole.stated.has(.publisher)
    let isKeptLikeLog = dates.areInOrder && !hasPublisher && !sample.whole.hasPrices
    let isLog = (isAboutReading || isKeptLikeLog) && !sample.rulesOutDatesFinished
    if isLog, dates.mayBeOfReading(besidePublisher: hasPublisher) {
      guessFinished(heading, otherwise: "added")
      return
    }

    let options = ["date read", "added", "published"].map { sample.option(toRead: heading, as: $0) }
    let message =
      "\(heading) does not say what it is the date of, so it is kept among the extras; "
      + "say which with \(options[0]), \(options[1]) or \(options[2])"
    let isInventory = hasPublisher || sample.whole.hasPrices || sample.rulesOutDatesFinished
    if dates.areRecent, dates.haveMonths, !isInventory {
      doubts.append(EntryList.Doubt(field: .readings, message: message))
    } else {
      warn(message)
    }
  }

  /// "Year" is the year of publication, unless it just repeats the year in which each book was finished.
  private mutating func decideBareYear(_ heading: String) {
    let comparisons = sample.whole.rows.compactMap { repeatsYearFinished(heading, in: $0) }
    let repeats = comparisons.count { $0 }
    let nearlyAlwaysRepeats = comparisons.count >= 3 && 10 * repeats >= 9 * comparisons.count
    let oftenRepeats = comparisons.count > 1 && 3 * repeats >= 2 * comparisons.count

    if nearlyAlwaysRepeats {
      guessFinished(heading, otherwise: "year")
    } else if looksLikeYearsOfLog(heading), isAboutReading, !sample.rulesOutDatesFinished {
      let options = ["year read", "year"].map { sample.option(toRead: heading, as: $0) }
      let message =
        "no book has a date read, and \(heading) may be the year of reading or of publication; "
        + "say which with \(options[0]) or \(options[1])"
      doubts.append(EntryList.Doubt(field: .readings, message: message))
    } else if oftenRepeats || looksLikeYearsOfLog(heading) {
      warn(
        "\(heading) is read as the year of publication; "
          + "if it is the year of reading, use \(sample.option(toRead: heading, as: "year read"))")
    }
  }

  /// "Year Read" beside "Date Finished" mostly repeats it, which `ListLayout` then checks in each row.
  private mutating func findYearsBesideDates() {
    let hasMonths = finishHeadings.contains { heading in
      sample.dates(under: heading).dates.contains { $0.month != nil }
    }
    guard hasMonths else { return }
    layout.yearHeadings = Set(finishHeadings.filter { sample.dates(under: $0).areJustYears })
  }

  // MARK: What the rules ask

  /// The headings that may be over dates finished, by what has been decided so far.
  private var finishHeadings: [String] {
    sample.headings.filter { heading in
      let column = layout.meanings[heading] ?? sample.column(under: heading)
      return column == .finished || column == .readings || column == .isRead
    }
  }

  /// Whether one of those columns has more than years.
  private var hasExactFinishes: Bool { finishHeadings.contains { sample.dates(under: $0).haveMonths } }

  private var hasListYear: Bool { !sample.headings(of: .listYear).isEmpty }

  /// Whether the list is one of reading done, rather than of books owned or wanted.
  private var isAboutReading: Bool {
    sample.whole.isAboutReading || layout.meanings.values.contains(.started) || hasListYear
  }

  private func isMonthOfPublication(_ heading: String) -> Bool {
    sample.whole.stated.has(.publisher) && !isAboutReading && !HeadingWords(heading).isAboutReading
  }

  /// Whether the row's year under this heading is that of its date finished. Nil if it lacks either.
  private func repeatsYearFinished(_ heading: String, in cells: [Cell]) -> Bool? {
    guard let finishCell = cells.first(where: { layout.meaning(of: $0) == .finished }),
      let finish = ColumnDates([finishCell.text]).dates.first,
      let yearCell = cells.first(where: { $0.heading == heading }),
      let year = LooseNumber.year(yearCell.text)
    else { return nil }

    let ranIntoJanuary = year == finish.year - 1 && finish.month == 1
    return year == finish.year || ranIntoJanuary
  }

  /// Whether a list without dates finished has recent years in order, with three books or more to a year.
  private func looksLikeYearsOfLog(_ heading: String) -> Bool {
    let years = sample.dates(under: heading)
    guard finishHeadings.isEmpty, years.areRecent, years.areInOrder else { return false }
    return years.dates.count >= 3 * Set(years.dates).count
  }

  // MARK: Recording decisions

  /// `otherField` is what the warning suggests for `--map` in case the guess is wrong.
  private mutating func guessFinished(_ heading: String, otherwise otherField: String) {
    layout.meanings[heading] = .finished
    layout.guessedHeadings.insert(heading)
    let options = [otherField, "extra"].map { sample.option(toRead: heading, as: $0) }
    warn("\(heading) is read as the date finished; if that is wrong, use \(options[0]) or \(options[1])")
  }

  private mutating func warn(_ message: String) {
    warnings.append(message)
  }
}
