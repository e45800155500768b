import Books
import SQLite

/// Reads the changes that name records, and works out which record owns each.
///
/// An edit of a merged book names all its records. If the book is split later, the edit stays with one part: the one
/// that has the edit's owner. Suppose that a rating names records 3 and 8. Its owner is 3, the first. If the reader then
/// splits record 3 off the book, the owner becomes 8, so the rating stays with the book that is left.
///
/// A change that names thousands of records is read once, not once for each.
final class ChangeReader {
  /// A change and the id of its row in `changes`.
  private struct StoredChange {
    let id: Int
    let recorded: RecordedChange
  }

  /// A split that takes a change's owner out of its book, and the record that owns the change afterwards.
  private struct OwnerChange {
    let split: RecordedChange
    let newOwner: Int
  }

  private let catalog: Catalog
  /// The changes that name several records, by their ids.
  private var sharedChanges: [Int: RecordedChange] = [:]
  /// The owners of those changes, by the ids of the changes.
  private var owners: [Int: Int] = [:]
  /// Nil until `preloadLinksAndChanges` has loaded them.
  private var recordsWithChanges: Set<Int>?

  init(_ catalog: Catalog) {
    self.catalog = catalog
  }

  /// Saves a query for each record that no change names.
  func preloadLinksAndChanges() throws {
    recordsWithChanges = try catalog.recordsWithChanges()
  }

  /// The changes in force that name the record, oldest first.
  func changes(of record: Int) throws -> [RecordedChange] {
    try storedChanges(naming: record).map { stored in
      var recorded = stored.recorded
      if recorded.records.count > 1, recorded.change.staysWithOneBook {
        recorded.ownerRecord = try owner(of: stored)
      }
      return recorded
    }
  }

  /// The first record that the change names, which is the book's own. If that is split off, the next that stays.
  private func owner(of stored: StoredChange) throws -> Int {
    if let known = owners[stored.id] { return known }

    let candidates = stored.recorded.records
    var owner = candidates[0]
    var ownedSince = stored.recorded
    while let next = try firstSplit(of: owner, after: ownedSince, leavingOneOf: candidates) {
      owner = next.newOwner
      ownedSince = next.split
    }
    owners[stored.id] = owner
    return owner
  }

  /// The first split after `since` that takes `owner` out of its book and leaves one of the candidates in it.
  private func firstSplit(
    of owner: Int, after since: RecordedChange, leavingOneOf candidates: [Int]
  ) throws -> OwnerChange? {
    for stored in try storedChanges(naming: owner) where stored.recorded > since {
      let split = stored.recorded
      guard case .keepApart(let leavingCount) = split.change, leavingCount > 0 else { continue }

      let leaving = split.records.prefix(leavingCount)
      guard leaving.contains(owner) else { continue }

      let staying = Set(split.records.dropFirst(leavingCount))
      if let newOwner = candidates.first(where: staying.contains) {
        return OwnerChange(split: split, newOwner: newOwner)
      }
    }
    return nil
  }

  /// Those in force, oldest first.
  private func storedChanges(naming record: Int) throws -> [StoredChange] {
    if let recordsWithChanges, !recordsWithChanges.contains(record) { return [] }

    let ids = try catalog.database.integers("SELECT change_id FROM change_records WHERE record_id = ?", [record])
    var changes: [StoredChange] = []
    for id in ids {
      if let recorded = try changeInForce(id) {
        changes.append(StoredChange(id: id, recorded: recorded))
      }
    }
    return changes.sorted { $0.recorded < $1.recorded }
  }

  /// Nil if the change is undone.
  private func changeInForce(_ id: Int) throws -> RecordedChange? {
    if let known = sharedChanges[id] { return known }

    guard let recorded = try catalog.changes(where: "c.id = ? AND NOT j.undone", [id]).first else { return nil }
    if recorded.records.count > 1 {
      sharedChanges[id] = recorded
    }
    return recorded
  }
}
