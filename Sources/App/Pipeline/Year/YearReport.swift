import Books
import Collage
import Platform

/// What making a year's cards did.
package struct YearReport: Sendable {
  /// A card that is in its file.
  package struct Entry: Sendable {
    package let card: YearCard
    package let path: String
    package let artwork: Artwork
    package let picture: Picture
    /// False if the file already held this picture.
    package let isChanged: Bool
  }

  /// A card that the year has too little for.
  package struct SkippedCard: Sendable {
    package let card: YearCard
    package let reason: String
  }

  package var statistics: Statistics = Statistics()
  package var entries: [Entry] = []
  package var skipped: [SkippedCard] = []
  package var files: FileChanges = FileChanges()
  /// Why the year got no card at all, although its folder was tidied.
  package var failure: YearError?
  /// In a run, why no year's cards have the book that was picked.
  package var pickProblem: String?
  /// In a run, what the cards of each year were made with.
  var choices: [Period: YearChoices] = [:]

  /// Each warning once, however many cards it concerns.
  package var warnings: [CollageWarning] { entries.flatMap(\.picture.warnings).withoutRepeats(by: \.self) }

  var changedPaths: [String] { entries.filter(\.isChanged).map(\.path) }
}

/// Why a year's cards cannot be made.
package enum YearError: Error, CustomStringConvertible {
  /// `others` are the years in which some book was finished.
  case noBooks(year: Period, others: [Int], isFiltered: Bool)
  case pickNotInYear(title: String, year: Period)
  case pickIsPrivate(title: String)

  package var description: String {
    switch self {
    case .noBooks(let year, let others, let isFiltered):
      let noBook = isFiltered ? "no book that matches" : "no book"
      return "\(noBook) was finished in \(year); " + Self.advice(givenYears: others)
    case .pickIsPrivate(let title):
      return "--pick: \"\(title)\" is private; --include-private lets private books in"
    case .pickNotInYear(let title, let year):
      return "--pick: \"\(title)\" is not among the books finished in \(year)"
    }
  }

  private static func advice(givenYears years: [Int]) -> String {
    if years.isEmpty { return "nor in any other year. `shelfie edit BOOK --finished DATE` gives a book its date" }
    return "years with some: " + years.map(String.init).joined(separator: ", ")
  }
}
