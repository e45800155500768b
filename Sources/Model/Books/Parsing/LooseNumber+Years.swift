/// Years as catalogues write them. Those before the common era are negative.
extension LooseNumber {
  private static let plausibleYears: ClosedRange<Int> = -4000...2999

  /// The year in "1999", "2008.0", "-50", "c. 375 BC", "March 4, 1999" or "[c1999]".
  package static func year(_ text: String) -> Int? {
    if let year = wholeNumber(text), plausibleYears.contains(year) { return year == 0 ? nil : year }
    if text.utf8.count <= longestText, namesSpanOfYears(text) { return nil }

    if isBeforeCommonEra(text) {
      guard let digits = digitRuns(in: text).first, let number = Int(digits) else { return nil }
      guard number > 0, plausibleYears.contains(-number) else { return nil }
      return -number
    }

    guard let year = yearOfDate(text) ?? firstFourDigitNumber(in: text) else { return nil }
    guard year > 0, plausibleYears.contains(year) else { return nil }
    return year
  }

  /// "1999", "1999.0" or "1,999".
  private static func wholeNumber(_ text: String) -> Int? {
    var number = text
    if text.utf8.count > 4, let digits = ungrouped(text) { number = digits }

    guard let value = decimal(number) else { return nil }
    return Int(exactly: value)
  }

  /// "8th century BC" and "1920s" name no single year.
  private static func namesSpanOfYears(_ text: String) -> Bool {
    let quantities = quantities(in: text)
    guard let first = quantities.first else { return false }

    // "1920s".
    if isLongEnoughForYear(first) { return spanWords.contains(first.unit) }
    // "4th of March 1999".
    if quantities.contains(where: isLongEnoughForYear) { return false }
    // "8th", or "8. Jahrhundert".
    if quantities.count == 1, ordinalEndings.contains(first.unit) { return true }
    return wordsWithoutNumbers(in: text).contains(where: spanWords.contains)
  }

  private static func isLongEnoughForYear(_ quantity: Quantity) -> Bool { quantity.number.utf8.count > 2 }

  private static func isBeforeCommonEra(_ text: String) -> Bool {
    let words = " " + wordsWithoutNumbers(in: text).joined(separator: " ") + " "
    return beforeCommonEra.contains(where: words.includes)
  }

  private static func yearOfDate(_ text: String) -> Int? {
    guard let looseDate = LooseDate(text) else { return nil }

    let date = looseDate.date(in: .dmy) ?? looseDate.date(in: .mdy)
    return date?.year
  }

  private static func firstFourDigitNumber(in text: String) -> Int? {
    guard let digits = digitRuns(in: text).first(where: { $0.count == 4 }) else { return nil }
    return Int(digits)
  }

  private static func wordsWithoutNumbers(in text: String) -> [String] { text.folded.pieces(between: " 0123456789") }

  private static let ordinalEndings: [String] = ["st", "nd", "rd", "th"]
  /// Words for a decade, a century or a millennium.
  private static let spanWords: Set<String> = wordSet(
    """
    century centuries cent millennium jahrhundert jh jhd siecle siglo secolo seculo eeuw век 世紀 世纪 세기 年代 s er
    """)
  private static let beforeCommonEra: [StaticString] = [
    " bc ", " bce ", " b c ", " v chr ", " av j c ", " av jc ", " a c ", " a de c ", " до н э ", "紀元前", "公元前",
  ]
}
