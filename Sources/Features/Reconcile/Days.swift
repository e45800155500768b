import Books

/// Converts times, which count seconds since 1970, to days.
enum Days {
  static var secondsInOne: Int { 86_400 }

  /// The days from 1970 to a time, in UTC. It compares with `PartialDate.dayNumber`.
  static func number(at time: Int) -> Int { time / secondsInOne }

  /// The days from 1970 to the making of a journal entry, in UTC.
  static func number(at stamp: Stamp) -> Int { stamp.clock / (secondsInOne * 1_000_000) }
}
