import Books

/// A device forgets: a book that is deleted from it and put back is unread, and has lost its highlights and its time.
extension Record {
  /// Makes this row of a device hold all that an `earlier` row of the same book held too.
  mutating func remember(_ earlier: Record, from kind: SourceKind) {
    // A Kindle adds an entry for each change. The others change a highlight in its place.
    let earlierHighlights = kind == .kindle ? earlier.highlights : earlier.highlights.notRewritten(in: highlights)
    highlights = HighlightList.merged([earlierHighlights, highlights], keeping: .longer)

    if earlier.readingDays.holds(readingDays), !readingDays.holds(earlier.readingDays) {
      readingDays = earlier.readingDays
    } else if !readingDays.holds(earlier.readingDays) {
      readingDays = readingDays.merged(with: earlier.readingDays, by: max)
    }
    minutesRead = [minutesRead, earlier.minutesRead].compactMap(\.self).max()

    // A row that is read with no date at all has found that its tick was one of many.
    let hasTakenTickBack = status == .read && ticked == nil && readings.isEmpty
    ticked = hasTakenTickBack ? nil : [ticked, earlier.ticked].compactMap(\.self).min()
    readings = InferredReadings.merged([earlier.readings, readings])

    if status == nil || Status.progress(of: earlier.status) > Status.progress(of: status) {
      status = earlier.status
    }
  }
}

extension [Highlight] {
  /// So many new highlights of one day are looked at.
  private static var mostCompared: Int { 64 }

  /// Those of which a `later` file has no form: neither the same text, nor a new text in its place.
  fileprivate func notRewritten(in later: [Highlight]) -> [Highlight] {
    let wordings = Set(map(\.wording))
    let laterWordings = Set(later.map(\.wording))
    let newByDay = Dictionary(grouping: later.filter { !wordings.contains($0.wording) }, by: \.date)

    return filter { old in
      guard !laterWordings.contains(old.wording) else { return false }
      let newOnes = newByDay[old.date, default: []].prefix(Self.mostCompared)
      return !newOnes.contains { new in
        guard old.location == nil else { return old.date != nil && new.location == old.location }
        return new.wording.contains(old.wording)
      }
    }
  }
}

extension [ReadingDay] {
  /// Whether these days have all the time of the `others`, though some of it may lie a day off.
  ///
  /// That is so when one file is read in two time zones. Taking the longer of each day would then count hours twice.
  fileprivate func holds(_ others: [ReadingDay]) -> Bool {
    guard !isEmpty else { return others.isEmpty }
    // Short days are dropped on import, and may be kept in another zone.
    let slack = 120 + others.count * 3
    var upToDayBefore = RunningTotal(self)
    var upToDayAfter = RunningTotal(self)

    var total = 0
    for other in others {
      total += other.seconds
      let day = other.day.dayNumber
      guard upToDayBefore.seconds(upTo: day - 1) <= total + slack else { return false }
      guard upToDayAfter.seconds(upTo: day + 1) >= total - slack else { return false }
    }
    return true
  }
}

/// Adds up days of reading, oldest first, as far as it is asked to.
private struct RunningTotal {
  private var rest: ArraySlice<ReadingDay>
  private var total: Int = 0

  init(_ days: [ReadingDay]) { rest = days[...] }

  mutating func seconds(upTo dayNumber: Int) -> Int {
    while let next = rest.first, next.day.dayNumber <= dayNumber {
      total += rest.removeFirst().seconds
    }
    return total
  }
}
