import Books
import SQLite

/// A stored row that format 1 got wrong, and what it should be.
private struct RepairedRow {
  let record: Int
  let entry: Int
  let part: Int
  let mode: Int
  let old: Record
  let new: Record
}

/// Turns the rows of format 1 into those of the current format. Format 2 kept them as they were.
///
/// While a source is adopted, the temporary table `adopted_records` holds the ids of its records.
extension Catalog {
  /// `files` are all the earlier files of a source, in the order of import. Some are given a base.
  func adoptFormat1Rows(of files: inout [EarlierFile], source: String) throws {
    let toAdopt = files.indices.filter { !files[$0].isAdopted && files[$0].isFormat1 }
    guard !toAdopt.isEmpty else { return }

    try database.execute("CREATE TEMP TABLE adopted_records (id INTEGER PRIMARY KEY)")
    try database.run(
      "INSERT INTO adopted_records SELECT id FROM records WHERE source_id = (SELECT id FROM sources WHERE name = ?)",
      [source])

    try repairRows(in: toAdopt.map { files[$0].entry })
    try storeConfirmedRows()

    // Books that were added by hand repeat nothing.
    if source != SourceKind.manual.name {
      // Newest first, so that each base still has all its rows.
      for (previous, index) in zip(toAdopt, toAdopt.dropFirst()).reversed() {
        if try storeAsDifference(files[index], from: files[previous]) {
          files[index].description.base = files[previous].name
        }
      }
    }
    try database.execute("DROP TABLE adopted_records")
  }

  private func repairRows(in entries: [Int]) throws {
    for row in try rowsToRepair(in: entries) {
      try insertVersion(RecordCoding.encode(row.new), of: row.record, entry: row.entry, part: row.part, mode: row.mode)
      guard row.new.readings != row.old.readings else { continue }

      // A reader who removed one of a doubled pair by hand has repaired it already, and must keep the other.
      for reading in row.old.readings {
        let removal = try JSONCoding.encode(Change.removeReading(dates: reading))
        let isRemoval = "body = ? AND id IN (SELECT change_id FROM change_records WHERE record_id = ?)"
        try removeChanges(where: isRemoval, [removal, row.record])
      }
    }
  }

  private func rowsToRepair(in entries: [Int]) throws -> [RepairedRow] {
    // The plus sign has SQLite look the rows up by record alone.
    let sql = """
      SELECT record_id, entry_id, part, mode, body FROM record_versions
      WHERE record_id IN adopted_records AND +entry_id IN \(Self.integerList) AND \(StoredMode.hasRow)
      """
    var rows: [RepairedRow] = []
    try database.forEach(sql, [IntegerList(entries)]) { row in
      let old = try RecordCoding.decode(row.bytes(4))
      var new = old
      new.moveSpoilerFlagIntoReview()
      new.mergeYearIntoDatedReading()
      guard new != old else { return }

      rows.append(
        RepairedRow(record: row.int(0), entry: row.int(1), part: row.int(2), mode: row.int(3), old: old, new: new))
    }
    return rows
  }

