/// The numbers and the month name in the text of a date.
///
/// The initializer scans the text, and skips weekdays, times and punctuation. So "Thu, 4 Mar 2021 10:01 +0100" leaves
/// the numbers 4 and 2021 and the month 3. `date` then decides what each number means.
struct DateParts {
  /// A run of digits.
  private struct Number {
    var value: Int = 0
    var digits: Int = 0

    var isFullYear: Bool { digits == 4 }

    /// Two digits stand for a year from 1950 to 2049.
    var asYear: Int? {
      if isFullYear { return value }
      guard digits == 2 else { return nil }

      let century = value < 50 ? 2000 : 1900
      return century + value
    }

    /// Some programs write 00 for a part that they do not know.
    var nilIfZero: Int? { value == 0 ? nil : value }
  }

  private typealias Bytes = UnsafeBufferPointer<UInt8>

  // The numbers are not in an array, so that reading a date allocates nothing.
  private var first: Number = Number()
  private var second: Number = Number()
  private var third: Number = Number()
  private var numberCount: Int = 0
  /// The month, if a word names it.
  private var month: Int?
  /// Whether a dot follows the first number.
  private var hasDots: Bool = false
  /// Whether the text names a part of a year or month, such as "summer" or "late", which no date can hold.
  private var isVague: Bool = false
  /// Two digits are a year after an apostrophe, and in a spreadsheet's "Jan-21". In "Jan 21" they may be a day.
  private var hasShortYear: Bool = false

  /// More digits could overflow an `Int`.
  private static let mostDigits: Int = 18
  /// Spreadsheets count days from the end of 1899.
  private static let spreadsheetDayOf1970: Int = 25569
  private static let spreadsheetDayOf2100: Int = 73051

  // MARK: Scanning

  /// Nil if the text has an unknown word, two months, or too many numbers.
  init?(_ bytes: UnsafeBufferPointer<UInt8>) {
    var index = 0
    while index < bytes.count {
      let byte = bytes[index]
      if byte.isDigit {
        guard scanNumber(in: bytes, at: &index) else { return nil }
      } else if byte.isLetter || byte.isBeyondASCII {
        guard scanWord(in: bytes, at: &index) else { return nil }
      } else {
        note(punctuation: byte)
        index += 1
      }
    }
  }

  /// Moves past a number or a time of day. Returns false if a date cannot have the number.
  private mutating func scanNumber(in bytes: Bytes, at index: inout Int) -> Bool {
    let start = index
    while index < bytes.count, bytes[index].isDigit {
      index += 1
    }

    let isTime = index < bytes.count && bytes[index] == UInt8(ascii: ":")
    if isTime {
      index = Self.endOfTime(in: bytes, from: index)
      return true
    }
    return add(digits: bytes[start..<index])
  }

  /// Moves past a word. Returns false if a date cannot have it.
  private mutating func scanWord(in bytes: Bytes, at index: inout Int) -> Bool {
    let start = index
    while index < bytes.count, bytes[index].isLetter || bytes[index].isBeyondASCII {
      index += 1
    }

    let word = String(utf8: bytes[start..<index])
    if word.hasSuffix("’") { hasShortYear = true }

    let isQuarter = word == "Q" && index < bytes.count && "1234".utf8.contains(bytes[index])
    if isQuarter {
      isVague = true
      index += 1
      return true
    }
    return add(word: word.folded)
  }

  private mutating func note(punctuation byte: UInt8) {
    switch byte {
    case UInt8(ascii: "'"):
      hasShortYear = true
    case UInt8(ascii: "-") where month != nil && numberCount == 0:
      hasShortYear = true
    case UInt8(ascii: ".") where numberCount == 1:
      hasDots = true
    default:
      break
    }
  }

  /// A time runs to the next space, or past a time zone such as " -0700" that follows it.
  private static func endOfTime(in bytes: Bytes, from index: Int) -> Int {
    let end = bytes[index...].firstIndex(of: .space) ?? bytes.count
    let hasZone = end + 1 < bytes.count && "+-".utf8.contains(bytes[end + 1])
    guard hasZone else { return end }
    return bytes[(end + 1)...].firstIndex(of: .space) ?? bytes.count
  }

