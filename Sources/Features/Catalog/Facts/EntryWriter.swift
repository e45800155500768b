import Books
import Glibc
import SQLite

/// Adds the facts of one journal entry. An entry to which nothing is added is never written.
///
/// Make one inside `Catalog.write`, add the facts, set `summary` and call `finish`. It leaves the derived tables as they
/// are: `Catalog.impact(of:)` says which books must then be derived again.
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
  /// The place of the next change within the entry.
  private var nextSequence: Int = 0

  /// Use it inside `Catalog.write`.
  package init(_ kind: JournalEntry.Kind, in catalog: Catalog) throws {
    self.catalog = catalog
    self.kind = kind
    stamp = try catalog.nextStamp()
    number = try catalog.lastEntryNumber() + 1
  }

  /// Adds a change to the whole catalog.
  package func add(_ change: Change) throws {
    try add(change, toRecords: [])
  }

  /// Adds a change that names every record of the book. The first of them keeps the change if the book is split.
  package func add(_ change: Change, toBook id: Int) throws {
    let records = try catalog.records(ofBook: id)
    let first = try catalog.database.integer("SELECT min(record_id) FROM book_sources WHERE book_id = ?", [id]) ?? id
    let others = records.filter { $0 != first }
    try add(change, toRecords: [first] + others)
  }

  package func add(_ change: Change, toRecords records: [Int]) throws {
    try ensureJournalRow()
    let body = try JSONCoding.encode(change)
    try catalog.insertChange(body, entry: number, sequence: nextSequence, records: records)
    nextSequence += 1
  }

  /// Stores a record that comes from no file, and returns its number.
  @discardableResult
  package func add(_ record: Record, as key: RecordKey) throws -> Int {
    let id = try catalog.ensureRecord(key)

    // Every version belongs to a file, so the record gets one that is as old as this entry.
    let now = FileAge.Key(day: UnixTime.day(of: time), moment: time)
    let file = ImportedFile.Details(kind: .manual, age: FileAge(key: now, reason: .first))
    try add(file, source: key.source, part: 0)
    try addVersion(RecordCoding.encode(record), of: id, part: 0, mode: .full)
    return id
  }

  /// Notes a file of this entry. A second one for a source and a part replaces the first.
  package func add(_ details: ImportedFile.Details, source: String, part: Int) throws {
    try ensureJournalRow()
    try catalog.insertFile(JSONCoding.encode(details), source: source, entry: number, part: part)
  }

  /// `part` counts the files of one import. A second version for one part replaces the first.
  package func addVersion(_ body: [UInt8], of record: Int, part: Int, mode: RecordVersion.Mode) throws {
    try ensureJournalRow()
    try catalog.insertVersion(body, of: record, entry: number, part: part, mode: mode.rawValue)
    touchedRecords.insert(record)
  }

  /// Notes that the record's row has another key from this entry on. The record keeps its own.
  package func continueRecord(_ record: Int, underKey key: String) throws {
    try ensureJournalRow()
    try catalog.insertContinuedKey(key, of: record, entry: number)
  }

  /// Puts a record into a cluster; with nil, takes it out of its cluster.
  package func link(_ record: Int, _ link: Link?) throws {
    try ensureJournalRow()
    try catalog.insertLink(link, of: record, entry: number)
    touchedRecords.insert(record)
  }

  /// Stores the reference unless it is already in force, and returns whether it did.
  @discardableResult
  package func add(_ reference: Reference) throws -> Bool {
    let valueInForce = try catalog.reference(reference.kind, reference.key) ?? ""
    guard valueInForce != reference.value else { return false }

    try ensureJournalRow()
    try catalog.insertReference(reference, entry: number)
    return true
  }

  /// Stores the summary. Call it after the last fact.
  package func finish() throws {
    guard !isEmpty else { return }
    try catalog.database.run("UPDATE journal SET summary = ? WHERE id = ?", [summary, number])
  }

  /// Inserts the entry itself, ahead of its first fact.
  func ensureJournalRow() throws {
    guard isEmpty else { return }
    _ = try catalog.insertEntry(stamp: stamp, time: time, kind: kind, summary: summary, device: nil)
    isEmpty = false
  }
}
