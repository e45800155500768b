import Books

/// How well a file fits a source, and whether it continues that source.
///
/// The rows decide, and not the name. `reading log.csv` continues the source `reading` if it has most of its rows.
/// A friend's Goodreads export has some of the same books, but added them on other days, so it starts a source.
package struct SourceFit {
  /// Where the file lies, beside the source's last file.
  package enum Place {
    case samePath
    /// The last file is no longer there, so this may be it under another name.
    case renamed
    case sameName
    case elsewhere
  }

  package var kind: SourceKind
  package var place: Place
  package var fileRows: Int = 0
  package var sourceRows: Int = 0
  package var fileHeadings: Set<String> = []
  package var sourceHeadings: Set<String> = []

  /// The rows that are about a book of the source.
  package var matched: Int = 0
  // Each of those counts in at most one of these three.
  package var addedOnOtherDays: Int = 0
  package var finishedOnOtherDays: Int = 0
  package var withOtherOpinions: Int = 0

  /// The source's finished books that the file lacks, and those that it has with the same year.
  package var finishesMissing: Int = 0
  package var finishesKept: Int = 0
  /// Those that it has with another year, or with none.
  package var finishesChanged: Int = 0

  package init(kind: SourceKind, place: Place) {
    self.kind = kind
    self.place = place
  }

  package mutating func addUnchangedRow(isFinished: Bool) {
    matched += 1
    if isFinished { finishesKept += 1 }
  }

  package mutating func addChangedRow(from old: RowProfile, to new: RowProfile) {
    matched += 1
    let likeness = RowLikeness(from: old, to: new)
    if likeness.added == .different {
      addedOnOtherDays += 1
    } else if likeness.added != .same, likeness.finished == .different {
      finishedOnOtherDays += 1
    } else if likeness.added != .same, likeness.rating == .different || likeness.review == .different {
      withOtherOpinions += 1
    }
    guard !old.finishes.isEmpty else { return }
    let years = Set(old.finishes.map(\.year))
    if !new.stated.has(.readings) || new.finishes.contains(where: { years.contains($0.year) }) {
      finishesKept += 1
    } else {
      finishesChanged += 1
    }
  }

  package mutating func addMissingRow(_ old: RowProfile) {
    if !old.finishes.isEmpty { finishesMissing += 1 }
  }

  /// The rows of which nothing says that they are another reader's, or another year's.
  package var agreeing: Int { matched - addedOnOtherDays - finishedOnOtherDays - withOtherOpinions }

  package var continuesSource: Bool {
    if fileRows == 0 || sourceRows == 0 { return place == .samePath || place == .sameName }
    return kind == .sheet ? continuesSheet : continuesAccount
  }

  /// Whether the rows that it shares with the source are plainly another reader's.
  package var isOtherAccount: Bool { addedOnOtherDays > matched - addedOnOtherDays }

  private var continuesAccount: Bool {
    // A service may move the date added of a book that changes shelves.
    if place == .samePath, fileRows == 1, sourceRows == 1 { return matched == 1 }
    guard !isOtherAccount else { return false }
    if isMost(matched - addedOnOtherDays) { return true }
    return isSome(place == .samePath ? matched - addedOnOtherDays : agreeing)
  }

  private var continuesSheet: Bool {
    guard !isNextYearsSheet else { return false }
    switch place {
    case .samePath: return isSome(matched)
    case .renamed: return hasSimilarHeadings && isMost(matched - addedOnOtherDays)
    case .sameName: return isMost(agreeing + withOtherOpinions)
    // Two lists may have many books in common, as those that were read and those that are owned.
    case .elsewhere: return fileHeadings == sourceHeadings && isMost(agreeing)
    }
  }

  /// It may carry over all the unread books, but it has none of the old sheet's readings.
  private var isNextYearsSheet: Bool {
    let fewest = place == .samePath || place == .renamed ? 2 : 1
    return finishesKept == 0 && finishesMissing > 0 && finishesMissing + finishesChanged >= fewest
  }

  private var hasSimilarHeadings: Bool {
    let shared = fileHeadings.intersection(sourceHeadings).count
    return 4 * shared >= 3 * min(fileHeadings.count, sourceHeadings.count)
  }

  private func isMost(_ rows: Int) -> Bool { 2 * rows > min(fileRows, sourceRows) }
  private func isSome(_ rows: Int) -> Bool { rows > 0 && 10 * rows >= min(fileRows, sourceRows) }
}
