/// Numbers as spreadsheets and catalogues write them.
package enum LooseNumber {
  /// Reads "4.5", "4,5", "2.008E+03" or "−50", and nothing that is not finite.
  package static func decimal(_ text: String) -> Double? {
    if let simple = text.withBytes(simpleDecimal) { return simple }
    let plain = String(text.narrowed.prefix(40).map { $0 == "," ? "." : $0 == "−" ? "-" : $0 })
    guard plain.utf8.allSatisfy({ $0.isDigit || "+-.eE".utf8.contains($0) }) else { return nil }
    return Double(plain).flatMap { $0.isFinite ? $0 : nil }
  }

  /// Reads "320", "320.0", "1,024" or "xii, 320 p.".
  package static func count(_ text: String) -> Int? {
    if text.utf8.count <= 7, text.isDigits { return Int(text) }
    if let digits = ungrouped(text), digits.utf8.count <= 7 { return Int(digits) }
    if let value = decimal(text) { return value >= 0 && value < 1e7 ? Int(exactly: value) : nil }
    return digitRuns(in: text).first.flatMap { $0.count <= 7 ? Int($0) : nil }
  }

  /// A count that is one of pages: "xii, 320 p." or "about 300", but not "19h 3m", "12:08", "45%" or "120/320".
  package static func pages(_ text: String) -> Int? {
    if text.isDigits || decimal(text) != nil || ungrouped(text) != nil { return count(text) }
    guard text.utf8.count <= 200 else { return nil }
    let parts = numbersWithUnits(in: text)
    let paged = parts.first { pageWords.contains($0.unit) }
    guard paged != nil || parts.count == 1, let part = paged ?? parts.first, paged != nil || part.unit.isEmpty
    else { return nil }
    return count(part.number)
  }

  /// The digits of "1,024", "1.024" or "1 024". Nil if the text is not a number in groups of three.
  package static func ungrouped(_ text: String) -> String? {
    let groups = text.narrowed.pieces(between: ",.' ")
    guard groups.count > 1, groups[0].utf8.count <= 3, !groups[0].hasPrefix("0"), groups.allSatisfy(\.isDigits) else {
      return nil
    }
    return groups.dropFirst().allSatisfy { $0.utf8.count == 3 } ? groups.joined() : nil
  }

  /// The year in "1999", "2008.0", "-50", "c. 375 BC", "March 4, 1999" or "[c1999]".
  package static func year(_ text: String) -> Int? {
    let plausible = -4000...2999
    if let value = decimal(text.utf8.count > 4 ? ungrouped(text) ?? text : text), let year = Int(exactly: value),
      plausible.contains(year)
    {
      return year == 0 ? nil : year
    }
    let runs = digitRuns(in: text)
    guard text.utf8.count > 200 || !namesSpanOfYears(text) else { return nil }
    let words = " " + text.folded.pieces(between: " 0123456789").joined(separator: " ") + " "
    if beforeCommonEra.contains(where: words.includes) {
      return runs.first.flatMap { Int($0) }.flatMap { plausible.contains(-$0) && $0 > 0 ? -$0 : nil }
    }
    let date = LooseDate(text)
    let year = (date?.date(in: .dmy) ?? date?.date(in: .mdy))?.year ?? runs.first { $0.count == 4 }.flatMap { Int($0) }
    return year.flatMap { (1...plausible.upperBound).contains($0) ? $0 : nil }
  }

  private static let pageWords: Set<String> = wordSet(
    """
    p pp pg pgs page pages leaves s seite seiten pag pags paginas pagine blz bladzijden sidor str stron с стр ページ 頁 页 쪽
    """)
  private static let spanWords: Set<String> = wordSet(
    """
    century centuries cent millennium jahrhundert jh jhd siecle siglo secolo seculo eeuw век 世紀 世纪 세기 年代 s er
    """)
  private static let beforeCommonEra: [StaticString] = [
    " bc ", " bce ", " b c ", " v chr ", " av j c ", " av jc ", " a c ", " a de c ", " до н э ", "紀元前", "公元前",
  ]

  /// "8th century BC" and "1920s" name no one year.
  private static func namesSpanOfYears(_ text: String) -> Bool {
    let parts = numbersWithUnits(in: text)
    guard let first = parts.first else { return false }
    if first.number.utf8.count > 2 { return spanWords.contains(first.unit) }
    return !parts.contains { $0.number.utf8.count > 2 }
      && (["st", "nd", "rd", "th"].contains(first.unit) && parts.count == 1
        || text.folded.pieces(between: " 0123456789").contains(where: spanWords.contains))
  }

  /// Each number, with the folded word or the percent sign that follows it at once.
  private static func numbersWithUnits(in text: String) -> [(number: String, unit: String)] {
    var (found, rest) = ([(number: String, unit: String)](), text.narrowed[...])
    while let start = rest.firstIndex(where: { $0.isASCII && $0.isNumber }) {
      var number = rest[start...].prefix { $0.isASCII && ($0.isNumber || $0 == "," || $0 == ".") }
      while number.last?.isNumber == false { number.removeLast() }
      rest = rest[number.endIndex...].drop { $0 == " " }
      found.append((String(number), rest.first == "%" ? "%" : String(rest.prefix(while: \.isLetter)).folded))
    }
    return found
  }

  private static func simpleDecimal(_ bytes: UnsafeBufferPointer<UInt8>) -> Double? {
    guard (1...15).contains(bytes.count), bytes[0].isDigit else { return nil }
    var (digits, divisor) = (0, 0)
    for byte in bytes {
      if byte.isDigit {
        digits = digits * 10 + Int(byte - 48)
        divisor *= 10
      } else if divisor == 0, byte == UInt8(ascii: ".") {
        divisor = 1
      } else {
        return nil
      }
    }
    return Double(digits) / Double(max(divisor, 1))
  }

  private static func digitRuns(in text: String) -> [String] {
    text.narrowed.utf8.split(maxSplits: 16) { !$0.isDigit }.prefix(16).map { String(decoding: $0, as: UTF8.self) }
  }
}
