import Books
import Catalog
import Reconcile

/// Judges the rows of one file whose key is already known, from an earlier import or from the file itself.
///
/// A row with the same bytes as its record's last version is settled at once. The others wait for the end of the file,
/// when its age is known and all rows with one key can be seen together.
final class RepeatedRows {
  private let run: ImportRun
  private let part: Int
  private let firstNewID: Int
  private let reader: FactReader
  private let waiting: WaitingRows
  private var identical: Set<Int> = []
  private var sourceAge: PartialDate?
  /// Made only once a title has changed, which most imports never see.
  private var titles: SourceTitles?
  private(set) var seen: Set<Int> = []
  private(set) var isStale: Bool = false

  /// These come a page or a shelf at a time, so one file's age says nothing about another's books.
  private static let pagedSources: Set<String> = ["goodreads-xml", "goodreads-rss", "openlibrary-log"]

  init(_ run: ImportRun, part: Int, firstNewID: Int) {
    self.run = run
    self.part = part
    self.firstNewID = firstNewID
    reader = FactReader(run.catalog)
    waiting = WaitingRows(run.catalog)
  }

  func add(_ body: [UInt8], for record: Int) throws {
    if record < firstNewID, seen.insert(record).inserted,
      let last = try reader.stored(record).versions.last(where: { !$0.isUndone }), last.mode == .full, last.body == body
    {
      identical.insert(record)
      run.confirm(record, version: last.stamp)
    } else {
      try waiting.add(body, for: record)
    }
  }

  func settle(into summary: inout FileSummary) throws {
    summary.counts.unchanged += identical.count
    summary.counts.deleted += identical.intersection(run.deleted.records).count
    sourceAge = Self.pagedSources.contains(summary.source) ? nil : try run.age(of: summary.source)
    isStale = Self.is(summary.age, before: sourceAge)
    if isStale, !seen.isEmpty { summary.supersededBy = sourceAge }

    var rows: SameKeyRows?
    try waiting.forEach { id, record in
      if rows?.stored.id != id {
        if let rows { try settle(rows, into: &summary) }
        rows = try SameKeyRows(reader.stored(id), startingWithLastVersion: id >= firstNewID || identical.contains(id))
      }
      rows?.add(record)
    }
    if let rows { try settle(rows, into: &summary) }
  }

  private func settle(_ rows: SameKeyRows, into summary: inout FileSummary) throws {
    let keeper = try rows.keeper {
      try run.catalog.recordID(of: $0) != nil
    } hasMoved: { record in
      titles = try titles ?? SourceTitles(source: rows.stored.key.source, waiting: waiting, in: run.catalog)
      return titles?.isUnderAnotherID(record, than: rows.stored.id) ?? false
    }
    if keeper == nil { seen.remove(rows.stored.id) }
    for (index, group) in rows.groups.enumerated() {
      let stored = index == keeper ? rows.stored : try reader.stored(run.catalog.ensureRecord(rows.ownKey(of: group)))
      seen.insert(stored.id)
      summary.combined += group.rows - 1
      try apply(group, to: stored, into: &summary)
    }
  }

  private func apply(_ group: SameKeyRows.Group, to stored: StoredRecord, into summary: inout FileSummary) throws {
    let versions = try stored.decoded()
    let last = versions.last { !$0.isUndone && $0.mode == .full }
    let newer = [sourceAge, last?.asOf].compactMap { $0 }.max()
    let isOld = stored.id < firstNewID && Self.is(summary.age, before: newer)
    if isOld, last != nil { summary.supersededBy = newer }

    let state = RecordState(id: stored.id, key: stored.key, versions: versions)
    let wasLive = state.isLive
    let mode: RecordVersion.Mode = isOld && last != nil ? .gapsOnly : .full
    let changed = state.apply(RecordVersion(stamp: run.entry.stamp, mode: mode, record: group.record))
    if mode == .gapsOnly, state.isLive, Self.contradicts(group.record, state.record) { summary.overruled += 1 }
    if run.deleted.records.contains(stored.id) { summary.counts.deleted += group.uncounted }
    guard state.isLive, !wasLive || !changed.isEmpty else {
      summary.counts.unchanged += group.uncounted
      if state.isLive, let last { run.confirm(stored.id, version: last.stamp) }
      return
    }
    try run.entry.addVersion(RecordCoding.encode(group.record), of: stored.id, part: part, mode: mode)
    summary.counts.added += wasLive ? 0 : 1
    summary.counts.updated += group.uncounted - (wasLive ? 0 : 1)
    if summary.changes.count < 2 * FileSummary.listLimit {
      summary.changes.append(ImportedChange(wasLive ? .updated : .added, state.record, fields: wasLive ? changed : []))
    }
  }

  private static func contradicts(_ row: Record, _ record: Record) -> Bool {
    Field.allCases.contains { $0 != .readings && !row.isEmpty($0) && !row.hasSame($0, as: record) }
  }

  private static func `is`(_ age: PartialDate?, before other: PartialDate?) -> Bool {
    guard let age, let other else { return false }
    return age < other && !age.isCompatible(with: other)
  }
}
