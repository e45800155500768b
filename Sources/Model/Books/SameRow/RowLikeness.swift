/// How a row that has left a list compares, cell by cell, with one that has arrived.
///
/// Suppose that "The Golden Compass" is gone, and "Northern Lights" is new. The titles differ, but the author is the
/// same and both were added on 7 January 2024. A book that is really new would have been added today. So the reader has
/// switched editions, and `isSameBook` holds.
package struct RowLikeness {
  /// How one kind of cell compares.
  package enum Cell {
    case same, different
    /// The old row had a value, and the new one's cell is empty.
    case emptied
    /// A value is missing or too vague to compare.
    case unknown

    fileprivate var isChanged: Bool { self == .different || self == .emptied }
  }

  /// How the titles compare.
  private enum Titles { case same, mistyped, otherSubtitle, different }

  package let added: Cell
  package let finished: Cell
  package let review: Cell
  package let rating: Cell
  private let notes: Cell
  private let isbn: Cell
  private let year: Cell
  private let authors: Cell
  private let titles: Titles
  /// Whether their numbers in a series differ.
  private let isOtherVolume: Bool
  private let haveSameKey: Bool

  /// Only the latest dates of a long log are compared loosely, since each is compared with every other.
  private static let mostDatesCompared: Int = 8

  /// `haveSameKey` says that both have one id, in a list that has not been renumbered.
  package init(from old: RowProfile, to new: RowProfile, haveSameKey: Bool = false) {
    added = Self.compare(added: old.added, new.added)
    finished = Self.compare(finishes: old.finishes, new.finishes, isStated: new.stated.has(.readings))
    review = Self.compare(old.review, new.review, isStated: new.stated.has(.review))
    notes = Self.compare(old.notes, new.notes, isStated: new.stated.has(.notes))
    rating = Self.compare(old.rating, new.rating, isStated: new.stated.has(.rating))
    isbn = Self.compare(old.isbn, new.isbn, isStated: false)
    year = Self.compare(old.year, new.year, isStated: false)
    authors = Self.compareAuthors(old, new)
    titles = Self.compareTitles(old, new)
    isOtherVolume = Self.compare(old.seriesNumber, new.seriesNumber, isStated: false) == .different
    self.haveSameKey = haveSameKey
  }

  package var isSameBook: Bool {
    if isOtherVolume, titles != .same { return false }

    switch (titles, authors) {
    case (.same, .different), (.mistyped, .different), (.otherSubtitle, .different):
      // "Poems" by another poet is another book, unless the reader's own cells are unchanged.
      return isConfirmed || isSupportedByKey
    case (.same, _):
      return !isOtherVolume || isConfirmed
    case (.mistyped, _):
      return added != .different || haveSameKey
    case (.otherSubtitle, _):
      // "Dune: Messiah" is not "Dune".
      return isConfirmed || haveSameKey || !isContradicted
    case (.different, .same):
      // Several books by one author are often added on one day. A book of another year needs more evidence.
      if year == .different, !sharesDistinctiveCell { return false }
      return isConfirmed || isSupportedByKey
    case (.different, .different):
      // A translation may spell its author in another script.
      let sharesDate = added == .same || finished == .same
      return review == .same && sharesDate && !isContradicted
    case (.different, _):
      let isIdentified = haveSameKey || isbn == .same || review == .same
      return isIdentified && !isContradicted
    }
  }

  /// A score for how much agrees. If two rows may both be the book, the one with more points is chosen.
  package var points: Int {
    var points = [added, finished, review, notes, isbn, authors].count { $0 == .same }
    if haveSameKey { points += 1 }

    switch titles {
    case .same: points += 2
    case .mistyped, .otherSubtitle: points += 1
    case .different: break
    }
    return points
  }

  /// Whether the rows may describe different occasions, such as two readings in a log or two readers' accounts.
  package var hasOtherDates: Bool { added == .different || finished == .different }

  // MARK: Evidence

  /// The date added outweighs the other cells, since a reader changes those from day to day.
  private var isConfirmed: Bool {
    if added == .same { return true }
    return sharesDistinctiveCell && !isContradicted
  }

  private var isSupportedByKey: Bool { haveSameKey && !isContradicted }

  /// Two different books hardly ever have one of these cells in common.
  private var sharesDistinctiveCell: Bool { [finished, review, notes, isbn].contains(.same) }

  private var isContradicted: Bool { added == .different || finished.isChanged || review.isChanged }

  // MARK: Comparing cells

  /// `isStated` is true if the new row's file has a column for the value.
  private static func compare<Value: Equatable>(_ old: Value?, _ new: Value?, isStated: Bool) -> Cell {
    guard let old else { return .unknown }
    guard let new else { return isStated ? .emptied : .unknown }
    return old == new ? .same : .different
  }

  /// One moment falls on two days in two time zones. A year or a month says too little to confirm anything.
  private static func compare(added old: PartialDate?, _ new: PartialDate?) -> Cell {
    guard let old, let new else { return .unknown }
    if old == new, old.day != nil { return .same }
    if old.isCompatible(with: new) || abs(old.dayNumber - new.dayNumber) <= 1 { return .unknown }
    return .different
  }

  private static func compare(finishes old: [PartialDate], _ new: [PartialDate], isStated: Bool) -> Cell {
    guard !old.isEmpty else { return .unknown }
    guard !new.isEmpty else { return isStated ? .emptied : .unknown }

    let oldDays = Set(old.filter { $0.day != nil })
    if new.contains(where: oldDays.contains) { return .same }

    let latestNew = new.suffix(mostDatesCompared)
    let mayAgree = old.suffix(mostDatesCompared).contains { date in latestNew.contains(where: date.isCompatible) }
    return mayAgree ? .unknown : .different
  }

  private static func compareAuthors(_ old: RowProfile, _ new: RowProfile) -> Cell {
    if old.surname.isEmpty || new.surname.isEmpty { return .unknown }
    guard old.surname == new.surname || Typo.explainsDifference(old.surname, new.surname) else { return .different }

    // Emily Brontë is not Charlotte Brontë, but "Brontë" alone may be either.
    let oldName = old.name.contributors.first?.name.folded
    let newName = new.name.contributors.first?.name.folded
    let haveSameInitial = oldName?.first == newName?.first
    let isSurnameAlone = oldName == old.surname || newName == new.surname
    return haveSameInitial || isSurnameAlone ? .same : .different
  }

  private static func compareTitles(_ old: RowProfile, _ new: RowProfile) -> Titles {
    if old.title.isEmpty || new.title.isEmpty { return .different }
    if old.title == new.title { return .same }
    if Typo.explainsDifference(old.title, new.title) { return .mistyped }
    if TitleKey.clearlyDiffer(old.name.title, new.name.title) { return .different }
    return .otherSubtitle
  }
}
