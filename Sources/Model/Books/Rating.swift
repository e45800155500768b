/// More than zero and at most five stars, to a hundredth. An unrated book has no rating.
package struct Rating: Hashable, Comparable, Sendable, TextCodable {
  package let hundredths: Int

  package init?(hundredths: Int) {
    guard (1...500).contains(hundredths) else { return nil }
    self.hundredths = hundredths
  }

  package init?(stars: Double) {
    guard stars > 0, stars <= 5 else { return nil }
    self.init(hundredths: Int((stars * 100).rounded()))
  }

  package init?(_ text: String) {
    guard let stars = Double(text) else { return nil }
    self.init(stars: stars)
  }

  package var stars: Double { Double(hundredths) / 100 }

  /// Whether it has part stars, and `whole` is the nearest whole number of them. A half may go either way.
  package func rounds(to whole: Rating) -> Bool {
    guard !isWholeStars, whole.isWholeStars else { return false }

    // Less than one star rounds up, since there is no rating of zero.
    let atLeastOneStar = max(hundredths, 100)
    return abs(atLeastOneStar - whole.hundredths) <= 50
  }

  private var isWholeStars: Bool { hundredths % 100 == 0 }

  /// `4`, `4.5` or `4.25`.
  package var description: String {
    let whole = hundredths / 100
    let firstDecimal = hundredths / 10 % 10
    let secondDecimal = hundredths % 10

    if secondDecimal != 0 { return "\(whole).\(firstDecimal)\(secondDecimal)" }
    if firstDecimal != 0 { return "\(whole).\(firstDecimal)" }
    return String(whole)
  }

  package static func < (left: Rating, right: Rating) -> Bool { left.hundredths < right.hundredths }
}
