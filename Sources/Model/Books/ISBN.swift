/// A valid ISBN. The 10- and 13-digit spellings of one number are equal.
package struct ISBN: Hashable, Comparable, Sendable, CustomStringConvertible {
  /// The 13 digits.
  package let number: UInt64

  /// Reads 10 or 13 digits, with hyphens or spaces between them, if the check digit agrees.
  package init?(_ text: some StringProtocol) {
    var count = 0
    var digits: UInt64 = 0
    // A 10-digit ISBN is valid if its digits, weighted from 10 down to 1, add up to a multiple of 11.
    var weightedSum = 0
    var endsInX = false

    for byte in text.utf8 where byte != UInt8(ascii: "-") && byte != .space {
      guard count < 13, !endsInX else { return nil }

      if byte.isDigit {
        weightedSum += byte.digitValue * (10 - count)
        digits = digits * 10 + UInt64(byte.digitValue)
      } else if count == 9, byte.withLowercaseBit == UInt8(ascii: "x") {
        // The check digit X stands for ten.
        endsInX = true
        weightedSum += 10
        digits *= 10
      } else {
        return nil
      }
      count += 1
    }

    let isValidISBN10 = count == 10 && weightedSum % 11 == 0 && digits != 0
    if isValidISBN10 {
      // The long spelling is 978, the first nine digits and a new check digit.
      let body = 978_000_000_000 + digits / 10
      digits = body * 10 + Self.checkDigit(after: body)
    }
    self.init(number: digits)
  }

  /// Nil unless the number has 13 digits, starts with 978 or 979, and ends in the right check digit.
  package init?(number: UInt64) {
    guard (978...979).contains(Self.prefix(of: number)) else { return nil }
    guard Self.checkDigit(after: number / 10) == number % 10 else { return nil }
    self.number = number
  }

  package var description: String { String(number) }

  /// Only numbers that start with 978 have a 10-digit spelling.
  package var isbn10: String? {
    guard Self.prefix(of: number) == 978 else { return nil }

    let body = description.dropFirst(3).dropLast()
    var weightedSum = 0
    for (index, digit) in body.utf8.enumerated() {
      weightedSum += (index + 1) * digit.digitValue
    }

    let check = weightedSum % 11
    let checkDigit = check == 10 ? "X" : String(check)
    return body + checkDigit
  }

  package static func < (left: ISBN, right: ISBN) -> Bool { left.number < right.number }

  /// The first three of 13 digits.
  private static func prefix(of number: UInt64) -> UInt64 { number / 10_000_000_000 }

  /// The digit that follows the first 12. Those are weighted 3 and 1 by turns, from the right.
  private static func checkDigit(after body: UInt64) -> UInt64 {
    var rest = body
    var sum: UInt64 = 0
    for place in 0..<12 {
      let weight: UInt64 = place % 2 == 0 ? 3 : 1
      sum += (rest % 10) * weight
      rest /= 10
    }
    return (10 - sum % 10) % 10
  }
}

extension ISBN: TextCodable {}
