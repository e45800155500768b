import Books
import Glibc

extension PartialDate {
  /// In the local time zone.
  package static var today: PartialDate? {
    var (now, parts) = (time(nil), tm())
    localtime_r(&now, &parts)
    return PartialDate(year: Int(parts.tm_year) + 1900, month: Int(parts.tm_mon) + 1, day: Int(parts.tm_mday))
  }
}
