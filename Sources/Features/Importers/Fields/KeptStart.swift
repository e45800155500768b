import Books

/// A start that an import has kept among the extras, since it came after the finish: "Date Started: 2024-12-28" for a
/// book that was finished on 2024-01-03.
package enum KeptStart {
  /// Whether a column with this heading may have held one.
  package static func mayBe(named heading: String) -> Bool {
    guard let column = Column(heading: heading) else { return false }
    return [.started, .mayBeStarted, .readings, .finished, .mayBeFinished].contains(column)
  }

  /// The dates that the extra may give as the start, with day and month either way.
  package static func dates(in extra: Record.Extra) -> [PartialDate] {
    guard let column = Column(heading: extra.name), let spans = DateSpan.all(in: extra.value) else { return [] }

    let isColumnOfStarts = column == .started || column == .mayBeStarted
    let starts = spans.compactMap { span in isColumnOfStarts ? span.start ?? span.end : span.start }
    return starts.flatMap { start in DateOrder.allCases.compactMap(start.date(in:)) }
  }
}