  private mutating func add(digits: Slice<Bytes>) -> Bool {
    guard numberCount < 3, digits.count <= Self.mostDigits else { return false }

    var number = Number(digits: digits.count)
    for digit in digits {
      number.value = number.value * 10 + digit.digitValue
    }

    switch numberCount {
    case 0: first = number
    case 1: second = number
    default: third = number
    }
    numberCount += 1
    return true
  }

  private mutating func add(word: String) -> Bool {
    if DateWords.fillers.contains(word) { return true }
    if DateWords.vagueWords.contains(word) {
      isVague = true
      return true
    }

    guard month == nil, let named = DateWords.months[word] else { return false }
    month = named
    return true
  }

  // MARK: Interpreting

  var date: LooseDate? {
    if isVague { return numberCount == 1 ? yearOrMonth : nil }

    switch (numberCount, month) {
    case (1, nil): return dateInFirstNumber
    case (1, .some): return yearOrMonth
    case (2, nil): return dateOfTwoNumbers
    case (2, let month?): return dateOfTwoNumbers(andMonth: month)
    case (3, nil): return dateOfThreeNumbers
    default: return nil
    }
  }

  /// "Summer 2019", "March 2021", "March '21" or "Mar 98". The number must be one that cannot be a day.
  private var yearOrMonth: LooseDate? {
    let cannotBeDay = first.isFullYear || hasShortYear || first.value > 31
    guard cannotBeDay, let year = first.asYear else { return nil }
    return Self.certain(year: year, month: month)
  }

  /// A year, a spreadsheet's day number, YYYYMMDD, or seconds or milliseconds since 1970.
  private var dateInFirstNumber: LooseDate? {
    let value = first.value
    let date: PartialDate? =
      switch first.digits {
      case 4: PartialDate(year: value)
      case 5 where value < Self.spreadsheetDayOf2100: Self.date(daysSince1970: value - Self.spreadsheetDayOf1970)
      case 8: PartialDate(packed: value)
      case 10: Self.date(daysSince1970: value / PartialDate.secondsPerDay)
      case 13: Self.date(daysSince1970: value / (1000 * PartialDate.secondsPerDay))
      default: nil
      }
    return date.map(LooseDate.certain)
  }

  /// "2021/03", "3/2021", or one number with a fraction.
  private var dateOfTwoNumbers: LooseDate? {
    if isNumberWithFraction { return dateInFirstNumber }
    if first.isFullYear { return Self.certain(year: first.value, month: second.nilIfZero) }
    if second.isFullYear { return Self.certain(year: second.value, month: first.value) }
    return nil
  }

  /// A spreadsheet's day number such as "44259.5", seconds with a fraction, or a year written as a float: "2021.0".
  private var isNumberWithFraction: Bool {
    guard hasDots else { return false }
    return first.digits == 5 || first.digits == 10 || (first.isFullYear && second.value == 0)
  }

  /// "2021 March 4", "4 March 2021" or "March 4, 21".
  private func dateOfTwoNumbers(andMonth month: Int) -> LooseDate? {
    if first.isFullYear { return Self.certain(year: first.value, month: month, day: second.value) }

    guard let year = second.asYear else { return nil }
    return Self.certain(year: year, month: month, day: first.value)
  }

  /// "2021-03-04", or "03/04/2021" in either order.
  private var dateOfThreeNumbers: LooseDate? {
    if first.isFullYear { return Self.certain(year: first.value, month: second.nilIfZero, day: third.nilIfZero) }
    guard let year = third.asYear else { return nil }

    let dayFirst = PartialDate(year: year, month: second.value, day: first.value)
    let monthFirst = PartialDate(year: year, month: first.value, day: second.value)
    if dayFirst == monthFirst { return dayFirst.map(LooseDate.certain) }
    return .ordered(dayFirst: dayFirst, monthFirst: monthFirst, hasDots: hasDots)
  }

  private static func certain(year: Int, month: Int?, day: Int? = nil) -> LooseDate? {
    PartialDate(year: year, month: month, day: day).map(LooseDate.certain)
  }

  private static func date(daysSince1970 days: Int) -> PartialDate? {
    guard let date = PartialDate(dayNumber: days), date.year >= 1900 else { return nil }
    return date
  }
}
