import Glibc

/// Days in the local time zone. They are nil only if the clock is beyond the year 9999.
extension PartialDate {
  package static let secondsPerDay: Int = 86400

  package static var today: PartialDate? { day(at: time(nil)) }
  package static var tomorrow: PartialDate? { day(at: time(nil) + secondsPerDay) }

  /// From seconds since 1970.
  package static func day(at seconds: Int) -> PartialDate? {
    var seconds = seconds
    var parts = tm()
    guard localtime_r(&seconds, &parts) != nil else { return nil }
    return PartialDate(parts)
  }

  /// From days since 1970. The time zone plays no part.
  package init?(dayNumber: Int) {
    // This is beyond the year 9999, and far from an overflow.
    guard dayNumber.magnitude < 4_000_000 else { return nil }

    // At noon, no leap second can change the day.
    var noon = dayNumber * Self.secondsPerDay + Self.secondsPerDay / 2
    var parts = tm()
    guard gmtime_r(&noon, &parts) != nil else { return nil }
    self.init(parts)
  }

  private init?(_ parts: tm) {
    self.init(year: Int(parts.tm_year) + 1900, month: Int(parts.tm_mon) + 1, day: Int(parts.tm_mday))
  }
}

extension Period {
  /// Whether today lies in it.
  package var isUnderWay: Bool {
    guard let today = PartialDate.today else { return false }
    return contains(today)
  }
}
