import Books

/// How far a file goes back from its source's present state, when its newest date is earlier than the last file's.
///
/// A reader who removes their newest book, or corrects its date, takes one step back. An old export takes many: it
/// lacks every day since, and its other rows are as they once were.
package struct Setback {
  /// The file's own newest date.
  private let newest: PartialDate
  private let today: Int
  private var lostDates: Set<PartialDate> = []
  /// Rows that are as they once were, or that have lost more than a date.
  private var otherStepsBack: Int = 0
  /// Rows that the source has never had in this form. A new average rating alone does not count.
  package private(set) var unseenRows: Int = 0

  /// In days. A date that goes back further was not mistyped.
  private static let longestSlip: Int = 730

  /// `now` is in seconds since 1970.
  package init(newest: PartialDate, now: Int) {
    self.newest = newest
    today = now / 86400
  }

  package var stepsBack: Int { lostDates.count + otherStepsBack }

  package mutating func addMissingRow(_ old: RowProfile) {
    if let date = lostDate(of: old) { lostDates.insert(date) }
  }

  package mutating func addNewRow() { unseenRows += 1 }

  package mutating func addChangedRow(from old: RowProfile, to new: RowProfile, isAsItOnceWas: Bool) {
    guard let date = lostDate(of: old) else {
      if isAsItOnceWas {
        otherStepsBack += 1
      } else if old.readersCells != new.readersCells {
        unseenRows += 1
      }
      return
    }
    lostDates.insert(date)
    let hasLostReview = RowLikeness(from: old, to: new).review == .emptied
    if hasLostReview || date.dayNumber - newest.dayNumber > Self.longestSlip { otherStepsBack += 1 }
  }

  private func lostDate(of old: RowProfile) -> PartialDate? {
    guard let date = old.latestActivity, date > newest, date.dayNumber <= today + 1 else { return nil }
    return date
  }
}
