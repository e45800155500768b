import Books

/// A moment that is given in UTC: "2024-12-31T23:00:00.000Z", "Tue, 31 Dec 2024 23:00:00 GMT", or seconds or
/// milliseconds since 1970. A time with any other zone, or with none, is the reader's own, and is no `UTCTime`.
struct UTCTime {
  static let digitsOfSeconds: Int = 10
  private static let digitsOfMilliseconds: Int = 13
  private static let zones: [String] = ["Z", "UTC", "GMT", "+00:00", "+0000", "+00"]

  /// Since 1970.
  private let seconds: Int

  var isMidnight: Bool { seconds.isMultiple(of: PartialDate.secondsPerDay) }
  var localDay: PartialDate? { PartialDate.day(at: seconds) }

  init?(_ text: String) {
    guard let seconds = Self.seconds(counted: text) ?? Self.seconds(written: text) else { return nil }
    self.seconds = seconds
  }

  private static func seconds(counted text: String) -> Int? {
    let whole = text.cut(at: ".")?.before ?? text
    guard whole.isDigits, let number = Int(whole) else { return nil }

    switch whole.utf8.count {
    case digitsOfSeconds: return number
    case digitsOfMilliseconds: return number / 1000
    default: return nil
    }
  }

  private static func seconds(written text: String) -> Int? {
    guard let zone = zones.first(where: text.hasSuffix), !text.isNoDate else { return nil }
    guard case .certain(let day)? = LooseDate(text), day.day != nil else { return nil }
    guard let clock = secondsOfDay(in: String(text.dropLast(zone.count))) else { return nil }
    return day.dayNumber * PartialDate.secondsPerDay + clock
  }

  /// The time of day in "2024-12-31T23:00:00.000" or "Dec 31, 2024 11:00 PM".
  private static func secondsOfDay(in text: String) -> Int? {
    guard let (before, after) = text.cut(at: ":") else { return nil }
    let hourDigits = String(before.suffix(2)).drop { !$0.isNumber }
    guard var hours = Int(hourDigits), let minutes = Int(after.prefix(2)) else { return nil }
    let seconds = Int(after.dropFirst("00:".count).prefix(2)) ?? 0

    let rest = after.stripped.uppercased()
    if rest.hasSuffix("PM") {
      hours = hours % 12 + 12
    } else if rest.hasSuffix("AM") {
      hours %= 12
    }
    return (hours * 60 + minutes) * 60 + seconds
  }
}
