import Books
import Catalog
import Reconcile

/// A file laid beside its source: which record each of its rows is about, and which records it lacks.
struct Alignment {
  /// A row beside the last one that its record had.
  final class Change {
    let old: RowProfile
    let new: RowProfile

    init(old: RowProfile, new: RowProfile) {
      self.old = old
      self.new = new
    }
  }

  /// The numbers count into `known`.
  enum Match {
    /// It has the record's key, and is byte for byte its last row.
    case unchanged(Int)
    case changed(Int, Change)
    case new

    var known: Int? {
      switch self {
      case .unchanged(let index), .changed(let index, _): index
      case .new: nil
      }
    }
  }

  struct Row {
    let group: SameKeyRows.Group
    var match: Match
  }

  let snapshot: Snapshot
  let source: Source
  var namesake: String?
  let known: [KnownRow]
  var rows: [Row]
  /// The records that the source has and the file lacks. `index` counts into `known`.
  var missing: [(index: Int, profile: RowProfile)] = []

  /// It is as `measureOverlap` last found it.
  private(set) var overlap: ListOverlap = ListOverlap()

  init(snapshot: Snapshot, source: Source, known: [KnownRow], rows: [Row]) {
    self.snapshot = snapshot
    self.source = source
    self.known = known
    self.rows = rows
  }

  /// How many records the source has before this file.
  var listedCount: Int { known.count(where: \.isListed) }

  /// For each of `known`, whether some row is about it.
  var isInFile: [Bool] {
    var isInFile = [Bool](repeating: false, count: known.count)
    for place in rows.indices {
      if let index = rows[place].match.known { isInFile[index] = true }
    }
    return isInFile
  }

  mutating func measureOverlap() {
    let members = zip(known, isInFile).map { ListOverlap.Member(lists: $0.lists, isListed: $0.isListed, isInFile: $1) }
    let history = source.history
    overlap = ListOverlap(members, fileRows: rows.count) { history.newest(inLists: $0)?.details.wholeRows }
  }
}

extension KnownRow {
  /// The key that its row had last, as a file would give it.
  var currentKey: String { laterKeys.last ?? KeyRecipe.shared(byID: ownKey) }
}
