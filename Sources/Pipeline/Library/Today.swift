import Books
import Glibc

/// Days in the local time zone. They are nil only if the clock is beyond the year 9999.
extension PartialDate {
  package static var today: PartialDate? { day(at: time(nil)) }
  static var tomorrow: PartialDate? { day(at: time(nil) + 86400) }

  private static func day(at seconds: Int) -> PartialDate? {
    var (seconds, parts) = (seconds, tm())
    localtime_r(&seconds, &parts)
    return PartialDate(year: Int(parts.tm_year) + 1900, month: Int(parts.tm_mon) + 1, day: Int(parts.tm_mday))
  }
}
