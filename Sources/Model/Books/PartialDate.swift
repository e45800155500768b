/// A calendar date known to the year, the month or the day.
package struct PartialDate: Hashable, Comparable, Sendable, TextCodable {
  /// `YYYYMMDD`, with 00 for a part that is not known.
  package let packed: Int32

  /// Nil for a date that does not exist, and for a day without a month.
  package init?(year: Int, month: Int? = nil, day: Int? = nil) {
    guard (1...9999).contains(year) else { return nil }
    var digits = year * 10000

    if let month {
      guard (1...12).contains(month) else { return nil }
      digits += month * 100
    }
    if let day {
      guard let month, (1...Self.days(inMonth: month, of: year)).contains(day) else { return nil }
      digits += day
    }
    packed = Int32(digits)
  }

  package init?(packed: Int) {
    self.init(year: packed / 10000, month: Self.nilIfZero(packed / 100 % 100), day: Self.nilIfZero(packed % 100))
  }

  /// Reads exactly `YYYY`, `YYYY-MM` or `YYYY-MM-DD`.
  package init?(_ text: String) {
    let length = text.utf8.count
    guard length == Length.year || length == Length.month || length == Length.day else { return nil }

    var digits = 0
    for (index, byte) in text.utf8.enumerated() {
      if Self.hasHyphen(at: index) {
        guard byte == UInt8(ascii: "-") else { return nil }
      } else {
        guard byte.isDigit else { return nil }
        digits = digits * 10 + byte.digitValue
      }
    }

    switch length {
    case Length.year: self.init(year: digits)
    case Length.month: self.init(year: digits / 100, month: digits % 100)
    default: self.init(year: digits / 10000, month: digits / 100 % 100, day: digits % 100)
    }
  }

  package var year: Int { Int(packed) / 10000 }
  package var month: Int? { Self.nilIfZero(Int(packed) / 100 % 100) }
  package var day: Int? { Self.nilIfZero(Int(packed) % 100) }

  /// `YYYY`, `YYYY-MM` or `YYYY-MM-DD`.
  package var description: String {
    String(unsafeUninitializedCapacity: Length.day) { text in
      var rest = packed
      for index in (0..<Length.day).reversed() {
        if Self.hasHyphen(at: index) {
          text[index] = UInt8(ascii: "-")
        } else {
          text[index] = UInt8(ascii: "0") + UInt8(rest % 10)
          rest /= 10
        }
      }

      if day != nil { return Length.day }
      if month != nil { return Length.month }
      return Length.year
    }
  }

  /// Whether both could name the same day, as 2019 and 2019-03-04 can.
  package func isCompatible(with other: PartialDate) -> Bool {
    guard year == other.year else { return false }

    guard let month, let otherMonth = other.month else { return true }
    guard month == otherMonth else { return false }

    guard let day, let otherDay = other.day else { return true }
    return day == otherDay
  }

  /// Days from 1970 to its first day.
  package var dayNumber: Int {
    let daysFromYearOneTo1970 = 719_162
    let earlierYears = year - 1
    let leapDays = earlierYears / 4 - earlierYears / 100 + earlierYears / 400

    var days = earlierYears * 365 + leapDays
    for earlierMonth in 1..<(month ?? 1) {
      days += Self.days(inMonth: earlierMonth, of: year)
    }
    if let day { days += day - 1 }
    return days - daysFromYearOneTo1970
  }

  /// From 0 for a Monday to 6 for a Sunday. A month or a year has that of its first day.
  package var daysSinceMonday: Int {
    // 1970 began on a Thursday.
    ((dayNumber + 3) % 7 + 7) % 7
  }

  /// The date without its day; nil if it has no month.
  package var wholeMonth: PartialDate? {
    guard let month else { return nil }
    return PartialDate(year: year, month: month)
  }

  package static func < (left: PartialDate, right: PartialDate) -> Bool { left.packed < right.packed }

  package static func days(inMonth month: Int, of year: Int) -> Int {
    switch month {
    case 2: isLeapYear(year) ? 29 : 28
    case 4, 6, 9, 11: 30
    default: 31
    }
  }

  /// How long the text of a date is, by its last part.
  private enum Length {
    static let year: Int = 4
    static let month: Int = 7
    static let day: Int = 10
  }

  private static func hasHyphen(at index: Int) -> Bool { index == Length.year || index == Length.month }

  private static func isLeapYear(_ year: Int) -> Bool { year % 4 == 0 && (year % 100 != 0 || year % 400 == 0) }

  private static func nilIfZero(_ part: Int) -> Int? { part == 0 ? nil : part }
}
