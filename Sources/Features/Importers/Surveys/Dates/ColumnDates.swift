import Books

/// What the values of a column look like as dates.
struct ColumnDates {
  /// The values that can be read as dates, in the order of the rows.
  let dates: [PartialDate]
  /// The number of values, apart from statuses such as "DNF".
  private let valueCount: Int

  init(_ texts: [String]) {
    let spans = texts.compactMap { DateSpan.all(in: $0)?.last }

    // Either order will do for the year, but not for finding out whether the rows are sorted.
    let dayFirst = spans.compactMap { $0.reading(in: .dmy) }
    let monthFirst = spans.compactMap { $0.reading(in: .mdy) }
    let readings = monthFirst.count > dayFirst.count ? monthFirst : dayFirst

    dates = readings.compactMap { $0.finished ?? $0.started }
    valueCount = texts.count { Shelf($0).status == nil }
  }

  /// Page numbers, times and prices may pass for dates too, but not for dates of these years.
  var areDates: Bool { areMostValues { (1900...2100).contains($0.year) } }

  /// Whether they may be the dates of old books. This is a looser test than `areDates`.
  var areOld: Bool { areMostValues { $0.year <= 2100 } && dates.contains { $0.year >= 1400 } }

  var haveMonths: Bool { areMostValues { $0.month != nil } }

  var haveDays: Bool { areDates && areMostValues { $0.day != nil } }

  var areJustYears: Bool { areDates && dates.allSatisfy { $0.month == nil } }

  /// Whether at most one in twenty is before 1980.
  var areRecent: Bool {
    let earlier = dates.count { $0.year < 1980 }
    return areDates && 20 * earlier <= dates.count
  }

  /// Whether the oldest or the newest comes first. One step in ten may go the other way.
  var areInOrder: Bool {
    guard dates.count > 2 else { return false }

    var rising = 0
    var falling = 0
    for (date, next) in zip(dates, dates.dropFirst()) where date != next {
      if date < next {
        rising += 1
      } else {
        falling += 1
      }
    }
    return 10 * min(rising, falling) <= rising + falling
  }

  /// Whether they may be dates of reading, rather than of publication.
  func mayBeOfReading(besidePublisher: Bool) -> Bool {
    guard areRecent else { return false }
    if areInOrder { return true }

    // Bare years in no order are years of publication, unless they lie close together.
    guard haveMonths else { return spreadInYears <= 3 }
    // So are dates that are spread over decades beside a publisher.
    return !besidePublisher || spreadInYears <= 15
  }

  private var spreadInYears: Int {
    let years = dates.map(\.year)
    guard let first = years.min(), let last = years.max() else { return 0 }
    return last - first
  }

  /// Whether at least half of the values are dates that pass the test.
  private func areMostValues(_ test: (PartialDate) -> Bool) -> Bool {
    valueCount > 0 && 2 * dates.count(where: test) >= valueCount
  }
}
