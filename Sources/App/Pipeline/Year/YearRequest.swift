import Books
import Collage

/// Which cards of which year to make.
package struct YearRequest: Sendable {
  package var year: Period
  package var filter: Filter = Filter()
  package var cards: [YearCard] = YearCard.allCases
  package var isPortrait: Bool = false
  /// With none, the colours follow the cover of the best book.
  package var theme: Theme?
  /// The id of the reader's book of the year.
  package var pick: Int?
  package var goal: Int?

  package init(year: Period) { self.year = year }
}
