import Books
import SQLite

/// Reads the changes that name records. One that names thousands is read once, not once for each.
final class ChangeReader {
  private let catalog: Catalog
  /// The changes that name several records, by their rows.
  private var shared: [Int: RecordedChange] = [:]
  private var holders: [Int: Int] = [:]
  private var changedRecords: Set<Int>?

  init(_ catalog: Catalog) { self.catalog = catalog }

  func expectMany() throws { changedRecords = try catalog.recordsWithChanges() }

  /// Those in force, oldest first.
  func changes(of record: Int) throws -> [RecordedChange] {
    try changes(naming: record).map { row, change in
      var change = change
      if change.records.count > 1, change.change.staysWithOneBook {
        change.ownerRecord = try holder(of: change, row: row)
      }
      return change
    }
  }

  /// The first record that the change names, which is the book's own. If that is split off, the next that stays.
  private func holder(of change: RecordedChange, row: Int) throws -> Int {
    if let known = holders[row] { return known }
    var (holder, since) = (change.records[0], change)
    while let (parting, heir) = try firstSplit(of: holder, after: since, from: change.records) {
      (holder, since) = (heir, parting)
    }
    holders[row] = holder
    return holder
  }

  private func firstSplit(
    of record: Int, after since: RecordedChange, from others: [Int]
  ) throws -> (RecordedChange, heir: Int)? {
    for (_, parting) in try changes(naming: record) where parting > since {
      guard case .keepApart(let count) = parting.change, count > 0, parting.records.prefix(count).contains(record),
        let heir = others.first(where: Set(parting.records.dropFirst(count)).contains)
      else { continue }
      return (parting, heir)
    }
    return nil
  }

  private func changes(naming record: Int) throws -> [(row: Int, change: RecordedChange)] {
    guard changedRecords?.contains(record) ?? true else { return [] }
    let rows = try catalog.database.integers("SELECT change_id FROM change_records WHERE record_id = ?", [record])
    return try rows.compactMap { row in
      guard let change = try shared[row] ?? catalog.changes(where: "c.id = ? AND NOT j.undone", [row]).first else {
        return nil
      }
      if change.records.count > 1 { shared[row] = change }
      return (row, change)
    }.sorted { $0.change < $1.change }
  }
}
