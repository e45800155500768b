import Books
import Catalog
import Reconcile

/// A file compared with its source: which record each of its rows is about, and which records it lacks.
struct Alignment {
  /// A row together with the last row that its record had. It is a class so that `Match` stays small.
  final class Change {
    let old: RowProfile
    let new: RowProfile

    init(old: RowProfile, new: RowProfile) {
      self.old = old
      self.new = new
    }

    var showsMore: Bool {
      let gainsReview = new.review != nil && new.review != old.review
      return gainsReview || new.title != old.title || new.rating != old.rating
    }
  }

  /// Which record a row is about. The numbers are indexes into `known`.
  enum Match {
    /// The row has the record's key, and is byte for byte its last row.
    case unchanged(Int)
    case changed(Int, Change)
    case new

    /// The record's index in `known`, or nil for a new row.
    var knownIndex: Int? {
      switch self {
      case .unchanged(let index), .changed(let index, _): index
      case .new: nil
      }
    }
  }

  /// One book of the file.
  struct Row {
    let group: SameKeyRows.Group
    var match: Match
  }

  /// A record that the source has and the file lacks.
  struct Missing {
    /// An index into `known`.
    let index: Int
    let profile: RowProfile
  }

  let snapshot: Snapshot
  let source: Source
  /// See `SourceChoice.sourceWithUsualName`.
  var sourceWithUsualName: String?
  /// The source's records before this file.
  let known: [KnownRow]
  var rows: [Row]
  var missing: [Missing] = []

  /// How much of the source's lists the file holds, as `measureOverlap` last found it.
  private(set) var overlap: ListOverlap = ListOverlap()

  init(snapshot: Snapshot, source: Source, known: [KnownRow], rows: [Row]) {
    self.snapshot = snapshot
    self.source = source
    self.known = known
    self.rows = rows
  }

  /// How many records the source lists before this file.
  var listedCount: Int { known.count(where: \.isListed) }

  /// Whether some row is about no known record.
  var hasNewRows: Bool { rows.contains { $0.match.knownIndex == nil } }

  /// Whether the file has a book, a review or a rating that the source lacks, or rows that cannot be read.
  var showsMore: Bool {
    guard snapshot.headStart == nil, snapshot.remarks.rejectedCount == 0 else { return true }
    return rows.contains { row in
      switch row.match {
      case .new: true
      case .unchanged: false
      case .changed(_, let change): change.showsMore
      }
    }
  }

  /// For each of `known`, whether some row is about it.
  var isInFile: [Bool] {
    var isInFile = [Bool](repeating: false, count: known.count)
    for rowIndex in rows.indices {
      if let index = rows[rowIndex].match.knownIndex {
        isInFile[index] = true
      }
    }
    return isInFile
  }

  mutating func measureOverlap() {
    let members = zip(known, isInFile).map { record, isInFile in
      ListOverlap.Member(lists: record.lists, isListed: record.isListed, isInFile: isInFile)
    }
    let history = source.history
    overlap = ListOverlap(members, fileRows: rows.count) { lists in
      history.newest(inLists: lists)?.details.wholeRows
    }
  }
}

extension KnownRow {
  /// The key that the record's row had last, as a file would give it.
  var currentKey: String { laterKeys.last ?? KeyRecipe.shared(byID: ownKey) }
}
