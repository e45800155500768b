import Books
import Catalog
import Reconcile

/// Judges the rows of one file whose key is already known, from an earlier import or from the file itself.
///
/// A row with the same bytes as its record's last version is settled at once. The others wait for the end of the file,
/// when its age is known and all rows with one key can be seen together.
final class RepeatedRows {
  private let run: ImportRun
  private let source: String
  private let firstNewID: Int
  private let waiting: WaitingRows
  let delta: FileDelta
  /// The records whose first row said what they say already.
  private var identical: Set<Int> = []
  /// Those of them that have no second row, by the headings of the file that they were last in.
  private var lastHeadings: [(headings: [String]?, records: Set<Int>)] = []
  /// Made only once a title has changed, which most imports never see.
  private var titles: SourceTitles?
  /// False for a sheet that has only its name in common with the source.
  private var isSameList: Bool = true
  private var reader: FactReader { run.reader }

  init(_ run: ImportRun, source: String, delta: FileDelta, firstNewID: Int) {
    self.run = run
    self.source = source
    self.delta = delta
    self.firstNewID = firstNewID
    waiting = WaitingRows(run.catalog)
  }

  func add(_ body: [UInt8], for record: Int) throws {
    if record < firstNewID, delta.held.insert(record).inserted {
      let (key, versions) = try reader.versions(of: record)
      if let last = try reader.unfold(versions, of: record, key: key).versions.last, !last.sighting.isUndone,
        last.sighting.mode == .full, last.body == body
      {
        identical.insert(record)
        let known = lastHeadings.firstIndex { $0.headings == last.sighting.headings }
        if known == nil { lastHeadings.append((last.sighting.headings, [])) }
        lastHeadings[known ?? lastHeadings.count - 1].records.insert(record)
        return try delta.add(body, for: record, having: versions)
      }
    }
    for index in lastHeadings.indices { lastHeadings[index].records.remove(record) }
    try waiting.add(body, for: record)
  }

  /// Call it once the reader knows the file's age.
  func settle(file: ImportedFile.Details, into summary: inout FileSummary) throws {
    isSameList =
      try file.sheet.map { try !identical.isEmpty || delta.mayContinueBase(rows: $0.rows) || hasKnownBook() } ?? true
    // A column that has come back empty clears an extra, in a row that is otherwise as it was.
    for id in lastHeadings.filter({ $0.headings != file.headings }).flatMap(\.records).sorted() {
      guard let body = try delta.body(in: reader.versions(of: id).versions) else { continue }
      identical.remove(id)
      try waiting.add(body, for: id)
    }
    summary.counts.unchanged += identical.count
    summary.counts.deleted += identical.intersection(run.deleted.records).count
    var rows: SameKeyRows?
    try waiting.forEach { id, record in
      if rows?.id != id {
        if let rows { try settle(rows, into: &summary) }
        rows = try SameKeyRows(reader.stored(id), firstRow: firstRow(of: id))
      }
      rows?.add(record)
    }
    if let rows { try settle(rows, into: &summary) }
  }

  /// Whether any row is plainly the book that its key stands for.
  private func hasKnownBook() throws -> Bool {
    var isFound = false
    try waiting.forEach { id, record in
      guard !isFound, id < firstNewID else { return }
      let known = try RecordState(reader.stored(id)).record
      isFound = record.isPlainly(known)
    }
    return isFound
  }

  /// The file's first row with the record's key, if that was settled at once.
  private func firstRow(of id: Int) throws -> Record? {
    guard id >= firstNewID || identical.contains(id) else { return nil }
    return try delta.body(in: reader.versions(of: id).versions).map(RecordCoding.decode)
  }

  private func settle(_ rows: SameKeyRows, into summary: inout FileSummary) throws {
    let keeper = try rows.keeper(isSameList: isSameList) {
      try run.catalog.recordID(of: $0) != nil
    } hasMoved: { record in
      titles = try titles ?? SourceTitles(source: source, waiting: waiting, in: run)
      return titles?.isUnderAnotherID(record, than: rows.id) ?? false
    }
    if keeper == nil { delta.held.remove(rows.id) }
    for (index, group) in rows.groups.enumerated() {
      summary.combined += group.rows - 1
      try apply(group, to: index == keeper ? rows.id : run.catalog.ensureRecord(rows.ownKey(of: group)), into: &summary)
    }
  }

  private func apply(_ group: SameKeyRows.Group, to id: Int, into summary: inout FileSummary) throws {
    let (key, stored) = try reader.versions(of: id)
    let row = StoredVersion(in: delta.file, body: RecordCoding.encode(group.record))
    let before = try RecordState(reader.unfold(stored, of: id, key: key))
    let told = try reader.unfold(stored.filter { $0.place.file != delta.file } + [row], of: id, key: key)
    let after = try RecordState(told)
    try delta.add(row.body, for: id, having: stored)
    // A row that repeats an old file's is not stored, yet it may change the book now that its file is current.
    run.impact.records.insert(id)

    let differing = Field.values.filter { !group.record.isEmpty($0) && !group.record.hasSame($0, as: after.record) }
    if told.versions.contains(where: { $0.sighting.isLate && $0.sighting.stamp == delta.file.entry }) || !after.isLive {
      summary.hasLateRows = true
      if !after.isLive || differing.contains(where: { $0 != .readings }) { summary.overruled += 1 }
    } else if differing.contains(.rating) || group.record.hasDatesReadOtherwise(than: after.record) {
      summary.keptAsRead += 1
    }
    if run.deleted.records.contains(id) { summary.counts.deleted += group.uncounted }
    let changed = FieldSet(fields: Field.values.filter { !before.record.hasSame($0, as: after.record) })
    guard after.isLive, !before.isLive || !changed.isEmpty else { return summary.counts.unchanged += group.uncounted }
    run.hasNews = true
    let added = before.isLive || group.uncounted == 0 ? 0 : 1
    summary.counts.added += added
    summary.counts.updated += group.uncounted - added
    if summary.changes.count < 2 * FileSummary.listLimit {
      summary.changes.append(
        ImportedChange(before.isLive ? .updated : .added, after.record, fields: before.isLive ? changed : []))
    }
  }
}

extension RecordState {
  convenience init(_ stored: StoredRecord) throws {
    self.init(id: stored.id, key: stored.key, versions: try stored.decoded())
  }
}

extension Record {
  /// Whether the record kept dates that this row has the same cells for, but reads in the other order.
  fileprivate func hasDatesReadOtherwise(than record: Record) -> Bool {
    writtenCells.contains { cell in
      cell.field == .readings
        ? Readings.merged(record.readings, readings) != record.readings : !hasSame(cell.field, as: record)
    }
  }
}
