import Books

/// The days of a log that has a row for each sitting.
///
/// Sittings on 1, 2 and 9 March, of which the last is marked as finished, are one reading from 1 to 9 March. Without
/// that mark the reading has only its start.
extension RecordBuilder {
  /// One day on which the book was read.
  struct Sitting {
    let day: PartialDate
    let finishes: Bool
  }

  /// After a pause of more days than this, a book that was marked as finished is being read again.
  private static let longestPause: Int = 180

  mutating func addSitting(_ cell: Cell) {
    guard let day = DateSpan(cell.text)?.reading(in: cell.source?.dateOrder)?.finished else {
      keepUnreadable(cell, expected: "a date")
      return
    }
    sittings.append(Sitting(day: day, finishes: cell.column == .finishingSitting))
  }

  mutating func finishSittings() {
    guard !sittings.isEmpty else { return }

    // A column such as "Started" beside the sittings names more days of the same readings.
    for reading in record.readings {
      if let day = reading.started { sittings.append(Sitting(day: day, finishes: false)) }
      if let day = reading.finished { sittings.append(Sitting(day: day, finishes: true)) }
    }
    record.readings = []

    // Of two sittings on one day, the one that finishes is the later.
    let inOrder = sittings.sorted { one, other in
      guard one.day == other.day else { return one.day < other.day }
      return !one.finishes && other.finishes
    }

    var start: PartialDate?
    for (index, sitting) in inOrder.enumerated() {
      start = start ?? sitting.day
      if Self.endsReading(sitting, before: inOrder[(index + 1)...].first) {
        record.readings.append(Reading(started: start, finished: sitting.day))
        start = nil
      }
    }
    if let start {
      record.readings.append(Reading(started: start))
    }
  }

  /// Some logs mark every row of a finished book. Then only the last of them ends the reading.
  private static func endsReading(_ sitting: Sitting, before next: Sitting?) -> Bool {
    guard sitting.finishes else { return false }
    guard let next, next.finishes else { return true }
    return next.day.dayNumber - sitting.day.dayNumber > longestPause
  }
}
