import SQLite

/// What an imported file had for a record.
package enum RowEvent: Sendable {
  case new, changed, missing
}

/// How journal entries and books lead to one another, for `history`.
extension Catalog {
  /// For each of an entry's changes that names records, by its sequence: the book that holds the first of them.
  package func books(changedByEntry number: Int) throws -> [Int: Int] {
    let sql = """
      SELECT sequence, record_id FROM changes c
      JOIN change_records ON change_id = c.id
      WHERE entry_id = ? AND position = 0
      """
    var booksBySequence: [Int: Int] = [:]
    try database.forEach(sql, [number]) { row in
      booksBySequence[row.int(0)] = try book(ofRecord: row.int(1))
    }
    return booksBySequence
  }

  /// The entries, undone or not, that have a fact about one of the book's records.
  package func entryNumbers(touchingBook id: Int) throws -> Set<Int> {
    let sql = """
      WITH own AS \(Self.integerList)
      SELECT entry_id FROM record_versions WHERE record_id IN own
      UNION SELECT entry_id FROM continued_keys WHERE record_id IN own
      UNION SELECT entry_id FROM links WHERE record_id IN own
      UNION SELECT entry_id FROM change_records JOIN changes c ON c.id = change_id WHERE record_id IN own
      """
    let records = IntegerList(try records(ofBook: id))
    return Set(try database.integers(sql, [records]))
  }

  /// It is 0 while the journal is empty.
  package func lastEntryNumber() throws -> Int {
    try database.integer("SELECT max(id) FROM journal") ?? 0
  }

  /// What an import did to each record. A row that repeats the one before it is left out.
  package func rowEvents(ofEntry number: Int) throws -> [(record: Int, event: RowEvent)] {
    let sql = """
      SELECT v.record_id, v.\(StoredMode.hasRow), coalesce(earlier.\(StoredMode.hasRow), 0) FROM record_versions v
      LEFT JOIN record_versions earlier ON (earlier.record_id, earlier.entry_id, earlier.part) = (
        SELECT record_id, entry_id, part FROM record_versions
        JOIN journal j ON j.id = entry_id
        WHERE record_id = v.record_id AND (entry_id, part) < (v.entry_id, v.part) AND NOT j.undone
        ORDER BY entry_id DESC, part DESC)
      WHERE v.entry_id = ? AND v.body IS NOT earlier.body
      ORDER BY v.record_id, v.part
      """
    return try database.all(sql, [number]) { row in
      let hasRow = row.bool(1)
      let hadRow = row.bool(2)
      guard hasRow else { return (record: row.int(0), event: .missing) }
      return (record: row.int(0), event: hadRow ? .changed : .new)
    }
  }

  /// The records that a dedupe joined to another, or took out of their books, in which case they have no partner.
  package func matches(ofEntry number: Int) throws -> [(record: Int, partner: Int?, rule: String)] {
    let sql = """
      SELECT record_id, coalesce(partner_id, 0), coalesce(rule, '') FROM links
      WHERE entry_id = ? AND partner_id IS NOT record_id
      ORDER BY cluster_id, record_id
      """
    return try database.all(sql, [number]) { row in
      (record: row.int(0), partner: row.int(1) == 0 ? nil : row.int(1), rule: row.text(2))
    }
  }
}
