import Books

/// One date, which is an end, or a range of which one side may be open.
struct DateSpan {
  var start: LooseDate?
  var end: LooseDate?

  /// The spans in "2021/03/04", "2021/03/01-2021/03/04, 2022/01/02", "2021-03-01..2021-03-04" or "start|end|".
  /// Nil unless the whole text can be read.
  static func all(in text: String) -> [DateSpan]? {
    if let span = DateSpan(text) { return [span] }
    guard text.utf8.count <= Limits.listBytes else { return nil }
    var spans: [DateSpan] = []
    for piece in text.pieces(between: ";\n") {
      let parts = DateSpan(piece).map { [$0] } ?? piece.pieces(between: ",").map(DateSpan.init)
      guard !parts.contains(where: { $0 == nil }) else { return nil }
      spans += parts.compactMap { $0 }
    }
    return spans.isEmpty ? nil : spans
  }

  /// Nil if a date is impossible in that order.
  func reading(in order: DateOrder?) -> Reading? {
    guard let order else { return reading(in: .dmy) ?? reading(in: .mdy) }
    let reading = Reading(started: start?.date(in: order), finished: end?.date(in: order))
    return (reading.started == nil) == (start == nil) && (reading.finished == nil) == (end == nil) ? reading : nil
  }

  init?(_ text: String) {
    // A semicolon parts one span from the next.
    guard text.utf8.count <= 160, !text.has(";") else { return nil }
    let isOpen = text.withBytes {
      $0.last == UInt8(ascii: "-") || $0.contains(UInt8(ascii: "|")) || $0.position(of: "..") != nil
    }
    if !isOpen, let date = LooseDate(text) {
      end = date
      return
    }
    let marks: [StaticString] = ["|", "..", " to ", " - ", "–", "→", "-", "/"]
    for mark in marks {
      guard let (before, rest) = text.cut(at: mark) else { continue }
      // Openreads puts the time spent after a second bar.
      let after = rest.cut(at: "|")?.before ?? rest
      (start, end) = (LooseDate(before), LooseDate(after))
      if start == nil, end != nil { start = Self.month(before, leadingUpTo: after) }
      if (start != nil || before.isEmpty) && (end != nil || after.isEmpty) && (start ?? end) != nil { return }
    }
    return nil
  }

  /// In "Oct - Nov 2019" the year is said once for both.
  private static func month(_ name: String, leadingUpTo end: String) -> LooseDate? {
    guard name.contains(where: \.isLetter), let end = LooseDate(end)?.date(in: .dmy), let month = end.month,
      let start = LooseDate("\(name) \(end.year)"), let startMonth = start.date(in: .dmy)?.month
    else { return nil }
    return startMonth <= month ? start : LooseDate("\(name) \(end.year - 1)")
  }
}
