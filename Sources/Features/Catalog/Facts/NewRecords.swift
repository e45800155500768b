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

    try ensureJournalRow()
    try new.records.insert(into: catalog.database)
    try new.versions.insert(into: catalog.database)
  }
}
