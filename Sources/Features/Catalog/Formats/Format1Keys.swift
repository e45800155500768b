import Books
import SQLite

/// One of the books that share a record of format 1.
private struct BookInRecord {
  /// The device that its first version came from, or nil for this one.
  let device: String?
  /// The entries that have its versions, oldest first.
  var entries: [Int]
  var latestVersion: Record
}

/// Separates the books that format 1 mixed up.
///
/// In format 1, the books that two devices gave one key to share a record, and the later hides the earlier. Each hidden
/// book moves to a record of its own, with the edits that its device made.
extension Catalog {
  /// Looks at the records that have several versions, at least one of them in these entries of format 1.
  func separateFormat1Books(in entries: [Int], keyConflicts: KeyConflicts) throws {
    let sql = """
      SELECT record_id FROM record_versions
      WHERE mode = \(StoredMode.full)
      GROUP BY record_id
      HAVING count(*) > 1 AND max(entry_id IN \(Self.integerList))
      """
    for record in try database.integers(sql, [IntegerList(entries)]) {
      try separateBooks(of: record, keyConflicts: keyConflicts)
    }
  }

  private func separateBooks(of record: Int, keyConflicts: KeyConflicts) throws {
    let books = try books(inRecord: record)
    guard books.count > 1 else { return }

    let key = try key(ofRecord: record)
    for hidden in books.dropLast() {
      let ownKey = KeyRecipe.key(sharing: KeyRecipe.shared(by: key), for: hidden.latestVersion)
      let ownRecord = try ensureRecord(ownKey)
      guard ownRecord != record else { continue }

      // Format 1 gave that record a copy of the book once the devices had synced. From then on the shared key showed
      // the other book, so later edits were meant for that one.
      let copiedAt = try keyConflicts.firstVersion(of: ownRecord)?.clock ?? .max
      try moveVersions(in: hidden.entries, from: record, to: ownRecord)
      try moveEdits(by: hidden.device, before: copiedAt, from: record, to: ownRecord)
      keyConflicts.rearrangedRecords.formUnion([record, ownRecord])
    }
    try keyConflicts.giveKeyToEarliest(key)
  }

  /// The different books among a record's versions, in the order of their latest versions. The last hides the others.
  private func books(inRecord record: Int) throws -> [BookInRecord] {
    let sql = """
      SELECT entry_id, j.device, v.body FROM record_versions v
      JOIN journal j ON j.id = entry_id
      WHERE record_id = ? AND \(StoredMode.hasRow)
      ORDER BY j.clock, j.nonce, part
      """
    var books: [BookInRecord] = []
    try database.forEach(sql, [record]) { row in
      let entry = row.int(0)
      let version = try RecordCoding.decode(row.bytes(2))
      let sameBook = books.firstIndex { book in
        !version.name.isAnotherBook(than: book.latestVersion.name)
      }

      if let sameBook {
        var book = books.remove(at: sameBook)
        book.entries.append(entry)
        book.latestVersion = version
        books.append(book)
      } else {
        books.append(BookInRecord(device: row.optionalText(1), entries: [entry], latestVersion: version))
      }
    }
    return books
  }

  private func moveVersions(in entries: [Int], from oldRecord: Int, to newRecord: Int) throws {
    let sql = """
      UPDATE OR IGNORE record_versions SET record_id = ?
      WHERE record_id = ? AND entry_id IN \(Self.integerList)
      """
    try database.run(sql, [newRecord, oldRecord, IntegerList(entries)])
  }

  /// Moves the confirmations and the changes that a device made before a clock.
  private func moveEdits(by device: String?, before clock: Int, from oldRecord: Int, to newRecord: Int) throws {
    let values: [any SQLValue] = [newRecord, oldRecord, device, clock]
    let entriesOfDevice = "(SELECT id FROM journal WHERE device IS ?3 AND clock < ?4)"

    let moveConfirmations = """
      UPDATE OR IGNORE confirmations SET record_id = ?1
      WHERE record_id = ?2 AND entry_id IN \(entriesOfDevice)
      """
    try database.run(moveConfirmations, values)

    let moveChanges = """
      UPDATE OR IGNORE change_records SET record_id = ?1
      WHERE record_id = ?2 AND change_id IN (SELECT id FROM changes WHERE entry_id IN \(entriesOfDevice))
      """
    try database.run(moveChanges, values)
  }
}
