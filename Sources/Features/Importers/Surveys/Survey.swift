/// Decides what one cell cannot tell from the rest of its column.
///
/// `SurveyBuffer` holds entries back, and then takes the surveys in order. Each decides from all that wait, and is
/// applied to them before the next one looks. A survey keeps its decisions in the entries' `EntryList` and
/// `ListColumn`s, so later entries pass straight through, unless a survey says that one must wait.
protocol Survey {
  /// Whether the entry has a cell that cannot be read by what has been decided so far.
  func mustWait(for entry: Entry) -> Bool
  /// Returns what the reader should hear of the decisions.
  mutating func decide(from entries: [Entry]) throws -> [ImportEvent]
  func apply(to entry: inout Entry)
}

extension Survey {
  func mustWait(for entry: Entry) -> Bool { false }
  func apply(to entry: inout Entry) {}
}
