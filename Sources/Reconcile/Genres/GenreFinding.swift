/// A genre that a book's tags, subjects, title or synopsis support.
package struct GenreFinding: Hashable, Sendable {
  package struct Evidence: Hashable, Sendable {
    package enum Place: String, Sendable {
      case tag, subject, title, synopsis
    }

    package let place: Place
    /// The whole tag or subject, or the phrase found in the title or synopsis.
    package let text: String
    package let points: Double
  }

  package let genre: String
  /// Strongest first.
  package let evidence: [Evidence]

  package var points: Double { evidence.reduce(0) { $0 + $1.points } }
}
