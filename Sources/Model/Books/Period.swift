/// Whole months from one to another: a year, a month, or a run of them.
package struct Period: Hashable, Sendable {
  /// Months since January of the year 0.
  private let span: ClosedRange<Int>

  /// The month of a date, or its whole year if the month is not known.
  package init(_ date: PartialDate) {
    let january = date.year * 12
    if let month = date.month {
      let number = january + month - 1
      span = number...number
    } else {
      span = january...(january + 11)
    }
  }

  private init(span: ClosedRange<Int>) { self.span = span }

  /// Reads `2026`, `2026-03` or two of them around `..`.
  package init?(_ text: String) {
    let ends = text.split(separator: "..", omittingEmptySubsequences: false)
    guard (1...2).contains(ends.count) else { return nil }
    guard let first = Self.yearOrMonth(ends[0]), let last = Self.yearOrMonth(ends[ends.count - 1]) else { return nil }
    guard first.span.lowerBound <= last.span.upperBound else { return nil }
    span = first.span.lowerBound...last.span.upperBound
  }

  package var months: [PartialDate] { span.compactMap(Self.month) }
  package var firstMonth: PartialDate? { Self.month(span.lowerBound) }
  package var lastMonth: PartialDate? { Self.month(span.upperBound) }

  /// Nil unless it is exactly one year.
  package var year: Int? {
    guard span.count == 12, isWholeYears else { return nil }
    return span.lowerBound / 12
  }

  /// Nil unless it is exactly one month.
  package var month: PartialDate? { span.count == 1 ? firstMonth : nil }

  /// The same months a year earlier. A period of more than a year has none, since the two would overlap.
  package var yearBefore: Period? {
    let startYear = span.lowerBound / 12
    guard span.count <= 12, startYear > 1 else { return nil }
    return Period(span: (span.lowerBound - 12)...(span.upperBound - 12))
  }

  /// The months that both have; this period itself if there are none.
  package func overlap(with other: Period) -> Period {
    guard span.overlaps(other.span) else { return self }
    return Period(span: span.clamped(to: other.span))
  }

  /// Only if all of the date lies inside: a book finished "in 2019" was not finished in March 2019.
  package func contains(_ date: PartialDate) -> Bool {
    let other = Period(date).span
    return span.contains(other.lowerBound) && span.contains(other.upperBound)
  }

  /// "2026", "March 2026", "January to June 2026" or "2024 to 2026".
  package var label: String {
    guard let first = firstMonth, let last = lastMonth else { return "" }

    if let year { return String(year) }
    if isWholeYears { return "\(first.year) to \(last.year)" }
    if first == last { return first.label }
    if first.year == last.year, let monthName = first.monthName { return "\(monthName) to \(last.label)" }
    return "\(first.label) to \(last.label)"
  }

  private var isWholeYears: Bool { span.lowerBound % 12 == 0 && span.upperBound % 12 == 11 }

  private static func month(_ number: Int) -> PartialDate? { PartialDate(year: number / 12, month: number % 12 + 1) }

  /// Reads `2026`, `2026-03` or `2026-3`.
  private static func yearOrMonth(_ text: Substring) -> Period? {
    let parts = text.split(separator: "-", omittingEmptySubsequences: false)
    let numbers = parts.compactMap { Int($0) }
    guard numbers.count == parts.count, numbers.count <= 2, let year = numbers.first else { return nil }
    guard let date = PartialDate(year: year, month: numbers.dropFirst().first) else { return nil }
    return Period(date)
  }
}

extension Period: CustomStringConvertible {
  /// As `--read-in` takes it.
  package var description: String {
    guard let first = firstMonth, let last = lastMonth else { return "" }

    if let year { return String(year) }
    if isWholeYears { return "\(first.year)..\(last.year)" }
    if first == last { return first.description }
    return "\(first)..\(last)"
  }
}
