import Books

/// Joins the readings that two sources date a little differently. Two that one source lists apart are a real reread.
struct NearReadings {
  struct Group {
    var reading: Reading
    var parts: [Reading]
    fileprivate var witnesses: Set<Int>
  }

  private(set) var groups: [Group] = []

  /// People log a book on one site tonight and on the other at the weekend.
  private static let mostDaysApart: Int = 3

  /// `witnesses` are each source's own readings, the reader's first.
  init(_ readings: [Reading], witnesses: [[Reading]]) {
    let all = readings.map { Group(reading: $0, parts: [$0], witnesses: []) }
    guard readings.count <= Readings.mostCompared, witnesses.joined().count <= 4 * Readings.mostCompared else {
      groups = all
      return
    }
    let told = all.map { group in
      var group = group
      group.witnesses = Set(witnesses.indices.filter { witnesses[$0].contains { Readings.isSame($0, group.reading) } })
      return group
    }
    // The dates that stay are the reader's own, then those of a whole span, then the best source's.
    func rank(_ group: Group) -> (Int, Int, Int) {
      (group.witnesses.contains(0) ? 0 : 1, group.reading.started == nil ? 1 : 0, group.witnesses.min() ?? .max)
    }
    for group in told.sorted(by: { rank($0) < rank($1) }) {
      let near = groups.indices.filter {
        groups[$0].witnesses.isDisjoint(with: group.witnesses) && Self.areNear(groups[$0].reading, group.reading)
      }
      guard
        let index = near.min(by: {
          Self.days(groups[$0].reading, group.reading) < Self.days(groups[$1].reading, group.reading)
        })
      else {
        groups.append(group)
        continue
      }
      groups[index].parts.append(group.reading)
      groups[index].witnesses.formUnion(group.witnesses)
      if let (start, end) = group.reading.started.flatMap({ start in groups[index].reading.finished.map { (start, $0) }
      }), start <= end {
        groups[index].reading.started = groups[index].reading.started ?? start
      }
    }
  }

  /// Whether they end within days of each other, or one ends while the other lasts.
  static func areNear(_ one: Reading, _ other: Reading) -> Bool {
    guard let end = one.finished, let otherEnd = other.finished else { return false }
    if end.day != nil, otherEnd.day != nil, days(one, other) <= mostDaysApart { return true }
    func lasts(_ reading: Reading, until end: PartialDate, on date: PartialDate) -> Bool {
      date.month != nil && reading.started.map { $0 <= date && date <= end } == true
    }
    return end.isCompatible(with: otherEnd) && (end.day == nil || otherEnd.day == nil)
      && (one.started == nil || other.started == nil)
      || lasts(one, until: end, on: otherEnd) || lasts(other, until: otherEnd, on: end)
  }

  private static func days(_ one: Reading, _ other: Reading) -> Int {
    abs((one.finished?.dayNumber ?? 0) - (other.finished?.dayNumber ?? 0))
  }
}
