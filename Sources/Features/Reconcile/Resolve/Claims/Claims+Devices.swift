import Books

/// What e-readers add to a book: highlights, and the time spent on it.
///
/// Time on a Kindle and time on a Kobo add up. But a row of shelfie's own export may hold that same time again, so it
/// counts only where it has more.
extension Claims {
  var highlights: [Highlight] {
    HighlightList.merged(states.map(\.record.highlights), keeping: .longer)
  }

  var readingDays: [ReadingDay] {
    var measured: [ReadingDay] = []
    var exported: [ReadingDay] = []
    for state in states where !state.record.readingDays.isEmpty {
      if state.kind.isOwnExport {
        exported = exported.merged(with: state.record.readingDays, by: max)
      } else {
        measured = measured.merged(with: state.record.readingDays, by: +)
      }
    }
    return measured.merged(with: exported, by: max)
  }

  var minutesRead: Int? {
    // More than this is a fault of the file, and could overflow a sum.
    let mostMinutes = 1_000_000

    var measured = 0
    var exported = 0
    for state in states {
      let total = min(state.record.minutesRead ?? 0, mostMinutes)
      let minutes = max(total, state.record.readingDays.minutes)
      guard minutes > 0 else { continue }

      if state.kind.isOwnExport {
        exported = max(exported, minutes)
      } else {
        measured += minutes
      }
    }

    let minutes = max(measured, exported)
    return minutes > 0 ? minutes : nil
  }

  /// The records whose status counts. A device's does only if it says that the reader has come further.
  ///
  /// So a Kobo that stopped at the endnotes does not make a book unread, but it does finish one that is to-read.
  var statesToBelieveOnStatus: [RecordState] {
    let devices = states.filter { $0.kind.isDevice && $0.record.status != nil }
    guard !devices.isEmpty else { return states }

    func progress(of state: RecordState) -> Int { Status.progress(of: state.record.status) }
    let others = states.filter { !$0.kind.isDevice }
    let furthest = devices.map(progress).max() ?? 0

    let isAnotherAsFar = others.contains { $0.record.status != nil && progress(of: $0) >= furthest }
    if isAnotherAsFar { return others }
    return devices.filter { progress(of: $0) == furthest }
  }
}
