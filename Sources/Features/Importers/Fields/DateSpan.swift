import Books

/// The dates of one reading, as a cell has them: a range of which one side may be open, or one date, which is an end.
///
/// "2021/03/04" has only an end, "2021/03/01-" has only a start, and "Oct - Nov 2019" has both.
struct DateSpan {
  var start: LooseDate?
  var end: LooseDate?

  private static let longestBytes: Int = 160

  /// The spans in "2021/03/04", "2021/03/01-2021/03/04, 2022/01/02", "2021-03-01..2021-03-04" or "start|end|".
  /// Nil unless the whole text can be read.
  static func all(in text: String) -> [DateSpan]? {
    if let span = DateSpan(text) { return [span] }
    guard text.utf8.count <= Limits.listBytes else { return nil }

    var spans: [DateSpan] = []
    for piece in text.pieces(between: ";\n") {
      // A comma may be part of a date, as in "March 4, 2021", so the piece is tried whole first.
      if let span = DateSpan(piece) {
        spans.append(span)
        continue
      }
      for part in piece.pieces(between: ",") {
        guard let span = DateSpan(part) else { return nil }
        spans.append(span)
      }
    }
    return spans.isEmpty ? nil : spans
  }

  /// Nil if a date is impossible in that order. With no order, the day is tried first.
  func reading(in order: DateOrder?) -> Reading? {
    guard let order else { return reading(in: .dmy) ?? reading(in: .mdy) }

    let reading = Reading(started: start?.date(in: order), finished: end?.date(in: order))
    if start != nil, reading.started == nil { return nil }
    if end != nil, reading.finished == nil { return nil }
    return reading
  }

  /// Whether the two orders of day and month give two different readings, as with 03/04/2021.
  var isAmbiguous: Bool {
    guard let dayFirst = reading(in: .dmy), let monthFirst = reading(in: .mdy) else { return false }
    return dayFirst != monthFirst
  }

  init?(_ text: String) {
    // A semicolon separates one span from the next.
    guard text.utf8.count <= Self.longestBytes, !text.has(";") else { return nil }

    let isSurelyRange = text.withBytes { bytes in
      bytes.last == UInt8(ascii: "-") || bytes.contains(UInt8(ascii: "|")) || bytes.position(of: "..") != nil
    }
    if !isSurelyRange, let date = LooseDate(text) {
      end = date
      return
    }

    let marks: [StaticString] = ["|", "..", " to ", " - ", "–", "→", "-", "/"]
    for mark in marks {
      if let range = DateSpan(text, splitAt: mark) {
        self = range
        return
      }
    }
    return nil
  }

  /// Nil unless each side of the mark is a date or is empty, and one of them is a date.
  private init?(_ text: String, splitAt mark: StaticString) {
    guard let (before, rest) = text.cut(at: mark) else { return nil }
    // Openreads puts the time spent after a second bar.
    let after = rest.cut(at: "|")?.before ?? rest

    start = LooseDate(before)
    end = LooseDate(after)
    if start == nil, let end {
      start = Self.month(before, leadingUpTo: end)
    }

    let isStartRead = start != nil || before.isEmpty
    let isEndRead = end != nil || after.isEmpty
    guard isStartRead, isEndRead, start != nil || end != nil else { return nil }
  }

  /// In "Oct - Nov 2019" the year is given once for both. In "Dec - January 2020" the start is in the year before.
  private static func month(_ name: String, leadingUpTo end: LooseDate) -> LooseDate? {
    guard name.contains(where: \.isLetter) else { return nil }
    guard let end = end.date(in: .dmy), let endMonth = end.month else { return nil }
    guard let start = LooseDate("\(name) \(end.year)"), let startMonth = start.date(in: .dmy)?.month else { return nil }

    if startMonth <= endMonth { return start }
    return LooseDate("\(name) \(end.year - 1)")
  }
}
