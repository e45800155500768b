import Books
import Collage

/// What only the reader can say about a year.
package struct YearChoices: Sendable {
  /// The id of the reader's book of the year.
  package var pick: Int?
  package var goal: Int?
}

/// Which cards of which year to make.
package struct YearRequest: Sendable {
  package var year: Period
  package var filter: Filter = Filter()
  package var cards: [YearCard] = YearCard.usual
  package var isPortrait: Bool = false
  /// With none, the colours follow the cover of the best book.
  package var theme: Theme?
  package var choices: YearChoices = YearChoices()
  /// The number of the highlight for the quote card.
  package var quote: Int?
  package var handle: String?
  /// The year counts as over, although it may have days left.
  package var isFinal: Bool = false

  package init(year: Period) { self.year = year }
}
