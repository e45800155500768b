import Books
import Glibc
import SQLite

/// Adds the facts of one journal entry. An entry to which nothing is added is never written.
package final class EntryWriter {
  let catalog: Catalog
  package let kind: JournalEntry.Kind
  package let stamp: Stamp
  /// Seconds since 1970.
  package let time: Int = Glibc.time(nil)
  /// The number that the entry has, or will have.
  package let number: Int
  /// The line that `history` shows.
  package var summary: String = ""
  package private(set) var isEmpty: Bool = true
  /// Records that were given a version or a link, apart from those in a `NewRecords`.
  package private(set) var touchedRecords: Set<Int> = []
  private var sequence: Int = 0

  /// Use it inside `Catalog.write`.
  package init(_ kind: JournalEntry.Kind, in catalog: Catalog) throws {
    self.catalog = catalog
    self.kind = kind
    stamp = try catalog.nextStamp()
    number = (try catalog.database.integer("SELECT max(id) FROM journal") ?? 0) + 1
  }

  /// Adds a change to the whole catalog.
  package func add(_ change: Change) throws { try add(change, toRecords: []) }

  /// Names every record of the book. The first is the one that keeps the change if they part.
  package func add(_ change: Change, toBook id: Int) throws {
    let records = try catalog.records(ofBook: id)
    let first = try catalog.database.integer("SELECT min(record_id) FROM book_sources WHERE book_id = ?", [id]) ?? id
    try add(change, toRecords: [first] + records.filter { $0 != first })
  }

  package func add(_ change: Change, toRecords records: [Int]) throws {
    try open()
    try catalog.insertChange(try JSONCoding.encode(change), entry: number, sequence: sequence, records: records)
    sequence += 1
  }

  /// Stores a record that comes from no file, and returns its number.
  @discardableResult
  package func add(_ record: Record, as key: RecordKey) throws -> Int {
    let id = try catalog.ensureRecord(key)
    let age = FileAge(key: FileAge.Key(day: time / 86400, moment: time), reason: .first)
    try add(ImportedFile.Details(kind: .manual, age: age), source: key.source, part: 0)
    try addVersion(RecordCoding.encode(record), of: id, part: 0, mode: .full)
    return id
  }

  /// `part` counts the files of one import. A second version for one part replaces the first.
  package func addVersion(_ body: [UInt8], of record: Int, part: Int, mode: RecordVersion.Mode) throws {
    try open()
    try catalog.insertVersion(body, of: record, entry: number, part: part, mode: mode.rawValue)
    touchedRecords.insert(record)
  }

  /// Notes that the record's row now has another key. The record keeps its own.
  package func continueRecord(_ record: Int, underKey key: String) throws {
    try open()
    try catalog.insertContinuedKey(key, of: record, entry: number)
  }

  /// Puts a record into a cluster; with nil, takes it out of its cluster.
  package func link(_ record: Int, _ link: Link?) throws {
    try open()
    try catalog.insertLink(link, of: record, entry: number)
    touchedRecords.insert(record)
  }

  /// Stores the reference unless it is already in force, and tells whether it did.
  @discardableResult
  package func add(_ reference: Reference) throws -> Bool {
    guard try catalog.reference(reference.kind, reference.key) ?? "" != reference.value else { return false }
    try open()
    try catalog.insertReference(reference, entry: number)
    return true
  }

  package func finish() throws {
    if !isEmpty { try catalog.database.run("UPDATE journal SET summary = ? WHERE id = ?", [summary, number]) }
  }

  func open() throws {
    guard isEmpty else { return }
    _ = try catalog.insertEntry(stamp: stamp, time: time, kind: kind, summary: summary, device: nil)
    isEmpty = false
  }
}

/// The rows behind facts, whether made here or received by sync.
extension Catalog {
  package func ensureSource(_ name: String) throws -> Int {
    if let id = try database.integer("SELECT id FROM sources WHERE name = ?", [name]) { return id }
    try database.run("INSERT INTO sources (name) VALUES (?)", [name])
    return database.lastRowID
  }

  package func ensureRecord(_ key: RecordKey) throws -> Int {
    if let id = try recordID(of: key) { return id }
    try database.run("INSERT INTO records (source_id, key) VALUES (?, ?)", [try ensureSource(key.source), key.id])
    return database.lastRowID
  }

  func insertVersion(_ body: [UInt8], of record: Int, entry: Int, part: Int, mode: Int) throws {
    try database.run(
      "INSERT OR REPLACE INTO record_versions (record_id, entry_id, part, mode, body) VALUES (?, ?, ?, ?, ?)",
      [record, entry, part, mode, body])
  }

  func insertContinuedKey(_ key: String, of record: Int, entry: Int) throws {
    try database.run("INSERT OR REPLACE INTO continued_keys VALUES (?, ?, ?)", [record, entry, key])
  }

  func insertChange(_ body: String, entry: Int, sequence: Int, records: [Int]) throws {
    try database.run(
      "INSERT INTO changes (entry_id, sequence, names_records, body) VALUES (?, ?, ?, ?)",
      [entry, sequence, !records.isEmpty, body])
    let change = database.lastRowID
    for (position, record) in records.enumerated() {
      try database.run(
        "INSERT INTO change_records (change_id, position, record_id) VALUES (?, ?, ?)", [change, position, record])
    }
  }

  func insertLink(_ link: Link?, of record: Int, entry: Int) throws {
    try database.run(
      "INSERT OR REPLACE INTO links (record_id, entry_id, cluster_id, partner_id, rule) VALUES (?, ?, ?, ?, ?)",
      [record, entry, link?.cluster, link?.partner, link?.rule])
  }

  func insertReference(_ reference: Reference, entry: Int) throws {
    try database.run(
      "INSERT OR REPLACE INTO key_references (kind, key, entry_id, value) VALUES (?, ?, ?, ?)",
      [reference.kind.rawValue, reference.key, entry, reference.value])
  }
}
