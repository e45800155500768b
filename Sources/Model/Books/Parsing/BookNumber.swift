/// What a cell that should hold an ISBN turns out to hold.
package enum BookNumber: Equatable, Sendable {
  case isbn(ISBN)
  /// Amazon's number for a product that has no ISBN.
  case asin(String)
  /// A spreadsheet made it a float, such as 9.78E+12, and digits are gone.
  case rounded
  case unreadable

  /// In bytes.
  private static let longestCell: Int = 100
  /// They are removed in this order, so that "URN:ISBN:" loses all three of its parts.
  private static let labels: [String] = ["URN:", "ISBN-13", "ISBN-10", "ISBN13:", "ISBN10:", "ISBN", "ASIN", ":", " "]

  /// Allows for `="…"`, brackets, a label, a binding after the number, a float's ".0" and lost leading zeros.
  package init(_ text: String) {
    if let isbn = ISBN(text) {
      self = .isbn(isbn)
    } else if text.utf8.count <= Self.longestCell {
      self = Self.read(Self.bareNumber(in: text))
    } else {
      self = .unreadable
    }
  }

  /// "0141439580" for "ISBN 0-14-143958-0 (pbk.)".
  private static func bareNumber(in text: String) -> String {
    let scalars = text.narrowed.uppercased().unicodeScalars[...]
    var rest = scalars.drop { "=\"'[( ".unicodeScalars.contains($0) }
    for label in labels where rest.starts(with: label.unicodeScalars) {
      rest = rest.dropFirst(label.unicodeScalars.count)
    }

    let number = rest.prefix { !"\"])(:".unicodeScalars.contains($0) }
    let withoutGaps = number.filter { $0 != " " && !$0.properties.isDash }
    return String(String.UnicodeScalarView(withoutGaps))
  }

  private static func read(_ text: String) -> BookNumber {
    if isASIN(text) { return .asin(text) }

    let digits: String
    if let (mantissa, exponent) = scientificNotation(text) {
      digits = mantissa.pieces(between: ".,").joined()
      guard digits.isDigits else { return .unreadable }
      guard digits.utf8.count == exponent + 1 else { return .rounded }
    } else {
      digits = withoutNumberFormat(text)
    }

    guard let isbn = ISBN(restoringLeadingZeros(digits)) else { return .unreadable }
    return .isbn(isbn)
  }

  /// "B000FC1PJI", but not "BESTSELLER".
  private static func isASIN(_ text: String) -> Bool {
    guard text.utf8.count == 10, text.hasPrefix("B") else { return false }
    return text.utf8.allSatisfy { $0.isDigit || $0.isLetter } && text.utf8.contains(where: \.isDigit)
  }

  /// The parts of "9.78E+12". Nil unless the number has 7 to 13 digits, as an ISBN in a spreadsheet has.
  private static func scientificNotation(_ text: String) -> (mantissa: String, exponent: Int)? {
    guard let (mantissa, exponentText) = text.cut(at: "E"), let exponent = Int(exponentText) else { return nil }
    guard (6...12).contains(exponent) else { return nil }
    return (mantissa, exponent)
  }

  /// Without a final ".0", and without separators between thousands.
  private static func withoutNumberFormat(_ text: String) -> String {
    let hasZeroFraction = text.hasSuffix(".0") || text.hasSuffix(",0")
    let whole = hasZeroFraction ? String(text.dropLast(2)) : text
    return LooseNumber.ungrouped(whole) ?? whole
  }

  /// A spreadsheet drops the zeros at the start of a 10-digit ISBN. Up to three are put back.
  private static func restoringLeadingZeros(_ digits: String) -> String {
    let missing = 10 - digits.utf8.count
    guard (1...3).contains(missing) else { return digits }
    return String(repeating: "0", count: missing) + digits
  }
}
