import Books
import Platform

/// How well a file fits a source, and whether it continues that source.
///
/// The rows decide, and not the name. `reading log.csv` continues the source `reading` if it has most of its rows.
/// A friend's Goodreads export has some of the same books, but added them on other days, so it starts a source.
///
/// The caller describes the file and the source, counts each row with one of the `add` methods, and then reads
/// `continuesSource`.
package struct SourceFit {
  /// Where the file is, compared with the source's last file.
  package enum Place {
    /// It has taken the place of the last file.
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

  // MARK: The file and the source

  package var kind: SourceKind
  package var place: Place
  package var fileRows: Int = 0
  package var sourceRows: Int = 0
  package var fileHeadings: Set<String> = []
  package var sourceHeadings: Set<String> = []
  /// The newest date in the source's last file.
  package var sourceDate: PartialDate?
  /// Whether the file's dates end earlier than those of the source's last file, or it was saved earlier.
  package var looksOlder: Bool = false

  package init(kind: SourceKind, place: Place) {
    self.kind = kind
    self.place = place
  }

  // MARK: Counts of rows

  /// The rows that are about a book of the source. Each counts in at most one of the next three.
  package var matched: Int = 0
  /// The matched rows with another date added.
  package var addedOnOtherDays: Int = 0
  /// The matched rows with other dates read, and no date added to confirm them.
  package var finishedOnOtherDays: Int = 0
  /// The matched rows with another rating or review, and no date added to confirm them.
  package var withOtherOpinions: Int = 0
  /// The matched rows with another title. They may be among those three too.
  package var retitled: Int = 0
  /// The matched rows that are just as the source has them.
  package var unchanged: Int = 0
  /// The rows of `addedOnOtherDays` whose new date is after `sourceDate`.
  package var addedAgainSince: Int = 0

  /// The books of the source's last file that this file lacks.
  package var missing: Int = 0
  /// The source's finished books that the file lacks.
  package var finishesMissing: Int = 0
  /// The source's finished books that the file has as finished in the same year, or has with no column of dates.
  package var finishesKept: Int = 0
  /// The source's finished books that the file has as finished in another year, or as not finished.
  package var finishesChanged: Int = 0

  /// The matched rows in which nothing suggests another reader or another year.
  package var agreeing: Int { notAddedOnOtherDays - finishedOnOtherDays - withOtherOpinions }

  private var notAddedOnOtherDays: Int { matched - addedOnOtherDays }

  package mutating func addUnchangedRow(isFinished: Bool) {
    matched += 1
    unchanged += 1
    if isFinished {
      finishesKept += 1
    }
  }

  package mutating func addChangedRow(from old: RowProfile, to new: RowProfile) {
    matched += 1
    if old.name.title != new.name.title {
      retitled += 1
    }
    countDisagreement(from: old, to: new)
    countFinish(from: old, to: new)
  }

  package mutating func addMissingRow(_ old: RowProfile) {
    missing += 1
    if !old.finishes.isEmpty {
      finishesMissing += 1
    }
  }

  private mutating func countDisagreement(from old: RowProfile, to new: RowProfile) {
    let likeness = RowLikeness(from: old, to: new)
    // The same date added shows that it is the same reader's row, whatever else has changed.
    if likeness.added == .same { return }

    if likeness.added == .different {
      addedOnOtherDays += 1
      if let sourceDate, let added = new.added, added > sourceDate {
        addedAgainSince += 1
      }
    } else if likeness.finished == .different {
      finishedOnOtherDays += 1
    } else if likeness.rating == .different || likeness.review == .different {
      withOtherOpinions += 1
    }
  }

  private mutating func countFinish(from old: RowProfile, to new: RowProfile) {
    guard !old.finishes.isEmpty else { return }

    let years = Set(old.finishes.map(\.year))
    let sharesYear = new.finishes.contains { years.contains($0.year) }
    if sharesYear || !new.stated.has(.readings) {
      finishesKept += 1
    } else {
      finishesChanged += 1
    }
  }

  // MARK: The decision

  package var continuesSource: Bool {
    if fileRows == 0 || sourceRows == 0 { return place == .samePath || place == .sameName }
    return kind == .sheet ? continuesSheet : continuesAccount
  }

  /// Whether the rows that the file shares with the source are clearly another reader's.
  package var isOtherAccount: Bool {
    // A service may move the date added of a book that changes shelves, but only to a day since the last export.
    let haveChangedShelves = place == .samePath && notAddedOnOtherDays > 0 && addedAgainSince == addedOnOtherDays
    return addedOnOtherDays > notAddedOnOtherDays && !haveChangedShelves
  }

  /// The rule for an export from a service.
  private var continuesAccount: Bool {
    // A list of one book has no other row that could show whose it is.
    if place == .samePath, fileRows == 1, sourceRows == 1 { return matched == 1 }
    if isOtherAccount { return false }
    if isOverHalf(notAddedOnOtherDays) { return true }
    if place == .samePath { return isAtLeastATenth(notAddedOnOtherDays) }
    return isAtLeastATenth(agreeing)
  }

  /// The rule for the reader's own sheet. The further it is from the last file's place, the more has to agree.
  private var continuesSheet: Bool {
    if isNextYearsSheet { return false }
    switch place {
    case .samePath: return isAtLeastATenth(matched)
    case .renamed, .namedAsCopy: return hasSimilarHeadings && isOverHalf(notAddedOnOtherDays)
    case .sameName: return isCopy
    case .elsewhere: return fileHeadings == sourceHeadings && isOverHalf(rowsThatShowACopy) && isCopy
    }
  }

  /// In a list of a few books, a row that differs is as likely another list's row for the same book.
  private var rowsThatShowACopy: Int {
    let shortestTellingList = 4
    return smallerSize < shortestTellingList ? unchanged : matched - retitled
  }

  /// Whether the file is a copy of the source's sheet, rather than another list with many of the same books.
  ///
  /// A list of owned books and a book club's list may overlap widely. But an older copy has at most a tenth of rows of
  /// its own, and a newer copy lacks at most a fifth of the source's rows, to the nearest row.
  private var isCopy: Bool {
    let hasFewRowsOfItsOwn = 10 * (fileRows - matched) <= fileRows
    let isOlderCopy = looksOlder && hasFewRowsOfItsOwn && isOverHalf(agreeing + withOtherOpinions)

    let lacksFewRows = missing <= (sourceRows + 2) / 5
    let isNewerCopy = lacksFewRows && isOverHalf(agreeing)
    return isOlderCopy || isNewerCopy
  }

  /// Whether the file starts a new year: it may carry over all the unread books, but has hardly any finished ones.
  private var isNextYearsSheet: Bool {
    let lacksNearlyAllFinishes = finishesMissing > 4 * finishesKept

    // In a file that takes the place of the last one, a single lost finish may just be a removed row.
    let takesPlaceOfLastFile = place == .samePath || place == .renamed
    let fewestLost = takesPlaceOfLastFile ? 2 : 1
    return lacksNearlyAllFinishes && finishesMissing + finishesChanged >= fewestLost
  }

  /// Whether three quarters of the shorter list of headings are in the other.
  private var hasSimilarHeadings: Bool {
    let shared = fileHeadings.intersection(sourceHeadings).count
    return 4 * shared >= 3 * min(fileHeadings.count, sourceHeadings.count)
  }

  /// The most rows that the file and the source could share. The two tests below measure against it.
  private var smallerSize: Int { min(fileRows, sourceRows) }

  private func isOverHalf(_ rows: Int) -> Bool { 2 * rows > smallerSize }
  private func isAtLeastATenth(_ rows: Int) -> Bool { rows > 0 && 10 * rows >= smallerSize }
}

extension SourceFit.Place {
  /// The place of a file while the source's last file is still there. The names are without their folders.
  package init(of name: String, beside lastName: String) {
    if name == lastName {
      self = .sameName
    } else if Self.listName(of: name) == Self.listName(of: lastName) {
      self = .namedAsCopy
    } else {
      self = .elsewhere
    }
  }

  /// The words of a file's name, without its extension and the marks of a copy: "Copy of", "(1)", "v2", "03-01".
  ///
  /// A year stays, since `2025.csv` is no copy of `2024.csv`.
  private static func listName(of fileName: String) -> [String] {
    let words = Path.stem(of: fileName).folded.split(separator: " ").map(String.init)
    return words.filter { word in
      let isCounter = word.isDigits && word.count != 4
      let isVersion = word.hasPrefix("v") && String(word.dropFirst()).isDigits
      let isPartOfCopyOf = word == "copy" || word == "of"
      return !isCounter && !isVersion && !isPartOfCopyOf
    }
  }
}
