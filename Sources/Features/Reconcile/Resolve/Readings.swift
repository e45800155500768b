import Books

/// Readings accumulate, and compatible dates are one reading.
package enum Readings {
  /// Each reading of `others` refines at most one of `known`, so two that a source lists apart stay two.
  package static func merged(_ known: [Reading], _ others: [Reading]) -> [Reading] {
    guard !others.isEmpty else { return known }
    guard !known.isEmpty else { return sorted(others) }
    var result = known
    let (exact, given) = (Set(known), Set(others))
    var open = known.count > mostCompared ? [] : known.indices.filter { !given.contains(known[$0]) }
    for other in others where !exact.contains(other) {
      guard let match = open.firstIndex(where: { isSame(known[$0], other) }) else {
        result.append(other)
        continue
      }
      let index = open.remove(at: match)
      result[index].started = finer(result[index].started, other.started)
      result[index].finished = finer(result[index].finished, other.finished)
    }
    return sorted(result)
  }

  /// `given`, with the start of a reading that the source no longer lists as going on put before its new finish.
  static func closing(_ known: [Reading], with given: [Reading]) -> [Reading] {
    guard let open = known.last, let start = open.started, open.finished == nil,
      !given.contains(where: { $0.started == start }),
      let index = given.firstIndex(where: { $0.started == nil && $0.finished ?? start > start && !known.contains($0) })
    else { return given }
    var closed = given
    closed[index].started = start
    return closed
  }

  /// The readings of many records.
  static func merged(_ lists: [[Reading]]) -> [Reading] {
    guard lists.count > 2 else { return lists.reduce([], merged) }
    var (readings, exact): ([Reading], Set<Reading>) = ([], [])
    for list in lists where !exact.isSuperset(of: list) {
      if readings.count > mostCompared {
        readings += list.filter { !exact.contains($0) }
        exact.formUnion(list)
      } else {
        readings = merged(readings, list)
        exact = Set(readings)
      }
    }
    return sorted(readings)
  }

  /// Past this many, only equal readings are matched, which keeps the work linear.
  static let mostCompared: Int = 250

  /// Also finds a reading that a source has made more precise since the reader named it.
  static func remove(_ reading: Reading, from readings: inout [Reading]) {
    if let index = readings.firstIndex(of: reading) ?? readings.firstIndex(where: { isSame($0, reading) }) {
      readings.remove(at: index)
    }
  }

  static func isSame(_ one: Reading, _ other: Reading) -> Bool {
    let startsAgree = agree(one.started, other.started)
    guard let endsAgree = agree(one.finished, other.finished) else { return startsAgree == true }
    let endOnOneDay = one.finished == other.finished && one.finished?.day != nil
    return endOnOneDay || (endsAgree && startsAgree != false)
  }

  private static func agree(_ one: PartialDate?, _ other: PartialDate?) -> Bool? {
    guard let one, let other else { return nil }
    return one.isCompatible(with: other)
  }

  private static func finer(_ known: PartialDate?, _ other: PartialDate?) -> PartialDate? {
    guard let known, let other else { return known ?? other }
    return known.isCompatible(with: other) ? max(known, other) : known
  }

  private static func sorted(_ readings: [Reading]) -> [Reading] {
    func order(_ reading: Reading) -> (Int32, Int32, Int32) {
      let (start, end) = (reading.started?.packed, reading.finished?.packed)
      return (end ?? start ?? 0, start ?? 0, end ?? 0)
    }
    return readings.count < 2 ? readings : readings.sorted { order($0) < order($1) }
  }
}
