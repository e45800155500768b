import Books
import SQLite

extension Catalog {
  /// Parts the books that share a record, among the records that these entries of format 1 have versions of.
  func partFormat1Books(in entries: [Int], holders: KeyConflicts) throws {
    let sql = """
      SELECT record_id FROM record_versions WHERE mode = 0 GROUP BY 1 HAVING count(*) > 1 AND max(entry_id IN \(Self.listed))
      """
    for record in try database.integers(sql, [IntegerList(entries)]) { try partBooks(of: record, holders: holders) }
  }

  /// In format 1, the books that two devices gave one key to share a record, and the later hides the earlier. Each
  /// hidden book moves to a record of its own, with the edits that its device made.
  private func partBooks(of record: Int, holders: KeyConflicts) throws {
    let sql = """
      SELECT entry_id, j.device, v.body FROM record_versions v JOIN journal j ON j.id = entry_id
      WHERE record_id = ? AND mode < 2 ORDER BY j.clock, j.nonce, part
      """
    let versions = try database.all(sql, [record]) {
      (entry: $0.int(0), device: $0.optionalText(1), record: try RecordCoding.decode($0.bytes(2)))
    }
    var books: [[Int]] = []
    for (index, version) in versions.enumerated() {
      let same = books.firstIndex { !version.record.name.isAnotherBook(than: versions[$0[$0.count - 1]].record.name) }
      books.append((same.map { books.remove(at: $0) } ?? []) + [index])
    }
    guard books.count > 1 else { return }
    let key = try key(ofRecord: record)
    for book in books.dropLast().map({ $0.map { versions[$0] } }) {
      let own = try ensureRecord(KeyRecipe.key(sharing: KeyRecipe.shared(by: key), for: book[book.count - 1].record))
      guard own != record else { continue }
      // Format 1 gave that record a copy of the book once the devices had met. From then on the key showed the other.
      let met = try holders.firstVersion(of: own)?.clock ?? .max
      try move(entries: IntegerList(book.map(\.entry)), of: record, to: own, editsBy: book[0].device, before: met)
      holders.rearranged.formUnion([record, own])
    }
    try holders.giveKeyToEarliest(key)
  }

  private func move(entries: IntegerList, of record: Int, to other: Int, editsBy device: String?, before: Int) throws {
    let values: [any SQLValue] = [entries, other, record]
    try database.run(
      "UPDATE OR IGNORE record_versions SET record_id = ?2 WHERE record_id = ?3 AND entry_id IN (SELECT value FROM json_each(?1))",
      values)
    let byDevice = "(SELECT id FROM journal WHERE device IS ?3 AND clock < ?4)"
    for (table, condition) in [
      ("confirmations", "entry_id IN \(byDevice)"),
      ("change_records", "change_id IN (SELECT id FROM changes WHERE entry_id IN \(byDevice))"),
    ] {
      try database.run(
        "UPDATE OR IGNORE \(table) SET record_id = ?1 WHERE record_id = ?2 AND \(condition)",
        [other, record, device, before])
    }
  }
}
