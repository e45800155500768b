/// Ratings as people write them. A date, a rank or a range that merely starts with a digit is none.
extension LooseNumber {
  /// Stars out of five in "4.5", "4/5", "8/10", "80%", "4 stars", "4 1/2" or "★★★★☆". Zero stands for unrated.
  package static func stars(_ text: String, outOf scale: Double = 5) -> Double? {
    let stars = points(text).map { $0 * 5 / scale } ?? starsWithOwnScale(text)
    return stars.flatMap { (0...5).contains($0) ? $0 : nil }
  }

  /// The number in a rating that does not say what it is out of: "8", "4½ stars" or "4 - liked it".
  package static func points(_ text: String) -> Double? {
    if let plain = decimal(text) { return plain }
    guard text.utf8.count <= longestRating else { return nil }
    let scalars = withFractionSigns(text).unicodeScalars
    let number = scalars.prefix { "0123456789.,".unicodeScalars.contains($0) }
    guard let whole = decimal(String(number)) else { return nil }
    let rest = scalars[number.endIndex...].drop { $0 == " " }
    let fraction = rest.first.flatMap { fractions[$0] }
    return isRemark(String(rest.dropFirst(fraction == nil ? 0 : 1))) ? whole + (fraction ?? 0) : nil
  }

  private static let longestRating: Int = 200
  private static let fractions: [Unicode.Scalar: Double] = [
    "½": 0.5, "¼": 0.25, "¾": 0.75, "✨": 0.5, "💫": 0.5, "⯪": 0.5, "💔": 0.5, "◐": 0.5,
  ]
  /// After a stroke, any other number is more likely a day or a year.
  private static let scales: Set<Double> = [4, 5, 10, 20, 100]
  private static let units: Set<String> = [
    "star", "stars", "point", "points", "pts", "stern", "sterne", "etoile", "etoiles", "estrella", "estrellas",
    "stella",
    "stelle", "estrela", "estrelas", "ster", "sterren", "点", "星", "分",
  ]

  private static func starsWithOwnScale(_ text: String) -> Double? {
    guard text.utf8.count <= longestRating else { return nil }
    if text.hasSuffix("%") { return decimal(String(text.dropLast()).stripped).map { $0 / 20 } }
    let text = withFractionSigns(text)
    guard let (given, total) = text.cut(at: "/") ?? text.cut(at: " out of ") ?? text.cut(at: " of ") else {
      return drawnStars(text)
    }
    guard let given = points(given), let total = points(total), scales.contains(total) else { return nil }
    return given * 5 / total
  }

  private static func drawnStars(_ text: String) -> Double? {
    let signs = text.unicodeScalars.filter { !" ☆✩♡🤍○◯□\u{FE0F}".unicodeScalars.contains($0) }
    let whole = signs.prefix(while: "★⭐🌟*✭✮❤♥🧡💛💚💙💜🖤💖💗🩷●⬤■📚📖".unicodeScalars.contains).count
    let rest = signs.dropFirst(whole)
    if rest.isEmpty { return Double(whole) }
    let fraction = rest.count == 1 ? rest.first.flatMap { fractions[$0] } : String(rest) == ".5" ? 0.5 : nil
    // A sparkle is half a star only beside whole ones.
    return whole > 0 || text == "½" ? fraction.map { Double(whole) + $0 } : nil
  }

  /// "4 ½" for "4 1/2". With nothing before it, or a year after it, "1/2" is left alone.
  private static func withFractionSigns(_ text: String) -> String {
    let spellings: [(StaticString, String)] = [("1/2", "½"), ("1/4", "¼"), ("3/4", "¾")]
    for (spelling, sign) in spellings {
      guard let (before, after) = text.cut(at: spelling), let last = before.utf8.last,
        after.utf8.first?.isDigit != true,
        last.isDigit ? text.hasPrefix(before + " ") : last == UInt8(ascii: "*") || last >= 0x80
      else { continue }
      return (before + sign + " " + after).stripped
    }
    return text
  }

  /// Whether what follows a number leaves it a rating: a unit, or words that a mark sets off and that are no month.
  private static func isRemark(_ text: String) -> Bool {
    guard !text.utf8.contains(where: { $0.isDigit || $0 == UInt8(ascii: "%") }) else { return false }
    guard let word = text.folded.pieces(between: " ").first, !units.contains(word) else { return true }
    return text.stripped.first?.isLetter == false && LooseDate.month(named: word) == nil
  }
}
