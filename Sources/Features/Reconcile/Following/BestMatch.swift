/// Keeps track of the candidate with the most points, for a choice that must not be a tie.
struct BestMatch {
  /// Nil while there is no candidate, or several have the most points.
  private(set) var index: Int?
  private var points: Int = -1

  mutating func consider(_ candidate: Int, points: Int) {
    if points > self.points {
      index = candidate
      self.points = points
    } else if points == self.points {
      index = nil
    }
  }
}
