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
    case unknown
  }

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
  private let isOtherVolume: Bool
  private let shareKey: Bool

  /// `shareKey` says that both have one id, in a list that has not been renumbered.
  package init(from old: RowProfile, to new: RowProfile, shareKey: Bool = false) {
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
    self.shareKey = shareKey
  }

  package var isSameBook: Bool {
    if isOtherVolume, titles != .same { return false }
    switch (titles, authors) {
    case (.same, .different), (.mistyped, .different), (.otherSubtitle, .different):
      // "Poems" by another poet is another book, unless the reader's own cells have stayed.
      return isConfirmed || (shareKey && !isContradicted)
    case (.same, _):
      return !isOtherVolume || isConfirmed
    case (.mistyped, _):
      return added != .different || shareKey
    case (.otherSubtitle, _):
      // "Dune: Messiah" is not "Dune".
      return isConfirmed || shareKey || !isContradicted
    case (.different, .same):
      // Several books by one author are often added on one day. One of another year needs more to speak for it.
      if year == .different, !sharesTellingCell { return false }
      return isConfirmed || (shareKey && !isContradicted)
    case (.different, .different):
      // A translation may spell its author in another script.
      return review == .same && (added == .same || finished == .same) && !isContradicted
    case (.different, _):
      return (shareKey || isbn == .same || review == .same) && !isContradicted
    }
  }

  /// How much agrees. Of two rows that both may be the book, the one with more points is.
  package var points: Int {
    var points = [added, finished, review, notes, isbn, authors].count { $0 == .same }
    if shareKey { points += 1 }
    if titles == .same { points += 2 }
    if titles == .mistyped || titles == .otherSubtitle { points += 1 }
    return points
  }

  /// Whether the two may tell of different times: two readings in a log, or two readers' accounts.
  package var hasOtherDates: Bool { added == .different || finished == .different }

  /// The date added outweighs the other cells, since a reader changes those from day to day.
  private var isConfirmed: Bool {
    if added == .same { return true }
    return sharesTellingCell && !isContradicted
  }

  /// Two different books hardly ever have one of these in common.
  private var sharesTellingCell: Bool { [finished, review, notes, isbn].contains(.same) }

  private var isContradicted: Bool {
    added == .different || [finished, review].contains { $0 == .different || $0 == .emptied }
  }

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
    let days = Set(old.filter { $0.day != nil })
    if new.contains(where: days.contains) { return .same }
    let mayAgree = old.suffix(8).contains { date in new.suffix(8).contains(where: date.isCompatible) }
    return mayAgree ? .unknown : .different
  }

  private static func compareAuthors(_ old: RowProfile, _ new: RowProfile) -> Cell {
    if old.surname.isEmpty || new.surname.isEmpty { return .unknown }
    if old.surname == new.surname || Typing.isSlip(old.surname, new.surname) {
      // Emily is not Charlotte.
      let initials = [old, new].map { $0.name.contributors.first?.name.folded.first }
      let isSurnameAlone = [old, new].contains { $0.name.contributors.first?.name.folded == $0.surname }
      return initials[0] == initials[1] || isSurnameAlone ? .same : .different
    }
    return .different
  }

  private static func compareTitles(_ old: RowProfile, _ new: RowProfile) -> Titles {
    if old.title.isEmpty || new.title.isEmpty { return .different }
    if old.title == new.title { return .same }
    if Typing.isSlip(old.title, new.title) { return .mistyped }
    return TitleKey.clearlyDiffer(old.name.title, new.name.title) ? .different : .otherSubtitle
  }
}

private enum Typing {
  /// Whether two folded texts differ only by one slip of the finger in one word, and that word is no number.
  static func isSlip(_ one: String, _ other: String) -> Bool {
    let left = one.split(separator: " ")
    let right = other.split(separator: " ")
    guard left.count == right.count else { return left.joined() == right.joined() }
    let differing = zip(left, right).filter { $0 != $1 }
    guard differing.count == 1, !isNumber(differing[0].0), !isNumber(differing[0].1) else { return false }
    let first = String(differing[0].0)
    let second = String(differing[0].1)
    // One other letter makes another short word, but two that have changed places do not.
    let isLongEnough = max(first.count, second.count) >= 4 || first.sorted() == second.sorted()
    return isLongEnough && first.isWithin(1, editsOf: second)
  }

  private static func isNumber(_ word: Substring) -> Bool {
    word.contains(where: \.isNumber) || word.allSatisfy("ivxl".contains)
  }
}
