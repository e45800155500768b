import Books

/// Finds the dates that were clearly corrected, in files where a date that replaces another may also be a reread.
///
/// Such files are an excerpt of a log, and the export of a service that gives only the last date and no read count.
/// If the date read there goes from 1 March 2020 to 9 March 2020, it was corrected, since nobody rereads a book so
/// soon. If it goes to 1 March 2024, the book was read again.
enum ReadingCorrection {
  /// A reading that ends fewer days than this after another is taken for the same one.
  private static let fewestDaysForReread: Int = 28

  /// The readings of the previous row that the new row shows to be mistakes.
  static func correctedReadings(in change: ReadingsChange) -> [Reading] {
    let current = change.version.record.readings
    guard !current.isEmpty, current != change.listedBefore else { return [] }
    if fixesMistypedDate(change) { return change.listedBefore }

    // This rule is not applied to a file that the importers of an earlier shelfie parsed.
    let isRoughlyRead = change.version.metadata.traits.isRoughlyRead
    guard !isRoughlyRead, change.removed.count <= change.added.count else { return [] }

    let hasCountRisen = change.version.record.hasHigherReadCount(than: change.known)
    var corrected: [Reading] = []
    for (old, new) in zip(change.removed, change.added) where contradict(old, new) {
      if current.count > 1 {
        // A source that lists several readings adds a reread beside them, so any date that it replaces was wrong.
        corrected.append(old)
      } else if !hasCountRisen, areOneReading(old, new) {
        corrected.append(old)
      }
    }
    return corrected
  }

  /// Whether the row's only reading has a new end, and the old end looks like a typing mistake.
  private static func fixesMistypedDate(_ change: ReadingsChange) -> Bool {
    let current = change.version.record.readings
    guard change.listedBefore.count == 1, current.count == 1, !change.known.readings.contains(current[0]) else {
      return false
    }
    guard let old = change.listedBefore[0].finished, let new = current[0].finished, !old.isCompatible(with: new) else {
      return false
    }

    // 4 March becomes 3 April.
    let hasDayAndMonthSwapped = old.year == new.year && old.day == new.month && old.month == new.day
    if hasDayAndMonthSwapped { return true }

    // 2042 becomes 2024.
    let wasInTheFuture = old.year > latestYear(at: change.version.metadata.stamp)
    if wasInTheFuture { return true }

    // The date moves back, or on to the next month at most, while the read count stays the same.
    guard let count = change.known.readCount, count == change.version.record.readCount else { return false }
    return mostMonths(from: old, to: new) <= 1
  }

  /// How many months later `new` can be. A date with no month is taken to be as far from the other as it can be.
  private static func mostMonths(from old: PartialDate, to new: PartialDate) -> Int {
    let oldMonth = old.month ?? 1
    let newMonth = new.month ?? 12
    return (new.year - old.year) * 12 + newMonth - oldMonth
  }

  /// The year in which a journal entry was made, or the next year if that was only days away.
  private static func latestYear(at stamp: Stamp) -> Int {
    let daysIn400Years = 146_097
    let marginInDays = 3
    return 1970 + (Days.number(at: stamp) + marginInDays) * 400 / daysIn400Years
  }

  /// Whether a date differs, rather than being added, left out or made more precise.
  private static func contradict(_ old: Reading, _ new: Reading) -> Bool {
    Readings.compare(old.started, new.started) == .different
      || Readings.compare(old.finished, new.finished) == .different
  }

  /// Whether they start on the same day, or the new one follows too soon to be a reread.
  private static func areOneReading(_ old: Reading, _ new: Reading) -> Bool {
    if let start = old.started, start == new.started, start.day != nil { return true }

    if let oldEnd = old.finished {
      guard let newEnd = new.finished else { return false }
      return newEnd.dayNumber - oldEnd.dayNumber < fewestDaysForReread
    }
    guard let oldStart = old.started, let newStart = new.started else { return false }
    return newStart.dayNumber - oldStart.dayNumber < fewestDaysForReread
  }
}
