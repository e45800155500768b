/// Ratings as people write them. A date, a rank or a range that merely starts with a digit is not a rating.
extension LooseNumber {
  /// Stars out of five in "4.5", "4/5", "8/10", "80%", "4 stars", "4 1/2" or "★★★★☆". Zero stands for unrated.
  ///
  /// `scale` applies to a rating that does not say what it is out of.
  package static func stars(_ text: String, outOf scale: Double = 5) -> Double? {
    let stars: Double?
    if let points = points(text) {
      stars = points * 5 / scale
    } else {
      stars = starsWithOwnScale(text)
    }

    guard let stars, (0...5).contains(stars) else { return nil }
    return stars
  }

  /// The number in a rating that does not say what it is out of: "8", "4½ stars" or "4 - liked it".
  package static func points(_ text: String) -> Double? {
    if let plain = decimal(text) { return plain }
    guard text.utf8.count <= longestText else { return nil }

    let scalars = withFractionSigns(text).unicodeScalars
    let number = scalars.prefix { "0123456789.,".unicodeScalars.contains($0) }
    guard var points = decimal(String(number)) else { return nil }

    var rest = scalars[number.endIndex...].drop { $0 == " " }
    if let sign = rest.first, let fraction = fractions[sign] {
      points += fraction
      rest = rest.dropFirst()
    }
    return isUnitOrRemark(String(rest)) ? points : nil
  }

  /// "80%", "8/10", "4 out of 5" or "★★★★☆".
  private static func starsWithOwnScale(_ text: String) -> Double? {
    guard text.utf8.count <= longestText else { return nil }

    if text.hasSuffix("%") {
      guard let percent = decimal(String(text.dropLast()).stripped) else { return nil }
      return percent / 20
    }

    let text = withFractionSigns(text)
    let sides = text.cut(at: "/") ?? text.cut(at: " out of ") ?? text.cut(at: " of ")
    guard let sides else { return drawnStars(text) }
    guard let given = points(sides.before), let scale = points(sides.after), scales.contains(scale) else { return nil }
    return given * 5 / scale
  }

  /// Counts the signs in "★★★☆☆", "***½" or "⭐⭐⭐.5".
  private static func drawnStars(_ text: String) -> Double? {
    let signs = text.unicodeScalars.filter { !ignoredSigns.unicodeScalars.contains($0) }
    let whole = signs.prefix(while: wholeStarSigns.unicodeScalars.contains).count
    let rest = signs.dropFirst(whole)
    if rest.isEmpty { return Double(whole) }

    // A sparkle is half a star only beside whole ones.
    guard whole > 0 || text == "½" else { return nil }
    if rest.count == 1, let sign = rest.first, let fraction = fractions[sign] { return Double(whole) + fraction }
    if String(rest) == ".5" { return Double(whole) + 0.5 }
    return nil
  }

  /// "4½" for "4 1/2". With nothing before it, or a digit after it, "1/2" is left alone.
  private static func withFractionSigns(_ text: String) -> String {
    let spellings: [(StaticString, String)] = [("1/2", "½"), ("1/4", "¼"), ("3/4", "¾")]
    for (spelling, sign) in spellings {
      guard let (before, after) = text.cut(at: spelling), let lastByte = before.utf8.last else { continue }
      guard after.utf8.first?.isDigit != true else { continue }

      // A number needs a space before its fraction, since "11/2" is something else.
      let followsNumber = lastByte.isDigit && text.hasPrefix(before + " ")
      let followsDrawnStar = lastByte == UInt8(ascii: "*") || lastByte.isBeyondASCII
      if followsNumber || followsDrawnStar { return (before + sign + " " + after).stripped }
    }
    return text
  }

  /// Whether a number is still a rating with this text after it.
  ///
  /// It is with no words, with a unit ("4 stars"), and with a remark after punctuation ("4 - liked it") unless that is
  /// a month ("4-May").
  private static func isUnitOrRemark(_ text: String) -> Bool {
    let hasNumber = text.utf8.contains { $0.isDigit || $0 == UInt8(ascii: "%") }
    guard !hasNumber else { return false }

    guard let firstWord = text.folded.pieces(between: " ").first else { return true }
    if ratingUnits.contains(firstWord) { return true }

    let startsWithPunctuation = text.stripped.first?.isLetter == false
    return startsWithPunctuation && LooseDate.month(named: firstWord) == nil
  }

  private static let wholeStarSigns: String = "★⭐🌟*✭✮❤♥🧡💛💚💙💜🖤💖💗🩷●⬤■📚📖"
  /// Spaces, empty stars, and the selector that makes a sign an emoji.
  private static let ignoredSigns: String = " ☆✩♡🤍○◯□\u{FE0F}"
  private static let fractions: [Unicode.Scalar: Double] = [
    "½": 0.5, "¼": 0.25, "¾": 0.75, "✨": 0.5, "💫": 0.5, "⯪": 0.5, "💔": 0.5, "◐": 0.5,
  ]
  /// After a slash, any other number is more likely a day or a year.
  private static let scales: Set<Double> = [4, 5, 10, 20, 100]
  private static let ratingUnits: Set<String> = [
    "star", "stars", "point", "points", "pts", "stern", "sterne", "etoile", "etoiles", "estrella", "estrellas",
    "stella", "stelle", "estrela", "estrelas", "ster", "sterren", "点", "星", "分",
  ]
}
