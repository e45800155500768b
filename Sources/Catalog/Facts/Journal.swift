import Books
import FoundationEssentials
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
  package func settleUndos() throws -> [Int] {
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

  func insertEntry(stamp: Stamp, time: Int, kind: JournalEntry.Kind, summary: String, device: String?) throws -> Int {
    try database.run(
      "INSERT INTO journal (clock, nonce, time, arrived, device, kind, summary) VALUES (?, ?, ?, ?, ?, ?, ?)",
      [stamp.clock, stamp.nonce, time, Glibc.time(nil), device, kind.rawValue, summary])
    return database.lastRowID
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
      SELECT c.id, c.sequence, c.body, j.id, j.clock, j.nonce, j.kind
      FROM changes c CROSS JOIN journal j ON j.id = c.entry_id WHERE \(condition)
      """
    return try database.all(sql, values) { row in
      let change = try ChangeCoding.decode(row.bytes(2))
      var records: [Int] = []
      switch change {
      case .merge, .keepApart:
        records = try self.records(namedByChange: row.int(0))
      default: break
      }
      return RecordedChange(
        change: change, stamp: Stamp(clock: row.int(4), nonce: row.int(5)), sequence: row.int(1), entry: row.int(3),
        kind: JournalEntry.Kind(rawValue: row.text(6)) ?? .edit, records: records)
    }.sorted()
  }
}

enum ChangeCoding {
  static func encode(_ change: Change) throws -> String {
    let encoder = JSONEncoder()
    encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
    return String(decoding: try encoder.encode(change), as: UTF8.self)
  }

  static func decode(_ bytes: UnsafeRawBufferPointer) throws -> Change {
    guard let change = try? JSONDecoder().decode(Change.self, from: Data(bytes)) else {
      throw CatalogError.damagedFact(what: "a change in the journal")
    }
    return change
  }
}
