/// Which comes first in a date such as 03/04/2021.
package enum DateOrder: String, CaseIterable, Sendable {
  case dmy, mdy
}

/// A date as people and programs write them. A time of day is dropped, and the day stays the one written.
///
/// "4 March 2021" is certain. "03/04/2021" is either 3 April or 4 March, and the rest of its column has to decide.
package enum LooseDate: Equatable, Sendable {
  case certain(PartialDate)
  /// Two numbers and then the year. At least one order gives a date. With dots, the day is by custom first.
  case ordered(dayFirst: PartialDate?, monthFirst: PartialDate?, hasDots: Bool)

  /// In bytes.
  private static let longestText: Int = 64

  package init?(_ text: String) {
    guard text.utf8.count <= Self.longestText else { return nil }

    let parts = text.narrowed.withBytes { DateParts($0) }
    guard let date = parts?.date else { return nil }
    self = date
  }

  /// The number of the month, from 1. `word` is folded.
  package static func month(named word: String) -> Int? { DateWords.months[word] }

  package func date(in order: DateOrder) -> PartialDate? {
    switch self {
    case .certain(let date): date
    case .ordered(let dayFirst, let monthFirst, _): order == .dmy ? dayFirst : monthFirst
    }
  }
}
