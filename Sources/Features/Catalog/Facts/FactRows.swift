import Books
import SQLite

/// Inserts the rows behind facts, whether they were made here or received by sync.
///
/// `entry` is the number of a journal entry. One import may read several files, and `part` says which of them is meant.
extension Catalog {
  /// The number of the source, which is added if it is new.
  package func ensureSource(_ name: String) throws -> Int {
    if let id = try database.integer("SELECT id FROM sources WHERE name = ?", [name]) { return id }

    try database.run("INSERT INTO sources (name) VALUES (?)", [name])
    return database.lastRowID
  }

  /// The number of the record, which is added if it is new.
  package func ensureRecord(_ key: RecordKey) throws -> Int {
    if let id = try recordID(of: key) { return id }

    let sourceID = try ensureSource(key.source)
    try database.run("INSERT INTO records (source_id, key) VALUES (?, ?)", [sourceID, key.id])
    return database.lastRowID
  }

  func insertFile(_ body: String, source: String, entry: Int, part: Int) throws {
    let sourceID = try ensureSource(source)
    let sql = "INSERT OR REPLACE INTO files (source_id, entry_id, part, body) VALUES (?, ?, ?, ?)"
    try database.run(sql, [sourceID, entry, part, body])
  }

  func insertVersion(_ body: [UInt8], of record: Int, entry: Int, part: Int, mode: Int) throws {
    let sql = "INSERT OR REPLACE INTO record_versions (record_id, entry_id, part, mode, body) VALUES (?, ?, ?, ?, ?)"
    try database.run(sql, [record, entry, part, mode, body])
  }

  func insertContinuedKey(_ key: String, of record: Int, entry: Int) throws {
    try database.run("INSERT OR REPLACE INTO continued_keys VALUES (?, ?, ?)", [record, entry, key])
  }

  func insertChange(_ body: String, entry: Int, sequence: Int, records: [Int]) throws {
    let insertChange = "INSERT INTO changes (entry_id, sequence, names_records, body) VALUES (?, ?, ?, ?)"
    try database.run(insertChange, [entry, sequence, !records.isEmpty, body])
    let changeID = database.lastRowID

    let insertRecord = "INSERT INTO change_records (change_id, position, record_id) VALUES (?, ?, ?)"
    for (position, record) in records.enumerated() {
      try database.run(insertRecord, [changeID, position, record])
    }
  }

  func insertLink(_ link: Link?, of record: Int, entry: Int) throws {
    let sql = "INSERT OR REPLACE INTO links (record_id, entry_id, cluster_id, partner_id, rule) VALUES (?, ?, ?, ?, ?)"
    try database.run(sql, [record, entry, link?.cluster, link?.partner, link?.rule])
  }

  func insertReference(_ reference: Reference, entry: Int) throws {
    let sql = "INSERT OR REPLACE INTO key_references (kind, key, entry_id, value) VALUES (?, ?, ?, ?)"
    try database.run(sql, [reference.kind.rawValue, reference.key, entry, reference.value])
  }
}
