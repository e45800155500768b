import Books

/// Arithmetic on times that are counted in seconds since 1970.
enum UnixTime {
  /// The day in UTC, counted as `PartialDate.dayNumber` counts it.
  static func day(of time: Int) -> Int {
    time / PartialDate.secondsPerDay
  }
}
