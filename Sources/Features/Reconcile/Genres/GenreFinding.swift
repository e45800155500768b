/// A genre of a book, and what speaks for it.
package struct GenreFinding: Hashable, Sendable {
  package struct Evidence: Hashable, Sendable {
    package enum Place: String, Sendable {
      case tag, subject, title, publisher, synopsis
      /// The model's reading of the words, or of the author's name. Its points are tenths of certainty.
      case model
      /// The author's other books in the catalog, likewise.
      case author
    }

    package let place: Place
    /// The whole tag, subject or publisher, the phrase that was found, or what the model read.
    package let text: String
    package let points: Double
  }

  package let genre: String
  /// Strongest first.
  package let evidence: [Evidence]

  package var points: Double { evidence.reduce(0) { $0 + $1.points } }
}
