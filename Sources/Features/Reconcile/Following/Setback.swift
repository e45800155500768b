import Books

/// How far a file goes back from its source's present state, which shows whether it is an old copy.
///
/// A reader who removes their newest book, or corrects its date, takes one step back. An old export takes many: it
/// lacks every day since, and its other rows are as they once were. `AgeRules` decides by the number of steps.
package struct Setback {
  /// The file's own newest date.
  private let newest: PartialDate
  /// In days since 1970.
  private let today: Int
  /// The dates after `newest` that the source has, and the file does not. Each is one step, however many rows have it.
  private var lostDates: Set<PartialDate> = []
  /// The rows that are as they once were, or that have lost more than a date. Each is one step.
  private var otherStepsBack: Int = 0
  /// The rows that the source has never had in this form. A new average rating alone does not count.
  package private(set) var unseenRows: Int = 0

  /// A date that goes back by more days than this was not merely corrected.
  private static let mostDaysInCorrection: Int = 730

  /// `now` is in seconds since 1970.
  package init(newest: PartialDate, now: Int) {
    self.newest = newest
    today = Days.number(at: now)
  }

  package var stepsBack: Int { lostDates.count + otherStepsBack }

  /// Counts a record of the source that the file lacks.
  package mutating func addMissingRow(_ old: RowProfile) {
    guard let date = lostDate(of: old) else { return }
    lostDates.insert(date)
  }

  /// Counts a row for which the source has no record.
  package mutating func addNewRow() { unseenRows += 1 }

  /// Counts a row that differs from its record. `isAsItOnceWas` says that an earlier file had just this row.
  package mutating func addChangedRow(from old: RowProfile, to new: RowProfile, isAsItOnceWas: Bool) {
    if let date = lostDate(of: old) {
      lostDates.insert(date)

      let hasLostReview = RowLikeness(from: old, to: new).review == .emptied
      let goesFarBack = date.dayNumber - newest.dayNumber > Self.mostDaysInCorrection
      if hasLostReview || goesFarBack {
        otherStepsBack += 1
      }
    } else if isAsItOnceWas {
      otherStepsBack += 1
    } else if old.editableCellsHash != new.editableCellsHash {
      unseenRows += 1
    }
  }

  /// The row's newest date, if it is after all of the file's dates, and is not in the future in every time zone.
  private func lostDate(of old: RowProfile) -> PartialDate? {
    guard let date = old.latestActivity, date > newest, date.dayNumber <= today + 1 else { return nil }
    return date
  }
}
