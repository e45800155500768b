/// Keeps track of the candidate with the most points, for a choice that must not be a tie.
struct BestMatch {
  /// Nil while there is no candidate, or several have the most points.
  private(set) var index: Int?
  /// Nil while there is no candidate.
  private var mostPoints: Int?

  mutating func consider(_ candidate: Int, points: Int) {
    if let mostPoints, points < mostPoints { return }

    let isTie = points == mostPoints
    index = isTie ? nil : candidate
    mostPoints = points
  }
}