  /// Format 1 has a confirmation for each record that an import saw unchanged. Each becomes the row that it repeats.
  ///
  /// The confirmed row may have had fewer columns than the version that it repeats. So if an old file has filled in gaps
  /// before, the new row only fills gaps too, and clears nothing.
  private func storeConfirmedRows() throws {
    // `EXISTS` gives 0 or 1, which are the modes `full` and `gapsOnly`.
    let insertRows = """
      INSERT OR IGNORE INTO record_versions (record_id, entry_id, part, mode, body)
      SELECT
        c.record_id,
        c.entry_id,
        (SELECT max(part) FROM files f WHERE f.source_id = r.source_id AND f.entry_id = c.entry_id),
        EXISTS (
          SELECT 1 FROM record_versions filled
          CROSS JOIN journal j ON j.id = filled.entry_id
          WHERE filled.record_id = c.record_id AND filled.mode = \(StoredMode.gapsOnly) AND j.clock < own.clock),
        v.body
      FROM adopted_records a
      CROSS JOIN records r ON r.id = a.id
      CROSS JOIN confirmations c ON c.record_id = r.id
      CROSS JOIN journal own ON own.id = c.entry_id
      CROSS JOIN journal repeated ON repeated.clock = c.version_clock
      CROSS JOIN record_versions v
        ON v.record_id = c.record_id AND v.entry_id = repeated.id AND v.mode = \(StoredMode.full)
      WHERE NOT EXISTS (SELECT 1 FROM record_versions WHERE record_id = c.record_id AND entry_id = c.entry_id)
      ORDER BY v.part DESC
      """
    try database.execute(insertRows)

    let deleteStoredConfirmations = """
      DELETE FROM confirmations
      WHERE record_id IN adopted_records AND EXISTS (
        SELECT 1 FROM record_versions v
        WHERE v.record_id = confirmations.record_id AND v.entry_id = confirmations.entry_id)
      """
    try database.execute(deleteStoredConfirmations)
  }

  /// Stores a file as its difference from another, if that saves rows, and returns whether it did.
  private func storeAsDifference(_ file: EarlierFile, from base: EarlierFile) throws -> Bool {
    // Each row of the base as `old`, with the file's row for the same record, if any, as `new`.
    let selectRecords = """
      SELECT a.id FROM adopted_records a
      CROSS JOIN record_versions old
        ON old.record_id = a.id AND old.entry_id = ?1 AND old.part = ?2 AND old.mode = \(StoredMode.full)
      LEFT JOIN record_versions new
        ON new.record_id = a.id AND new.entry_id = ?3 AND new.part = ?4
      """
    let values: [any SQLValue] = [base.entry, base.name.part, file.entry, file.name.part]
    let isRepeated = "new.mode = \(StoredMode.full) AND new.body = old.body"
    let repeated = try database.integers("\(selectRecords) WHERE \(isRepeated)", values)
    let absent = try database.integers("\(selectRecords) WHERE new.mode ISNULL", values)
    guard repeated.count > absent.count else { return false }

    try database.run(
      "DELETE FROM record_versions WHERE record_id IN \(Self.integerList) AND entry_id = ? AND part = ?",
      [IntegerList(repeated), file.entry, file.name.part])
    let emptyRow = RecordCoding.encode(Record())
    for record in absent {
      try insertVersion(emptyRow, of: record, entry: file.entry, part: file.name.part, mode: StoredMode.absent)
    }
    return true
  }
}

/// The repairs of what format 1 stored wrongly.
extension Record {
  /// The extra that holds the text of a content warning, which is worth keeping as an extra too.
  private static let contentWarning: String = "review_cw"

  /// Format 1 kept a column such as "Spoiler: yes" among the extras, and did not mark the review.
  fileprivate mutating func moveSpoilerFlagIntoReview() {
    guard let review, let index = extras.firstIndex(where: Self.isSpoilerFlag) else { return }

    self.review = Review.flagged(review)
    if extras[index].name != Self.contentWarning {
      extras.remove(at: index)
    }
  }

  /// Format 1 made two readings of a row with both "Year read: 2019" and "Date read: 2019-03-04".
  fileprivate mutating func mergeYearIntoDatedReading() {
    guard readings.count == 2 else { return }
    if let readCount, readCount >= 2 { return }
    guard let yearIndex = readings.firstIndex(where: { $0.finished?.month == nil }) else { return }

    let yearOnly = readings[yearIndex]
    let dated = readings[1 - yearIndex]
    guard let finished = dated.finished, finished.month != nil, yearOnly.finished?.year == finished.year else { return }
    readings = [Reading(started: dated.started ?? yearOnly.started, finished: finished)]
  }

  private static func isSpoilerFlag(_ extra: Extra) -> Bool {
    if extra.name == contentWarning { return true }
    guard ["Spoiler", "Review Contains Spoilers"].contains(extra.name) else { return false }
    return ["true", "yes"].contains(extra.value.folded)
  }
}
