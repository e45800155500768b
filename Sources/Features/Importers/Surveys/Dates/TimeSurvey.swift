import Books

/// Moves a time in UTC to the day that it was in the reader's time zone.
///
/// A browser in Berlin saves 1 January 2025 as "2024-12-31T23:00:00.000Z", and that book was finished in 2025. But many
/// programs write a bare day as midnight in UTC, so a column in which every time is midnight keeps its days.
struct TimeSurvey: Survey {
  func mustWait(for entry: Entry) -> Bool {
    for index in entry.cells.indices where entry.cells[index].column.mayHoldDates {
      let cell = entry.cells[index]
      guard let column = cell.source, column.hasMoments == nil else { continue }
      if !Self.times(in: cell).isEmpty { return true }
    }
    return false
  }

  func decide(from entries: [Entry]) -> [ImportEvent] {
    for entry in entries where !entry.style.isVerbatim {
      for cell in entry.cells where Self.mayHoldTimes(cell) && cell.source?.hasMoments != true {
        let times = Self.times(in: cell)
        if !times.isEmpty {
          cell.source?.hasMoments = !times.allSatisfy(\.isMidnight)
        }
      }
    }
    return []
  }

  func apply(to entry: inout Entry) {
    guard entry.list.columns.contains(where: { $0.hasMoments == true }) else { return }

    for index in entry.cells.indices where entry.cells[index].source?.hasMoments == true {
      let cell = entry.cells[index]
      var text = cell.text
      for part in Self.parts(of: cell.text) {
        guard let day = UTCTime(part)?.localDay else { continue }
        text.replace(part, with: day.description, maxReplacements: 1)
      }
      entry.cells[index] = cell.with(text: text)
    }
  }

  private static func mayHoldTimes(_ cell: Cell) -> Bool {
    cell.column.mayHoldDates && cell.source != nil
  }

  private static func times(in cell: Cell) -> [UTCTime] {
    parts(of: cell.text).compactMap(UTCTime.init)
  }

  /// The ends of each range in a cell such as "start..end; start|end".
  private static func parts(of text: String) -> [String] {
    // Most cells are one day, such as 2021-03-04. A time has a colon, or is a count of seconds.
    let mayHaveTime = text.has(":") || text.utf8.prefix(UTCTime.digitsOfSeconds).allSatisfy(\.isDigit)
    guard mayHaveTime, text.utf8.count <= Limits.listBytes else { return [] }
    return text.replacing("..", with: "|").pieces(between: ";|")
  }
}
