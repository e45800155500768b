import Books
import Glibc
import SQLite

/// An entry that came by sync although the one that its device made before it has not.
package struct EntryAfterGap {
  package let number: Int
  package let device: String
  /// The clock of the entry that is missing.
  package let missingClock: Int
}

/// Reads and extends the journal, the list of everything that was done to the catalog.
extension Catalog {
  /// Every entry, in the order in which they apply.
  package func entries() throws -> [JournalEntry] {
    let sql = "SELECT id, clock, nonce, time, kind, summary, device, undone FROM journal ORDER BY clock, nonce"
    return try database.all(sql) { row in
      let number = row.int(0)
      guard let kind = JournalEntry.Kind(rawValue: row.text(4)) else {
        throw CatalogError.damagedFact(what: "journal entry \(number)")
      }
      return JournalEntry(
        number: number,
        stamp: row.stamp(startingAt: 1),
        time: row.int(3),
        kind: kind,
        summary: row.text(5),
        device: row.optionalText(6),
        isUndone: row.bool(7))
    }
  }

  package func entriesAfterGaps() throws -> [EntryAfterGap] {
    let sql = """
      SELECT id, device, follows FROM journal j
      WHERE device NOTNULL AND follows NOTNULL
        AND NOT EXISTS (SELECT 1 FROM journal WHERE clock = j.follows)
      """
    return try database.all(sql) { row in
      EntryAfterGap(number: row.int(0), device: row.text(1), missingClock: row.int(2))
    }
  }

  /// Works out which entries are undone, marks them so, and returns the numbers of those whose mark changed.
  ///
  /// An undo can itself be undone, so the undos are applied newest first.
  package func applyUndos() throws -> [Int] {
    var undone: Set<Stamp> = []
    for recorded in try changes(where: "NOT c.names_records AND j.kind = 'undo'").reversed() {
      if case .undo(let target) = recorded.change, !undone.contains(recorded.stamp) {
        undone.insert(target)
      }
    }

    let wronglyMarked = try entries().filter { $0.isUndone != undone.contains($0.stamp) }
    let numbers = wronglyMarked.map(\.number)
    try database.run("UPDATE journal SET undone = NOT undone WHERE id IN \(Self.integerList)", [IntegerList(numbers)])
    return numbers
  }

  /// Inserts an entry, and returns its number. An entry made here has no device, and follows the last such entry.
  func insertEntry(stamp: Stamp, time: Int, kind: JournalEntry.Kind, summary: String, device: String?) throws -> Int {
    let sql = """
      INSERT INTO journal (clock, nonce, time, arrived, device, kind, summary, follows)
      VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7,
        CASE WHEN ?5 ISNULL THEN (SELECT clock FROM journal WHERE device ISNULL ORDER BY clock DESC) END)
      """
    let arrived = Glibc.time(nil)
    try database.run(sql, [stamp.clock, stamp.nonce, time, arrived, device, kind.rawValue, summary])
    return database.lastRowID
  }

  /// A stamp for a new entry: the present time, or just after the latest entry if some device's clock ran ahead.
  func nextStamp() throws -> Stamp {
    var now = timespec()
    clock_gettime(CLOCK_REALTIME, &now)
    let microseconds = now.tv_sec * 1_000_000 + now.tv_nsec / 1000

    let latest = try database.integer("SELECT max(clock) FROM journal") ?? 0
    let afterLatest = min(latest, .max - 1) + 1
    return Stamp(clock: max(microseconds, afterLatest), nonce: Int.random(in: 0 ... .max))
  }

  // MARK: - Changes

  /// The changes in force that name no record, oldest first.
  package func catalogChanges() throws -> [RecordedChange] {
    try changes(where: "NOT c.names_records AND NOT j.undone")
  }

  /// The changes of one entry, undone or not.
  package func changes(ofEntry number: Int) throws -> [RecordedChange] {
    try changes(where: "c.entry_id = ?", [number])
  }

  /// The changes that meet a condition on `changes c` and `journal j`, oldest first.
  func changes(where condition: String, _ values: [any SQLValue] = []) throws -> [RecordedChange] {
    let sql = """
      SELECT c.id, c.sequence, c.body, j.id, j.clock, j.nonce, j.kind, c.names_records
      FROM changes c
      CROSS JOIN journal j ON j.id = c.entry_id
      WHERE \(condition)
      """
    let changes = try database.all(sql, values) { row in
      var recorded = RecordedChange(
        change: try JSONCoding.change(row.bytes(2)),
        stamp: row.stamp(startingAt: 4),
        sequence: row.int(1),
        entry: row.int(3),
        kind: JournalEntry.Kind(rawValue: row.text(6)) ?? .edit)
      let namesRecords = row.bool(7)
      if namesRecords {
        recorded.records = try records(namedByChange: row.int(0))
      }
      return recorded
    }
    return changes.sorted()
  }

  func records(namedByChange id: Int) throws -> [Int] {
    try database.integers("SELECT record_id FROM change_records WHERE change_id = ? ORDER BY position", [id])
  }
}
