import Books
import Collage
import Platform

/// Which cards of which year to make.
package struct YearRequest: Sendable {
  package var year: Period
  package var filter: Filter = Filter()
  package var cards: [YearCard] = YearCard.allCases
  package var isPortrait: Bool = false
  /// With none, the best book's cover chooses.
  package var theme: Theme?
  /// The id of the reader's book of the year.
  package var pick: Int?
  package var goal: Int?

  package init(year: Period) { self.year = year }
}

package struct YearReport: Sendable {
  package struct Entry: Sendable {
    package let card: YearCard
    package let path: String
    package let artwork: Artwork
    package let picture: Picture
    package let isChanged: Bool
  }

  package var statistics: Statistics = Statistics()
  package var entries: [Entry] = []
  package var skipped: [(card: YearCard, reason: String)] = []
  package var files: FileChanges = FileChanges()
  /// Why the year got no card at all, where its folder was tidied all the same.
  package var failure: YearError?

  /// Each once, however many cards it touched.
  package var warnings: [CollageWarning] { entries.flatMap(\.picture.warnings).withoutRepeats { $0 } }
}

package enum YearError: Error, CustomStringConvertible {
  case noBooks(year: Period, others: [Int], isFiltered: Bool)
  case pickNotInYear(title: String, year: Period)
  case pickIsPrivate(title: String)

  package var description: String {
    switch self {
    case .noBooks(let year, let others, let isFiltered):
      "no book \(isFiltered ? "that matches " : "")was finished in \(year); "
        + (others.isEmpty
          ? "nor in any other year. `shelfie edit BOOK --finished DATE` gives a book its date"
          : "years with some: " + others.map(String.init).joined(separator: ", "))
    case .pickIsPrivate(let title): "--pick: \"\(title)\" is private; --include-private lets private books in"
    case .pickNotInYear(let title, let year): "--pick: \"\(title)\" is not among the books finished in \(year)"
    }
  }
}
