/// A genre of a book, and the evidence for it. `explain` prints these.
package struct GenreFinding: Hashable, Sendable {
  /// One thing that supports a genre.
  package struct Evidence: Hashable, Sendable {
    /// Where the evidence was found.
    package enum Place: String, Sendable {
      case tag, subject, title, publisher, synopsis
      /// The model's reading of the words, or of the author's name. Ten points would be certainty.
      case model
      /// The author's other books in the catalog. Ten points would mean that they all have just this genre.
      case author
    }

    package let place: Place
    /// The whole tag, subject or publisher, the phrase that was found, or what the model read.
    package let text: String
    package let points: Double
  }

  package var genre: String
  /// Strongest first.
  package let evidence: [Evidence]

  package var points: Double { evidence.reduce(0) { $0 + $1.points } }
}
