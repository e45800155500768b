/// A valid ISBN. The 10- and 13-digit spellings of one number are equal.
package struct ISBN: Hashable, Comparable, Sendable, CustomStringConvertible {
  /// The 13 digits.
  package let number: UInt64

  /// Reads 10 or 13 digits, with hyphens or spaces between them, if the check digit agrees.
  package init?(_ text: some StringProtocol) {
    var count = 0
    var digits: UInt64 = 0
    var sumOfTen = 0
    var endsInX = false
    for byte in text.utf8 where byte != UInt8(ascii: "-") && byte != UInt8(ascii: " ") {
      guard count < 13, !endsInX else { return nil }
      endsInX = count == 9 && byte | 0x20 == UInt8(ascii: "x")
      let digit = endsInX ? 10 : Int(byte) - 48
      guard endsInX || (0...9).contains(digit) else { return nil }
      sumOfTen += digit * (10 - count)
      digits = digits * 10 + UInt64(digit % 10)
      count += 1
    }
    if count == 10, sumOfTen % 11 == 0, digits != 0 {
      let body = 978_000_000_000 + digits / 10
      digits = body * 10 + Self.checkDigit(after: body)
    }
    self.init(number: digits)
  }

  package init?(number: UInt64) {
    guard (978...979).contains(number / 10_000_000_000), Self.checkDigit(after: number / 10) == number % 10 else {
      return nil
    }
    self.number = number
  }

  package var description: String { String(number) }

  /// Only numbers that start with 978 have a 10-digit spelling.
  package var isbn10: String? {
    guard number / 10_000_000_000 == 978 else { return nil }
    let body = description.dropFirst(3).dropLast()
    let check = body.utf8.enumerated().reduce(0) { $0 + ($1.offset + 1) * (Int($1.element) - 48) } % 11
    return body + (check == 10 ? "X" : String(check))
  }

  package static func < (left: ISBN, right: ISBN) -> Bool { left.number < right.number }

  private static func checkDigit(after body: UInt64) -> UInt64 {
    var rest = body
    var sum: UInt64 = 0
    for place in 0..<12 {
      sum += rest % 10 * (place % 2 == 0 ? 3 : 1)
      rest /= 10
    }
    return (10 - sum % 10) % 10
  }
}

extension ISBN: TextCodable {}
