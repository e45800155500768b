import Books
import SQLite

/// Records that the catalog has never seen, each with its first version, ready to insert.
package final class NewRecords {
  fileprivate let records: RowBuffer = RowBuffer("records", ["id", "source_id", "key"])
  fileprivate let versions: RowBuffer = RowBuffer("record_versions", ["record_id", "entry_id", "part", "mode", "body"])
  package private(set) var count: Int = 0

  package init() {}

  package func add(id: Int, source: Int, key: String, body: [UInt8], entry: Int, part: Int) {
    records.add(id)
    records.add(source)
    records.add(key)
    versions.add(id)
    versions.add(entry)
    versions.add(part)
    versions.add(RecordVersion.Mode.full.rawValue)
    body.withUnsafeBytes(versions.add(blob:))
    count += 1
  }
}

extension EntryWriter {
  package func insert(_ new: NewRecords) throws {
    guard new.count > 0 else { return }
    try open()
    try new.records.insert(into: catalog.database)
    try new.versions.insert(into: catalog.database)
  }
}

extension Catalog {
  package func forEachRecord(ofSource source: String, _ body: (_ id: Int, _ key: String) throws -> Void) throws {
    let sql = "SELECT id, key FROM records WHERE source_id = (SELECT id FROM sources WHERE name = ?)"
    try database.forEach(sql, [source]) { try body($0.int(0), $0.text(1)) }
  }

  /// What the file at this path in an inbox held when it was last looked at.
  package func lastContent(ofInboxFile path: String) throws -> String? {
    try database.first("SELECT content FROM inbox_files WHERE path = ?", [path]) { $0.text(0) }
  }

  package func knowsInboxPaths() throws -> Bool { try database.exists("SELECT 1 FROM inbox_files") }

  package func remember(content: String, ofInboxFile path: String) throws {
    try database.run("INSERT OR REPLACE INTO inbox_files (path, content) VALUES (?, ?)", [path, content])
  }

  package func hasImportedFile(digest: String) throws -> Bool {
    try database.exists("SELECT 1 FROM imported_files WHERE digest = ?", [digest])
  }

  package func rememberImportedFile(digest: String) throws {
    try database.run("INSERT OR IGNORE INTO imported_files (digest) VALUES (?)", [digest])
  }
}

/// Rows that cannot be judged until their whole file is read. They wait on disk, since there may be millions.
package final class WaitingRows {
  private let database: Database
  private var isEmpty: Bool = true

  package init(_ catalog: Catalog) { database = catalog.database }

  package func add(_ body: [UInt8], for record: Int) throws {
    if isEmpty {
      try database.execute("CREATE TEMP TABLE IF NOT EXISTS waiting_rows (record_id, body); DELETE FROM waiting_rows")
      isEmpty = false
    }
    try database.run("INSERT INTO waiting_rows VALUES (?, ?)", [record, body])
  }

  /// By record, and for each record in the file's order.
  package func forEach(_ body: (_ record: Int, Record) throws -> Void) throws {
    guard !isEmpty else { return }
    try database.forEach("SELECT record_id, body FROM waiting_rows ORDER BY record_id, rowid") {
      try body($0.int(0), RecordCoding.decode($0.bytes(1)))
    }
  }
}
