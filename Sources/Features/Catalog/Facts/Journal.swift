import Books
import Glibc
import SQLite

extension Catalog {
  /// Every entry, in the order in which they apply.
  package func entries() throws -> [JournalEntry] {
    try database.all(
      "SELECT id, clock, nonce, time, kind, summary, device, undone FROM journal ORDER BY clock, nonce"
    ) { row in
      guard let kind = JournalEntry.Kind(rawValue: row.text(4)) else {
        throw CatalogError.damagedFact(what: "journal entry \(row.int(0))")
      }
      return JournalEntry(
        number: row.int(0), stamp: Stamp(clock: row.int(1), nonce: row.int(2)), time: row.int(3), kind: kind,
        summary: row.text(5), device: row.optionalText(6), isUndone: row.bool(7))
    }
  }

  /// The changes in force that name no record, oldest first.
  package func catalogChanges() throws -> [RecordedChange] {
    try changes(where: "NOT c.names_records AND NOT j.undone")
  }

  /// The changes of one entry, undone or not.
  package func changes(ofEntry number: Int) throws -> [RecordedChange] {
    try changes(where: "c.entry_id = ?", [number])
  }

  /// Works out which entries are undone, and returns those for which that changed.
  ///
  /// An undo can itself be undone, so the newest has the last word.
  package func applyUndos() throws -> [Int] {
    var undone: Set<Stamp> = []
    for recorded in try changes(where: "NOT c.names_records AND j.kind = 'undo'").reversed() {
      if case .undo(let target) = recorded.change, !undone.contains(recorded.stamp) { undone.insert(target) }
    }
    let flipped = try entries().filter { $0.isUndone != undone.contains($0.stamp) }.map(\.number)
    try database.run("UPDATE journal SET undone = NOT undone WHERE id IN \(Self.listed)", [IntegerList(flipped)])
    return flipped
  }

  /// Stands for the integers of an `IntegerList`.
  static let listed: String = "(SELECT value FROM json_each(?))"

  /// An entry made here has no device, and follows the last such entry.
  func insertEntry(stamp: Stamp, time: Int, kind: JournalEntry.Kind, summary: String, device: String?) throws -> Int {
    let sql = """
      INSERT INTO journal (clock, nonce, time, arrived, device, kind, summary, follows) VALUES (?, ?, ?, ?, ?5, ?, ?,
        CASE WHEN ?5 ISNULL THEN (SELECT clock FROM journal WHERE device ISNULL ORDER BY clock DESC) END)
      """
    try database.run(sql, [stamp.clock, stamp.nonce, time, Glibc.time(nil), device, kind.rawValue, summary])
    return database.lastRowID
  }

  /// The entries that came by sync although the one that their device made before them has not.
  package func entriesAfterGaps() throws -> [(number: Int, device: String, missingClock: Int)] {
    let sql = """
      SELECT id, device, follows FROM journal j
      WHERE device NOTNULL AND follows NOTNULL AND NOT EXISTS (SELECT 1 FROM journal WHERE clock = j.follows)
      """
    return try database.all(sql) { ($0.int(0), $0.text(1), $0.int(2)) }
  }

  func nextStamp() throws -> Stamp {
    var now = timespec()
    clock_gettime(CLOCK_REALTIME, &now)
    let latest = try database.integer("SELECT max(clock) FROM journal") ?? 0
    let clock = max(now.tv_sec * 1_000_000 + now.tv_nsec / 1000, min(latest, .max - 1) + 1)
    return Stamp(clock: clock, nonce: Int.random(in: 0 ... .max))
  }

  func records(namedByChange id: Int) throws -> [Int] {
    try database.integers("SELECT record_id FROM change_records WHERE change_id = ? ORDER BY position", [id])
  }

  func changes(where condition: String, _ values: [any SQLValue] = []) throws -> [RecordedChange] {
    let sql = """
      SELECT c.id, c.sequence, c.body, j.id, j.clock, j.nonce, j.kind, c.names_records
      FROM changes c CROSS JOIN journal j ON j.id = c.entry_id WHERE \(condition)
      """
    return try database.all(sql, values) { row in
      RecordedChange(
        change: try JSONCoding.change(row.bytes(2)), stamp: Stamp(clock: row.int(4), nonce: row.int(5)),
        sequence: row.int(1), entry: row.int(3), kind: JournalEntry.Kind(rawValue: row.text(6)) ?? .edit,
        records: row.bool(7) ? try records(namedByChange: row.int(0)) : [])
    }.sorted()
  }
}
