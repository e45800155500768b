/// Numbers as spreadsheets and catalogues write them.
package enum LooseNumber {
  /// In bytes. Longer text is not searched for units or for a rating.
  static let longestText: Int = 200
  private static let mostDigitsInCount: Int = 7

  /// Reads "4.5", "4,5", "2.008E+03" or "−50", and nothing that is not finite.
  package static func decimal(_ text: String) -> Double? {
    if let simple = text.withBytes(simpleDecimal) { return simple }

    let longestNumber = 40
    let plain = String(text.narrowed.prefix(longestNumber).map(withUsualSign))
    let hasOnlyNumberBytes = plain.utf8.allSatisfy { $0.isDigit || "+-.eE".utf8.contains($0) }
    guard hasOnlyNumberBytes, let value = Double(plain), value.isFinite else { return nil }
    return value
  }

  /// Reads "320", "320.0", "1,024" or "xii, 320 p.".
  package static func count(_ text: String) -> Int? {
    if text.utf8.count <= mostDigitsInCount, text.isDigits { return Int(text) }
    if let digits = ungrouped(text), digits.utf8.count <= mostDigitsInCount { return Int(digits) }
    if let value = decimal(text) {
      guard value >= 0, value < 1e7 else { return nil }
      return Int(exactly: value)
    }

    guard let digits = digitRuns(in: text).first, digits.count <= mostDigitsInCount else { return nil }
    return Int(digits)
  }

  /// A number of pages: "xii, 320 p." or "about 300", but not "19h 3m", "12:08", "45%" or "120/320".
  package static func pages(_ text: String) -> Int? {
    let isJustANumber = text.isDigits || decimal(text) != nil || ungrouped(text) != nil
    if isJustANumber { return count(text) }
    guard text.utf8.count <= longestText else { return nil }

    let quantities = quantities(in: text)
    if let pages = quantities.first(where: { pageWords.contains($0.unit) }) { return count(pages.number) }
    if quantities.count == 1, quantities[0].unit.isEmpty { return count(quantities[0].number) }
    return nil
  }

  /// The digits of "1,024", "1.024" or "1 024". Nil if the text is not a number in groups of three.
  package static func ungrouped(_ text: String) -> String? {
    let groups = text.narrowed.pieces(between: ",.' ")
    guard groups.count > 1, groups[0].utf8.count <= 3, !groups[0].hasPrefix("0") else { return nil }
    guard groups.allSatisfy(\.isDigits), groups.dropFirst().allSatisfy({ $0.utf8.count == 3 }) else { return nil }
    return groups.joined()
  }

  /// A number, and the folded word or the percent sign directly after it.
  struct Quantity {
    let number: String
    /// Empty if there is none.
    let unit: String
  }

  /// 19 with "h" and 3 with "m", for "19h 3m".
  static func quantities(in text: String) -> [Quantity] {
    var found: [Quantity] = []
    var rest = text.narrowed[...]

    while let start = rest.firstIndex(where: { $0.isASCII && $0.isNumber }) {
      var number = rest[start...].prefix { $0.isASCII && ($0.isNumber || $0 == "," || $0 == ".") }
      while number.last?.isNumber == false {
        number.removeLast()
      }

      rest = rest[number.endIndex...].drop { $0 == " " }
      let unit = rest.first == "%" ? "%" : String(rest.prefix(while: \.isLetter)).folded
      found.append(Quantity(number: String(number), unit: unit))
    }
    return found
  }

  /// The first few runs of digits in the text.
  static func digitRuns(in text: String) -> [String] {
    let mostRuns = 16
    let runs = text.narrowed.utf8.split(maxSplits: mostRuns) { !$0.isDigit }
    return runs.prefix(mostRuns).map { String(decoding: $0, as: UTF8.self) }
  }

  /// The fast path, for a few digits with at most one point.
  private static func simpleDecimal(_ bytes: UnsafeBufferPointer<UInt8>) -> Double? {
    // A `Double` holds this many digits exactly.
    let mostDigits = 15
    guard (1...mostDigits).contains(bytes.count), bytes[0].isDigit else { return nil }

    var digits = 0
    var divisor = 1
    var isAfterPoint = false
    for byte in bytes {
      if byte.isDigit {
        digits = digits * 10 + byte.digitValue
        if isAfterPoint { divisor *= 10 }
      } else if byte == UInt8(ascii: "."), !isAfterPoint {
        isAfterPoint = true
      } else {
        return nil
      }
    }
    return Double(digits) / Double(divisor)
  }

  /// Replaces a decimal comma and a typographic minus.
  private static func withUsualSign(_ character: Character) -> Character {
    switch character {
    case ",": "."
    case "−": "-"
    default: character
    }
  }

  private static let pageWords: Set<String> = wordSet(
    """
    p pp pg pgs page pages leaves s seite seiten pag pags paginas pagine blz bladzijden sidor str stron с стр ページ 頁 页 쪽
    """)
}
