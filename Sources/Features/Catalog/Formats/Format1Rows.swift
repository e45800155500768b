import Books
import SQLite

/// Turns the rows of format 1 into today's. Format 2 kept them as they were.
extension Catalog {
  /// `files` are all the earlier files of a source, in the order of import. Some get a base.
  func adoptFormat1Rows(of files: inout [EarlierFile], source: String) throws {
    let new = files.indices.filter { !files[$0].isAdopted && files[$0].description.rows == nil }
    guard !new.isEmpty else { return }
    try database.execute("CREATE TEMP TABLE adopted_records (id INTEGER PRIMARY KEY)")
    try database.run(
      "INSERT INTO adopted_records SELECT id FROM records WHERE source_id = (SELECT id FROM sources WHERE name = ?)",
      [source])
    try mendRows(in: new.map { files[$0].entry })
    try storeConfirmedRows()
    // Newest first, so that each base is still whole. Books that were added by hand repeat nothing.
    for (base, index) in zip(new, new.dropFirst()).reversed() where source != SourceKind.manual.name {
      if try dropRows(of: files[index], thatRepeat: files[base]) { files[index].description.base = files[base].name }
    }
    try database.execute("DROP TABLE adopted_records")
  }

  private func mendRows(in entries: [Int]) throws {
    let sql = """
      SELECT record_id, entry_id, part, mode, body FROM record_versions
      WHERE record_id IN adopted_records AND +entry_id IN \(Self.listed) AND mode < 2
      """
    var mended: [(record: Int, entry: Int, part: Int, mode: Int, old: Record, new: Record)] = []
    try database.forEach(sql, [IntegerList(entries)]) { row in
      let old = try RecordCoding.decode(row.bytes(4))
      let new = old.mendedFromFormat1
      if new != old { mended.append((row.int(0), row.int(1), row.int(2), row.int(3), old, new)) }
    }
    for row in mended {
      try insertVersion(RecordCoding.encode(row.new), of: row.record, entry: row.entry, part: row.part, mode: row.mode)
      guard row.new.readings != row.old.readings else { continue }
      // A reader who removed one of a doubled pair by hand has mended it already, and must keep the other.
      for reading in row.old.readings {
        try removeChanges(
          where: "body = ? AND id IN (SELECT change_id FROM change_records WHERE record_id = ?)",
          [try JSONCoding.encode(Change.removeReading(dates: reading)), row.record])
      }
    }
  }

  /// Format 1 has a confirmation for each record that an import saw unchanged. Each becomes the row that it repeats.
  ///
  /// The row may have had fewer columns than that version, so it does not clear what an old file filled in.
  private func storeConfirmedRows() throws {
    try database.execute(
      """
      INSERT OR IGNORE INTO record_versions (record_id, entry_id, part, mode, body)
      SELECT c.record_id, c.entry_id,
        (SELECT max(part) FROM files f WHERE f.source_id = r.source_id AND f.entry_id = c.entry_id),
        EXISTS (SELECT 1 FROM record_versions filled CROSS JOIN journal j ON j.id = filled.entry_id
          WHERE filled.record_id = c.record_id AND filled.mode = 1 AND j.clock < own.clock),
        v.body
      FROM adopted_records a CROSS JOIN records r ON r.id = a.id
        CROSS JOIN confirmations c ON c.record_id = r.id CROSS JOIN journal own ON own.id = c.entry_id
        CROSS JOIN journal repeated ON repeated.clock = c.version_clock
        CROSS JOIN record_versions v ON v.record_id = c.record_id AND v.entry_id = repeated.id AND v.mode = 0
      WHERE NOT EXISTS (SELECT 1 FROM record_versions WHERE record_id = c.record_id AND entry_id = c.entry_id)
      ORDER BY v.part DESC;
      DELETE FROM confirmations WHERE record_id IN adopted_records AND EXISTS (
        SELECT 1 FROM record_versions v WHERE v.record_id = confirmations.record_id AND v.entry_id = confirmations.entry_id)
      """)
  }

  /// Stores a file as its difference from another, if that saves rows, and tells whether it did.
  private func dropRows(of file: EarlierFile, thatRepeat base: EarlierFile) throws -> Bool {
    let values: [any SQLValue] = [base.entry, base.name.part, file.entry, file.name.part]
    let pairs = """
      FROM adopted_records a CROSS JOIN record_versions old
        ON old.record_id = a.id AND old.entry_id = ?1 AND old.part = ?2 AND old.mode = 0
      LEFT JOIN record_versions new ON new.record_id = a.id AND new.entry_id = ?3 AND new.part = ?4
      """
    let repeated = try database.integers("SELECT a.id \(pairs) WHERE new.mode = 0 AND new.body = old.body", values)
    let absent = try database.integers("SELECT a.id \(pairs) WHERE new.mode ISNULL", values)
    guard repeated.count > absent.count else { return false }
    try database.run(
      "DELETE FROM record_versions WHERE record_id IN \(Self.listed) AND entry_id = ? AND part = ?",
      [IntegerList(repeated), file.entry, file.name.part])
    let nothing = RecordCoding.encode(Record())
    for record in absent {
      try insertVersion(
        nothing, of: record, entry: file.entry, part: file.name.part, mode: RecordVersion.Mode.absent.rawValue)
    }
    return true
  }
}

extension Record {
  /// With the spoiler flag out of the extras, and a year that stood beside a date no longer a reading of its own.
  fileprivate var mendedFromFormat1: Record {
    var record = self
    if let review, let flag = extras.firstIndex(where: Self.isSpoilerFlag) {
      record.review = Review.flagged(review)
      if extras[flag].name != "review_cw" { record.extras.remove(at: flag) }
    }
    if readings.count == 2, readCount ?? 0 < 2, let year = readings.firstIndex(where: { $0.finished?.month == nil }),
      let whole = readings[1 - year].finished, whole.month != nil, readings[year].finished?.year == whole.year
    {
      record.readings = [Reading(started: readings[1 - year].started ?? readings[year].started, finished: whole)]
    }
    return record
  }

  private static func isSpoilerFlag(_ extra: Extra) -> Bool {
    extra.name == "review_cw"
      || ["Spoiler", "Review Contains Spoilers"].contains(extra.name) && ["true", "yes"].contains(extra.value.folded)
  }
}
