import Books
import Catalog
import Reconcile

/// The rows of one file that share a key, in groups that are each one book.
struct SameKeyRows {
  struct Group {
    var record: Record
    var rows: Int = 1
    /// The rows that the summary has not counted yet.
    var uncounted: Int
    var overflow: Int = 0
  }

  let id: Int
  private let key: RecordKey
  private(set) var groups: [Group] = []
  private let current: Record?
  private let hasFirstRow: Bool
  private var byName: [String: Int] = [:]

  /// These two keep the work linear when a file gives thousands of rows one id.
  private static let mostRows: Int = 64
  private static let mostCompared: Int = 16

  /// `firstRow` is the file's first row with this key, if that is counted already.
  init(_ stored: StoredRecord, firstRow: Record?) throws {
    (id, key, hasFirstRow) = (stored.id, stored.key, firstRow != nil)
    current = stored.versions.isEmpty ? nil : try RecordState(stored).record
    guard let firstRow else { return }
    add(firstRow)
    groups[0].uncounted = 0
  }

  mutating func add(_ record: Record) {
    let name = record.distinguishingName.folded
    let match = byName[name] ?? groups.prefix(Self.mostCompared).firstIndex { $0.record.mayBe(record) }
    if let match, groups[match].rows < Self.mostRows {
      groups[match].record.absorb(record)
      groups[match].rows += 1
      groups[match].uncounted += 1
    } else {
      byName[name] = groups.count
      groups.append(Group(record: record, uncounted: 1, overflow: match.map { groups[$0].overflow + 1 } ?? 0))
    }
  }

  /// The group that continues the stored record, whatever the order of the rows.
  ///
  /// When a spreadsheet is renumbered, a row is another book under a reused id. Then its title and author are both
  /// new, or its title or the old one `hasMoved` to or from another id. In another list with the same name, any row that
  /// differs in either is another book.
  func keeper(
    isSameList: Bool, isTaken: (RecordKey) throws -> Bool, hasMoved: (Record) throws -> Bool
  ) rethrows -> Int? {
    guard let current, !hasFirstRow else { return 0 }
    if let same = groups.firstIndex(where: { $0.record.isPlainly(current) }) {
      return same
    }
    guard isSameList else { return nil }
    let free = try groups.indices.filter { try !isTaken(ownKey(of: groups[$0])) }
    return try free.first { groups[$0].record.mayBe(current) }
      ?? free.first { index in
        let record = groups[index].record
        guard !record.isAnotherBook(than: current) else { return false }
        return try !TitleKey.clearlyDiffer(record.title, current.title) || !(hasMoved(current) || hasMoved(record))
      }
  }

  func ownKey(of group: Group) -> RecordKey {
    KeyRecipe.key(sharing: key, for: group.record, overflow: group.overflow)
  }
}
