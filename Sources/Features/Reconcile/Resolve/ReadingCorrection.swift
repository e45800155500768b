import Books

/// Finds the dates that were plainly corrected, where a date that takes another's place may as well be a further reading.
///
/// That is so in an excerpt of a log, and with a service that exports only the last date and no read count.
struct ReadingCorrection {
  /// The readings that never happened.
  private(set) var corrected: [Reading] = []

  /// In days. Nobody reads a book twice in less.
  private static let shortestReread: Int = 28

  /// `before` are the readings that the last file listed, and `known` is all that the files have said.
  init(from known: Record, listing before: [Reading], to version: RecordVersion) {
    let (now, counts) = (version.record.readings, (known.readCount, version.record.readCount))
    guard before != now else { return }
    let (listed, listedBefore) = (Set(now), Set(before))
    let (gone, come) = (before.filter { !listed.contains($0) }, now.filter { !listedBefore.contains($0) })
    if before.count == 1, now.count == 1, !known.readings.contains(now[0]),
      Self.isSlip(before[0], now[0], isCountSame: counts.0 != nil && counts.0 == counts.1, at: version.metadata.stamp)
    {
      corrected = before
    } else if !version.metadata.traits.isRoughlyRead, gone.count <= come.count {
      // A source that lists several readings adds a reread beside them, so there any date that goes was wrong.
      let hasCountRisen = counts.1 ?? 0 > counts.0 ?? .max
      corrected = zip(gone, come).filter { old, new in
        Self.contradict(old, new) && (now.count > 1 || !hasCountRisen && Self.areOneReading(old, new))
      }.map(\.0)
    }
  }

  /// Day and month swapped, a year that has not come, or a nearby date while the read count stands still.
  private static func isSlip(_ before: Reading, _ now: Reading, isCountSame: Bool, at stamp: Stamp) -> Bool {
    guard let old = before.finished, let new = now.finished, !old.isCompatible(with: new) else { return false }
    let monthsLater = (new.year - old.year) * 12 + (new.month ?? 12) - (old.month ?? 1)
    let isSwapped = old.year == new.year && old.day == new.month && old.month == new.day
    return isSwapped || old.year > stamp.latestYear || (isCountSame && monthsLater <= 1)
  }

  /// Whether a date differs, rather than being added, left out or made more precise.
  private static func contradict(_ old: Reading, _ new: Reading) -> Bool {
    [(old.started, new.started), (old.finished, new.finished)].contains { one, other in
      guard let one, let other else { return false }
      return !one.isCompatible(with: other)
    }
  }

  /// A reread comes after the reading before it, and not at once.
  private static func areOneReading(_ old: Reading, _ new: Reading) -> Bool {
    if let start = old.started, start == new.started, start.day != nil { return true }
    guard let end = old.finished ?? old.started, let next = old.finished == nil ? new.started : new.finished else {
      return false
    }
    return next.dayNumber - end.dayNumber < shortestReread
  }
}

extension Stamp {
  /// The year in which it was made, or the next if that is days away.
  fileprivate var latestYear: Int { 1970 + (clock / 86_400_000_000 + 3) * 400 / 146_097 }
}
