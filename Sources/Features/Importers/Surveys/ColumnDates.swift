import Books

/// What the values of a column look like as dates.
struct ColumnDates {
  /// In the order of the rows.
  let dates: [PartialDate]
  private let count: Int

  init(_ texts: [String]) {
    let spans = texts.compactMap { DateSpan.all(in: $0)?.last }
    // Either order will do for the year, but not for telling whether the rows are sorted.
    let readings = [DateOrder.dmy, .mdy].map { order in spans.compactMap { $0.reading(in: order) } }
    dates = (readings.max { $0.count < $1.count } ?? []).compactMap { $0.finished ?? $0.started }
    count = texts.count { Shelf($0).status == nil }
  }

  /// Page numbers, times and prices may pass for dates too, but not for dates of these years.
  var areDates: Bool { isMost { (1900...2100).contains($0.year) } }
  var areOld: Bool { isMost { $0.year <= 2100 } && dates.contains { $0.year >= 1400 } }
  var haveMonths: Bool { isMost { $0.month != nil } }
  var areJustYears: Bool { areDates && dates.allSatisfy { $0.month == nil } }
  var areRecent: Bool { areDates && 20 * dates.count { $0.year < 1980 } <= dates.count }

  /// Oldest or newest first, but for a slip in ten.
  var areInOrder: Bool {
    let steps = zip(dates, dates.dropFirst()).filter { $0 != $1 }.map { $0 < $1 }
    let rising = steps.count { $0 }
    return dates.count > 2 && 10 * min(rising, steps.count - rising) <= steps.count
  }

  /// Bare years in no order, or dates that are spread over decades beside a publisher, are those of publication.
  func mayBeOfReading(besidePublisher: Bool) -> Bool {
    let spread = (dates.map(\.year).max() ?? 0) - (dates.map(\.year).min() ?? 0)
    return areRecent && (areInOrder || (haveMonths ? !besidePublisher || spread <= 15 : spread <= 3))
  }

  private func isMost(_ test: (PartialDate) -> Bool) -> Bool { count > 0 && 2 * dates.count(where: test) >= count }
}
