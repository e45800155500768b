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
    if text.folded.pieces(between: " ").contains(where: { $0 == "bc" || $0 == "bce" }) {
      return runs.first.flatMap { Int($0) }.flatMap { plausible.contains(-$0) && $0 > 0 ? -$0 : nil }
    }
    let date = LooseDate(text)
    let year = (date?.date(in: .dmy) ?? date?.date(in: .mdy))?.year ?? runs.first { $0.count == 4 }.flatMap { Int($0) }
    return year.flatMap { (1...plausible.upperBound).contains($0) ? $0 : nil }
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
