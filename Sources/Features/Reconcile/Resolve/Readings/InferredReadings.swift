import Books

/// The rules for the readings that a device infers. They give way to the dates that the reader has given.
///
/// KOReader may see the last page turned on 25 April, while the reader ticks the book at Goodreads in June. That is one
/// reading, which ends in June and starts when KOReader says. Only one that is far from all others is a reread.
enum InferredReadings {
  /// Readings that are further apart than this are two.
  private static let mostDaysApart: Int = 180
  /// A tick is a reread if the book was read for this long, within this many days before it.
  private static let fewestMinutesOfReread: Int = 60
  private static let daysBeforeTick: Int = 60

  /// The readings of several devices, each once. Two that one device lists apart stay two.
  static func merged(_ lists: [[Reading]]) -> [Reading] {
    var readings: [Reading] = []
    for list in lists {
      let ofEarlierLists = readings.count
      for reading in list.prefix(Readings.mostCompared) {
        if let index = indexOfNearest(to: reading, in: readings.prefix(ofEarlierLists)) {
          readings[index] = completed(readings[index], from: reading)
        } else {
          readings.append(reading)
        }
      }
    }
    return Readings.sorted(readings)
  }

  /// A tick dates a book that has no finish. It is a reread only after an hour of reading in the two months before it.
  static func ofTicks(_ ticks: [PartialDate], besides others: [Reading], days: [ReadingDay]) -> [Reading] {
    guard let first = ticks.min() else { return [] }
    guard others.contains(where: { $0.finished != nil }) else { return [Reading(finished: first)] }

    let rereads = Set(ticks).filter { tick in
      let before = days.filter { (0...daysBeforeTick).contains(tick.dayNumber - $0.day.dayNumber) }
      return before.minutes >= fewestMinutesOfReread
    }
    return rereads.sorted().map { Reading(finished: $0) }
  }

  /// Those that are none of the `given` readings. One that ends a given reading takes its start, and so merges with it.
  static func additions(_ inferred: [Reading], to given: [Reading]) -> [Reading] {
    inferred.compactMap { reading in
      let finished = given.filter { $0.finished != nil }
      guard indexOfNearest(to: reading, in: finished[...]) == nil else { return nil }
      guard let index = indexOfNearest(to: reading, in: given[...]) else { return reading }

      let ended = Reading(started: given[index].started, finished: reading.finished)
      guard reading.finished != nil, ended.isInOrder else { return nil }
      return ended
    }
  }

  /// `readings`, where one that has no start has that of the device.
  static func lendingStarts(of inferred: [Reading], to readings: [Reading]) -> [Reading] {
    var readings = readings
    for reading in inferred {
      guard let index = indexOfNearest(to: reading, in: readings[...]), readings[index].started == nil else { continue }
      let started = Reading(started: reading.started, finished: readings[index].finished)
      if started.isInOrder {
        readings[index] = started
      }
    }
    return readings
  }

  /// The earlier start, and the first finish that is known.
  private static func completed(_ reading: Reading, from other: Reading) -> Reading {
    let starts = [reading.started, other.started].compactMap(\.self)
    let whole = Reading(started: starts.min(), finished: reading.finished ?? other.finished)
    return whole.isInOrder ? whole : reading
  }

  private static func indexOfNearest(to reading: Reading, in others: ArraySlice<Reading>) -> Int? {
    let near = others.indices.prefix(Readings.mostCompared).filter { daysBetween(reading, others[$0]) <= mostDaysApart }
    return near.min { daysBetween(reading, others[$0]) < daysBetween(reading, others[$1]) }
  }

  /// It is 0 for readings that overlap.
  private static func daysBetween(_ one: Reading, _ other: Reading) -> Int {
    guard let days = dayNumbers(of: one), let otherDays = dayNumbers(of: other) else { return .max }
    return max(0, days.lowerBound - otherDays.upperBound, otherDays.lowerBound - days.upperBound)
  }

  /// The numbers of the days that a reading may cover. An end such as "2024" may be any day of that year.
  private static func dayNumbers(of reading: Reading) -> ClosedRange<Int>? {
    guard let first = reading.started ?? reading.finished, let last = reading.finished ?? reading.started else {
      return nil
    }
    let start = min(first.dayNumber, last.dayNumber)
    let end = max(first.dayNumber, last.dayNumber) + daysOfDoubt(in: last)
    return start...end
  }

  /// How many days after its first a date may mean: the rest of its month, or of its year.
  private static func daysOfDoubt(in date: PartialDate) -> Int {
    if date.day != nil { return 0 }
    if date.month != nil { return 30 }
    return 364
  }
}
