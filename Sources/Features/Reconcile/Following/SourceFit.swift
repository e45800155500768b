import Books
import Platform

/// How well a file fits a source, and whether it continues that source.
///
/// The rows decide, and not the name. `reading log.csv` continues the source `reading` if it has most of its rows.
/// A friend's Goodreads export has some of the same books, but added them on other days, so it starts a source.
package struct SourceFit {
  /// Where the file lies, beside the source's last file.
  package enum Place {
    case samePath
    /// The last file is gone or on another device, so this may be it in another place.
    case renamed
    /// The last file is still there, and this one is named as copies are: `reading (1).csv`.
    case namedAsCopy
    /// The last file is still there, in another folder.
    case sameName
    /// The last file is still there, under another name.
    case elsewhere
  }

  package var kind: SourceKind
  package var place: Place
  package var fileRows: Int = 0
  package var sourceRows: Int = 0
  package var fileHeadings: Set<String> = []
  package var sourceHeadings: Set<String> = []
  /// The newest date in the source's last file.
  package var sourceDate: PartialDate?
  /// The file's dates end earlier than those of the source's last file, or it was saved earlier.
  package var looksOlder: Bool = false

  /// The rows that are about a book of the source.
  package var matched: Int = 0
  // Each of those counts in at most one of these three.
  package var addedOnOtherDays: Int = 0
  package var finishedOnOtherDays: Int = 0
  package var withOtherOpinions: Int = 0
  /// Those added on other days, whose new day is after all that the source has.
  package var addedAgainSince: Int = 0

  /// The books of the source's last file that this one lacks.
  package var missing: Int = 0
  /// The finished books among those, and the finished books that it has with the same year.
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
      if let sourceDate, let added = new.added, added > sourceDate { addedAgainSince += 1 }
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
    missing += 1
    if !old.finishes.isEmpty { finishesMissing += 1 }
  }

  /// The rows of which nothing says that they are another reader's, or another year's.
  package var agreeing: Int { matched - addedOnOtherDays - finishedOnOtherDays - withOtherOpinions }

  package var continuesSource: Bool {
    if fileRows == 0 || sourceRows == 0 { return place == .samePath || place == .sameName }
    return kind == .sheet ? continuesSheet : continuesAccount
  }

  /// Whether the rows that it shares with the source are plainly another reader's.
  package var isOtherAccount: Bool {
    let addedAsBefore = matched - addedOnOtherDays
    // A service may move the date added of a book that changes shelves.
    let haveChangedShelves = place == .samePath && addedAsBefore > 0 && addedAgainSince == addedOnOtherDays
    return addedOnOtherDays > addedAsBefore && !haveChangedShelves
  }

  private var continuesAccount: Bool {
    // A list of one book has no other row that could show whose it is.
    if place == .samePath, fileRows == 1, sourceRows == 1 { return matched == 1 }
    guard !isOtherAccount else { return false }
    if isMost(matched - addedOnOtherDays) { return true }
    return isSome(place == .samePath ? matched - addedOnOtherDays : agreeing)
  }

  private var continuesSheet: Bool {
    guard !isNextYearsSheet else { return false }
    switch place {
    case .samePath: return isSome(matched)
    case .renamed, .namedAsCopy: return hasSimilarHeadings && isMost(matched - addedOnOtherDays)
    case .sameName: return isCopy
    case .elsewhere: return fileHeadings == sourceHeadings && isCopy
    }
  }

  /// Two lists may have many books in common, as those that are owned and those of a book club. A newer copy lacks
  /// hardly any of the source's rows, and an older one has hardly any of its own.
  private var isCopy: Bool {
    let lacksFew = missing <= (sourceRows + 2) / 5
    let bringsFew = 10 * (fileRows - matched) <= fileRows
    if looksOlder, bringsFew, isMost(agreeing + withOtherOpinions) { return true }
    return lacksFew && isMost(agreeing)
  }

  /// It may carry over all the unread books, but it has hardly any of the old sheet's readings.
  private var isNextYearsSheet: Bool {
    let fewest = place == .samePath || place == .renamed ? 2 : 1
    return finishesMissing > 4 * finishesKept && finishesMissing + finishesChanged >= fewest
  }

  private var hasSimilarHeadings: Bool {
    let shared = fileHeadings.intersection(sourceHeadings).count
    return 4 * shared >= 3 * min(fileHeadings.count, sourceHeadings.count)
  }

  private func isMost(_ rows: Int) -> Bool { 2 * rows > min(fileRows, sourceRows) }
  private func isSome(_ rows: Int) -> Bool { rows > 0 && 10 * rows >= min(fileRows, sourceRows) }
}

extension SourceFit.Place {
  /// For a file that lies beside the source's last one. The names are without their folders.
  package init(of name: String, beside lastName: String) {
    if name == lastName {
      self = .sameName
    } else if Self.listName(of: name) == Self.listName(of: lastName) {
      self = .namedAsCopy
    } else {
      self = .elsewhere
    }
  }

  /// Without the extension, and without what marks a copy: "Copy of", "(1)", "v2", a month and a day. A year stays,
  /// since `2025.csv` is no copy of `2024.csv`.
  private static func listName(of fileName: String) -> [String] {
    let words = Path.stem(of: fileName).folded.split(separator: " ").map(String.init)
    return words.filter { word in
      let isCounter = word.isDigits && word.count != 4
      let isVersion = word.hasPrefix("v") && String(word.dropFirst()).isDigits
      return !isCounter && !isVersion && word != "copy" && word != "of"
    }
  }
}
