/// Whole months from one to another: a year, a month, or a run of them.
package struct Period: Hashable, Sendable {
  /// Months since January of the year 0.
  private let span: ClosedRange<Int>

  /// The year or the month of a date, whichever it is known to.
  package init(_ date: PartialDate) {
    span = date.year * 12 + (date.month ?? 1) - 1...date.year * 12 + (date.month ?? 12) - 1
  }

  private init(span: ClosedRange<Int>) { self.span = span }

  /// Reads `2026`, `2026-03` or two of them around `..`.
  package init?(_ text: String) {
    let ends = text.split(separator: "..", omittingEmptySubsequences: false).map { end -> Period? in
      let parts = end.split(separator: "-", omittingEmptySubsequences: false).map { Int($0) ?? 0 }
      guard let year = parts.first, parts.count <= 2 else { return nil }
      return PartialDate(year: year, month: parts.dropFirst().first).map(Period.init)
    }
    guard ends.count <= 2, let first = ends.first ?? nil, let last = ends.last ?? nil,
      first.span.lowerBound <= last.span.upperBound
    else { return nil }
    span = first.span.lowerBound...last.span.upperBound
  }

  package var months: [PartialDate] { span.compactMap(Self.month) }
  package var firstMonth: PartialDate? { Self.month(span.lowerBound) }
  package var lastMonth: PartialDate? { Self.month(span.upperBound) }
  /// Nil unless it is exactly one year.
  package var year: Int? { span.count == 12 && isWholeYears ? span.lowerBound / 12 : nil }
  /// Nil unless it is exactly one month.
  package var month: PartialDate? { span.count == 1 ? firstMonth : nil }

  /// The same months a year earlier. A period of more than a year has none, since the two would overlap.
  package var yearBefore: Period? {
    span.count <= 12 && span.lowerBound >= 24 ? Period(span: span.lowerBound - 12...span.upperBound - 12) : nil
  }

  /// The months that both have; this period itself if there are none.
  package func overlap(with other: Period) -> Period {
    span.overlaps(other.span) ? Period(span: span.clamped(to: other.span)) : self
  }

  /// Only if all of the date lies inside: a book finished "in 2019" was not finished in March 2019.
  package func contains(_ date: PartialDate) -> Bool {
    let other = Period(date).span
    return span.contains(other.lowerBound) && span.contains(other.upperBound)
  }

  /// "2026", "March 2026", "January to June 2026" or "2024 to 2026".
  package var label: String {
    guard let first = firstMonth, let last = lastMonth else { return "" }
    if isWholeYears { return year.map(String.init) ?? "\(first.year) to \(last.year)" }
    if first == last { return first.label }
    return "\(first.year == last.year ? first.monthName ?? "" : first.label) to \(last.label)"
  }

  private var isWholeYears: Bool { span.lowerBound % 12 == 0 && span.upperBound % 12 == 11 }

  private static func month(_ number: Int) -> PartialDate? { PartialDate(year: number / 12, month: number % 12 + 1) }
}

extension Period: CustomStringConvertible {
  /// As `--read-in` takes it.
  package var description: String {
    let ends = [firstMonth, lastMonth].compactMap { isWholeYears ? $0?.year.description : $0?.description }
    return ends.first == ends.last ? ends.first ?? "" : ends.joined(separator: "..")
  }
}
