import Books

/// Groups the readings that different sources date a little differently.
///
/// A reader who finishes a book logs it at Goodreads on 1 March and at StoryGraph on 3 March. Those are one reading.
/// But if a single source lists both dates, the book was really read twice, and they stay apart.
struct NearReadings {
  /// The readings that are taken for one.
  struct Group {
    /// The dates that the book shows for the group.
    var reading: Reading
    var members: [Reading]
    /// The sources that list any of the members, as indices into `readingsBySource`.
    fileprivate var sources: Set<Int>
  }

  private(set) var groups: [Group] = []

  /// People log a book on one site tonight and on the other at the weekend.
  private static let mostDaysApart: Int = 3
  /// With more readings than this in all sources together, none are grouped, which keeps the work linear.
  private static let mostInAllSources: Int = 4 * Readings.mostCompared
  /// The index in `readingsBySource` of the readings that the reader added by hand.
  private static let byHand: Int = 0

  /// `readingsBySource` holds those that the reader added by hand, and then each source's own, best source first.
  init(_ readings: [Reading], readingsBySource: [[Reading]]) {
    guard readings.count <= Readings.mostCompared, readingsBySource.joined().count <= Self.mostInAllSources else {
      groups = readings.map { Group(reading: $0, members: [$0], sources: []) }
      return
    }

    let singles = readings.map { reading in
      Group(reading: reading, members: [reading], sources: Self.sources(listing: reading, in: readingsBySource))
    }
    // A group shows the dates of its first member, so the best dates are placed first.
    for single in singles.sorted(by: Self.hasBetterDates) {
      if let index = indexOfNearestGroup(to: single) {
        add(single, toGroupAt: index)
      } else {
        groups.append(single)
      }
    }
  }

  private static func sources(listing reading: Reading, in readingsBySource: [[Reading]]) -> Set<Int> {
    let sources = readingsBySource.indices.filter { source in
      readingsBySource[source].contains { Readings.isSame($0, reading) }
    }
    return Set(sources)
  }

  /// The reader's own dates are best, then those that include a start, then the best source's.
  private static func hasBetterDates(_ one: Group, than other: Group) -> Bool {
    let isByHand = one.sources.contains(byHand)
    if isByHand != other.sources.contains(byHand) { return isByHand }

    let hasStart = one.reading.started != nil
    let otherHasStart = other.reading.started != nil
    if hasStart != otherHasStart { return hasStart }

    let bestSource = one.sources.min() ?? .max
    let otherBestSource = other.sources.min() ?? .max
    return bestSource < otherBestSource
  }

  /// The group that ends closest to a reading, among those that are near it and come from other sources.
  private func indexOfNearestGroup(to single: Group) -> Int? {
    func distance(_ index: Int) -> Int { Self.daysBetweenEnds(groups[index].reading, single.reading) }

    let near = groups.indices.filter { index in
      groups[index].sources.isDisjoint(with: single.sources) && Self.areNear(groups[index].reading, single.reading)
    }
    return near.min { distance($0) < distance($1) }
  }

  /// A group that has no start takes that of the new member, unless it would come after the group's end.
  private mutating func add(_ single: Group, toGroupAt index: Int) {
    groups[index].members.append(single.reading)
    groups[index].sources.formUnion(single.sources)

    let shown = groups[index].reading
    if shown.started == nil, let start = single.reading.started, let end = shown.finished, start <= end {
      groups[index].reading.started = start
    }
  }

  /// Whether two readings end at about the same time, or one ends while the other lasts.
  static func areNear(_ one: Reading, _ other: Reading) -> Bool {
    guard let end = one.finished, let otherEnd = other.finished else { return false }

    if end.day != nil, otherEnd.day != nil {
      if daysBetweenEnds(one, other) <= mostDaysApart { return true }
    } else {
      // An end such as "March 2020" is near any day of that month, unless both readings have a start of their own.
      let lacksAStart = one.started == nil || other.started == nil
      if lacksAStart, end.isCompatible(with: otherEnd) { return true }
    }
    return isUnderWay(one, on: otherEnd) || isUnderWay(other, on: end)
  }

  /// Whether the date is between the reading's start and its end. A bare year is too vague to count.
  private static func isUnderWay(_ reading: Reading, on date: PartialDate) -> Bool {
    guard date.month != nil, let start = reading.started, let end = reading.finished else { return false }
    return start <= date && date <= end
  }

  private static func daysBetweenEnds(_ one: Reading, _ other: Reading) -> Int {
    let end = one.finished?.dayNumber ?? 0
    let otherEnd = other.finished?.dayNumber ?? 0
    return abs(end - otherEnd)
  }
}
