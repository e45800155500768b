import Books

/// Combines lists of readings.
///
/// Readings accumulate, and those with compatible dates are one. Merging a reading that ended in "2020" with a list
/// that has "2020-03-01" and "2024" gives two readings, of which the first ends on 1 March 2020.
package enum Readings {
  /// How two dates compare.
  enum DateComparison {
    /// Both could name the same day, as 2019 and 2019-03-04 can.
    case compatible
    case different
    /// At least one of them is missing.
    case unknown
  }

  /// Past this many readings, only equal ones are matched, which keeps the work linear.
  static let mostCompared: Int = 250

  /// Both lists as one. Each of `others` refines at most one of `known`, so two that a source lists apart stay two.
  package static func merged(_ known: [Reading], _ others: [Reading]) -> [Reading] {
    guard !others.isEmpty else { return known }
    guard !known.isEmpty else { return sorted(others) }

    let inKnown = Set(known)
    let inOthers = Set(others)
    var unmatchedIndices: [Int] = []
    if known.count <= mostCompared {
      unmatchedIndices = known.indices.filter { !inOthers.contains(known[$0]) }
    }

    var result = known
    for other in others where !inKnown.contains(other) {
      guard let position = unmatchedIndices.firstIndex(where: { isSame(known[$0], other) }) else {
        result.append(other)
        continue
      }
      let index = unmatchedIndices.remove(at: position)
      result[index].started = morePrecise(result[index].started, other.started)
      result[index].finished = morePrecise(result[index].finished, other.finished)
    }
    return sorted(result)
  }

  /// The readings of many records as one list, oldest first.
  static func merged(_ lists: [[Reading]]) -> [Reading] {
    guard lists.count > 2 else { return lists.reduce([], merged) }

    var readings: [Reading] = []
    var seen: Set<Reading> = []
    for list in lists where !seen.isSuperset(of: list) {
      if readings.count > mostCompared {
        readings += list.filter { !seen.contains($0) }
        seen.formUnion(list)
      } else {
        readings = merged(readings, list)
        seen = Set(readings)
      }
    }
    return sorted(readings)
  }

  /// Merges the readings of a record with those of another row of the same record, which may end one that was begun.
  static func following(_ known: [Reading], with given: [Reading]) -> [Reading] {
    merged(known, carryingStart(from: known, to: given))
  }

  /// `given`, where the start of the unfinished reading in `known` has been added to the reading that ends it.
  ///
  /// One export says "started 1 March", and the next only "finished 20 March". The result has both dates.
  static func carryingStart(from known: [Reading], to given: [Reading]) -> [Reading] {
    guard let last = known.last, let start = last.started, last.finished == nil else { return given }
    let isStartStillListed = given.contains { $0.started == start }
    guard !isStartStillListed else { return given }

    let indexOfEnd = given.firstIndex { reading in
      guard reading.started == nil, let end = reading.finished else { return false }
      return end > start && !known.contains(reading)
    }
    guard let indexOfEnd else { return given }

    var result = given
    result[indexOfEnd].started = start
    return result
  }

  /// Removes one reading. It is also found if a source has made its dates more precise since the reader named it.
  static func remove(_ reading: Reading, from readings: inout [Reading]) {
    let index = readings.firstIndex(of: reading) ?? readings.firstIndex { isSame($0, reading) }
    if let index {
      readings.remove(at: index)
    }
  }

  /// Whether two readings are the same time through the book. Their ends decide, and without both ends, their starts.
  static func isSame(_ one: Reading, _ other: Reading) -> Bool {
    let starts = compare(one.started, other.started)
    switch compare(one.finished, other.finished) {
    case .unknown:
      return starts == .compatible
    case .different:
      return false
    case .compatible:
      let endOnSameDay = one.finished == other.finished && one.finished?.day != nil
      return endOnSameDay || starts != .different
    }
  }

  static func compare(_ one: PartialDate?, _ other: PartialDate?) -> DateComparison {
    guard let one, let other else { return .unknown }
    return one.isCompatible(with: other) ? .compatible : .different
  }

  /// The more precise of two compatible dates. If they are different, `known` stays.
  private static func morePrecise(_ known: PartialDate?, _ other: PartialDate?) -> PartialDate? {
    guard let known, let other else { return known ?? other }
    guard known.isCompatible(with: other) else { return known }
    return max(known, other)
  }

  /// Oldest first: by the last date of each, then by the start, then by the end. A missing date sorts first.
  static func sorted(_ readings: [Reading]) -> [Reading] {
    guard readings.count > 1 else { return readings }
    return readings.sorted { SortKey($0) < SortKey($1) }
  }

  /// The dates of a reading as `YYYYMMDD`, with 0 for one that is missing.
  private struct SortKey: Comparable {
    let lastDate: Int32
    let start: Int32
    let end: Int32

    init(_ reading: Reading) {
      start = reading.started?.packed ?? 0
      end = reading.finished?.packed ?? 0
      lastDate = reading.finished?.packed ?? start
    }

    static func < (left: SortKey, right: SortKey) -> Bool {
      (left.lastDate, left.start, left.end) < (right.lastDate, right.start, right.end)
    }
  }

  /// Whether a book counts these readings from two sources as two, rather than as one that they date a little apart.
  package static func areTwo(_ one: Reading, _ other: Reading) -> Bool {
    !isSame(one, other) && !NearReadings.areNear(one, other)
  }
}
