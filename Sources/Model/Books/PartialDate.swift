/// A calendar date known to the year, the month or the day.
package struct PartialDate: Hashable, Comparable, Sendable, TextCodable {
  /// `YYYYMMDD`, with 00 for a part that is not known.
  package let packed: Int32

  package init?(year: Int, month: Int? = nil, day: Int? = nil) {
    guard (1...9999).contains(year) else { return nil }
    if let month {
      guard (1...12).contains(month), (1...Self.days(inMonth: month, of: year)).contains(day ?? 1) else { return nil }
    } else if day != nil {
      return nil
    }
    let (months, days): (Int, Int) = (month ?? 0, day ?? 0)
    packed = Int32(year * 10000 + months * 100 + days)
  }

  package init?(packed: Int) {
    let (month, day) = (packed / 100 % 100, packed % 100)
    self.init(year: packed / 10000, month: month == 0 ? nil : month, day: day == 0 ? nil : day)
  }

  /// Reads exactly `YYYY`, `YYYY-MM` or `YYYY-MM-DD`.
  package init?(_ text: String) {
    let count = text.utf8.count
    guard count == 4 || count == 7 || count == 10 else { return nil }
    var digits = 0
    for (index, byte) in text.utf8.enumerated() {
      if index == 4 || index == 7 {
        guard byte == UInt8(ascii: "-") else { return nil }
      } else {
        guard (48...57).contains(byte) else { return nil }
        digits = digits * 10 + Int(byte - 48)
      }
    }
    switch count {
    case 4: self.init(year: digits)
    case 7: self.init(year: digits / 100, month: digits % 100)
    default: self.init(year: digits / 10000, month: digits / 100 % 100, day: digits % 100)
    }
  }

  package var year: Int { Int(packed) / 10000 }
  package var month: Int? { packed / 100 % 100 == 0 ? nil : Int(packed) / 100 % 100 }
  package var day: Int? { packed % 100 == 0 ? nil : Int(packed) % 100 }

  package var description: String {
    String(unsafeUninitializedCapacity: 10) { text in
      var rest = packed
      for index in (0..<10).reversed() {
        if index == 4 || index == 7 {
          text[index] = UInt8(ascii: "-")
        } else {
          text[index] = UInt8(48 + rest % 10)
          rest /= 10
        }
      }
      return day != nil ? 10 : month != nil ? 7 : 4
    }
  }

  /// Whether both could name the same day, as 2019 and 2019-03-04 can.
  package func isCompatible(with other: PartialDate) -> Bool {
    guard year == other.year else { return false }
    guard let month, let otherMonth = other.month else { return true }
    return month == otherMonth && (day == nil || other.day == nil || day == other.day)
  }

  /// Days from 1970 to its first day.
  package var dayNumber: Int {
    let (past, months) = (year - 1, 1..<(month ?? 1))
    let daysOfYear = months.reduce((day ?? 1) - 1) { $0 + Self.days(inMonth: $1, of: year) }
    return past * 365 + past / 4 - past / 100 + past / 400 + daysOfYear - 719_162
  }

  /// The date without its day; nil if it has no month.
  package var wholeMonth: PartialDate? { month.flatMap { PartialDate(year: year, month: $0) } }

  package static func < (left: PartialDate, right: PartialDate) -> Bool { left.packed < right.packed }

  package static func days(inMonth month: Int, of year: Int) -> Int {
    switch month {
    case 2: year % 4 == 0 && (year % 100 != 0 || year % 400 == 0) ? 29 : 28
    case 4, 6, 9, 11: 30
    default: 31
    }
  }
}
