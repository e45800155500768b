/// What a cell that should hold an ISBN turns out to hold.
package enum BookNumber: Equatable, Sendable {
  case isbn(ISBN)
  /// Amazon's number for a product that has no ISBN.
  case asin(String)
  /// A spreadsheet made it a float, such as 9.78E+12, and digits are gone.
  case rounded
  case unreadable

  /// Sees through `="…"`, brackets, a label, a binding after the number, a float's ".0" and lost leading zeros.
  package init(_ text: String) {
    if let isbn = ISBN(text) {
      self = .isbn(isbn)
    } else {
      self = text.utf8.count <= 100 ? Self.read(Self.unwrapped(text)) : .unreadable
    }
  }

  private static func unwrapped(_ text: String) -> String {
    var core = text.narrowed.uppercased().unicodeScalars[...].drop { "=\"'[( ".unicodeScalars.contains($0) }
    for label in ["URN:", "ISBN-13", "ISBN-10", "ISBN13:", "ISBN10:", "ISBN", "ASIN", ":", " "]
    where core.starts(with: label.unicodeScalars) {
      core = core.dropFirst(label.unicodeScalars.count)
    }
    let number = core.prefix { !"\"])(:".unicodeScalars.contains($0) }
    return String(String.UnicodeScalarView(number.filter { $0 != " " && !$0.properties.isDash }))
  }

  private static func read(_ text: String) -> BookNumber {
    if text.utf8.count == 10, text.hasPrefix("B"), text.utf8.allSatisfy({ $0.isDigit || $0.isLetter }),
      text.utf8.contains(where: \.isDigit)
    {
      return .asin(text)
    }
    var digits = text.hasSuffix(".0") || text.hasSuffix(",0") ? String(text.dropLast(2)) : text
    digits = LooseNumber.ungrouped(digits) ?? digits
    if let (mantissa, exponent) = text.cut(at: "E"), let exponent = Int(exponent), (6...12).contains(exponent) {
      digits = mantissa.pieces(between: ".,").joined()
      guard digits.isDigits else { return .unreadable }
      guard digits.utf8.count == exponent + 1 else { return .rounded }
    }
    if (7...9).contains(digits.utf8.count) { digits = String(repeating: "0", count: 10 - digits.utf8.count) + digits }
    return ISBN(digits).map(BookNumber.isbn) ?? .unreadable
  }
}
