import Glibc

/// Days in the local time zone. They are nil only if the clock is beyond the year 9999.
extension PartialDate {
  package static var today: PartialDate? { day(at: time(nil)) }
  package static var tomorrow: PartialDate? { day(at: time(nil) + 86400) }

  /// From seconds since 1970.
  package static func day(at seconds: Int) -> PartialDate? { PartialDate(seconds, localtime_r) }

  /// From days since 1970, in any time zone.
  package init?(dayNumber: Int) {
    guard dayNumber.magnitude < 4_000_000 else { return nil }
    // At noon, no leap second can change the day.
    self.init(dayNumber * 86400 + 43200, gmtime_r)
  }

  private init?(_ seconds: Int, _ split: (UnsafePointer<Int>, UnsafeMutablePointer<tm>) -> UnsafeMutablePointer<tm>?) {
    var (seconds, parts) = (seconds, tm())
    guard split(&seconds, &parts) != nil else { return nil }
    self.init(year: Int(parts.tm_year) + 1900, month: Int(parts.tm_mon) + 1, day: Int(parts.tm_mday))
  }
}

extension Period {
  /// Whether today lies in it.
  package var isUnderWay: Bool { PartialDate.today.map(contains) ?? false }
}
