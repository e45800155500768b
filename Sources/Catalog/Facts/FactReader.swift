import Books
import SQLite

/// A record's versions as they are stored, for decoding on any thread.
package struct StoredRecord: Sendable {
  package struct Version: Sendable {
    package var stamp: Stamp
    package var mode: RecordVersion.Mode
    package var asOf: PartialDate?
    package var isUndone: Bool
    package var body: [UInt8]
  }

  package var id: Int
  package var key: RecordKey
  /// Oldest first.
  package var versions: [Version] = []

  package func decoded() throws -> [RecordVersion] {
    try versions.map {
      RecordVersion(
        stamp: $0.stamp, mode: $0.mode, asOf: $0.asOf, isUndone: $0.isUndone, record: try RecordCoding.decode($0.body))
    }
  }
}

/// Reads the facts about records. It keeps the journal in memory, so make one for a job and drop it before the next.
package final class FactReader {
  private struct Part: Hashable {
    let entry: Int
    let part: Int
  }

  private let catalog: Catalog
  private var entries: [Int: (stamp: Stamp, isUndone: Bool)] = [:]
  private var ages: [Part: PartialDate?] = [:]
  private var sources: [Int: String] = [:]
  private var loaded: (links: [Int: Link], changed: Set<Int>)?
  private var database: Database { catalog.database }

  package init(_ catalog: Catalog) { self.catalog = catalog }

  /// Spares two queries a record, for a job that reads many and adds no facts.
  package func expectMany() throws { loaded = try (links(), catalog.recordsWithChanges()) }

  package func facts(of id: Int) throws -> RecordFacts {
    let stored = try stored(id)
    var facts = RecordFacts(id: id, key: stored.key)
    facts.versions = try stored.decoded()
    facts.link = try link(of: id)
    facts.changes = try changes(of: id)
    return facts
  }

  /// Those in force. A record that was split off leaves the book's edits behind, and both parts lose its lookups.
  package func changes(of id: Int) throws -> [RecordedChange] {
    var changes = try changes(naming: id)
    for parting in changes {
      guard case .keepApart(let count) = parting.change, count > 0 else { continue }
      let isLeaving = parting.records.prefix(count).contains(id)
      let others = isLeaving ? parting.records.dropFirst(count) : parting.records.prefix(count)
      let shared = Set(try others.flatMap(self.changes(naming:)).map { [$0.entry, $0.sequence] })
      changes.removeAll { recorded in
        guard recorded < parting, shared.contains([recorded.entry, recorded.sequence]) else { return false }
        switch recorded.change {
        case .merge, .keepApart, .delete, .restore: return false
        case .lookup: return true
        default: return isLeaving
        }
      }
    }
    return changes
  }

  private func changes(naming id: Int) throws -> [RecordedChange] {
    guard try loaded?.changed.contains(id) ?? database.exists("SELECT 1 FROM change_records WHERE record_id = ?", [id])
    else { return [] }
    return try catalog.changes(
      where: "c.id IN (SELECT change_id FROM change_records WHERE record_id = ?) AND NOT j.undone", [id])
  }

  package func stored(_ id: Int) throws -> StoredRecord {
    var found: StoredRecord?
    try scan(Self.oneRecord, [id]) { found = $0 }
    guard let found else { throw CatalogError.damagedFact(what: "record \(id)") }
    return found
  }

  /// Every record, lowest id first.
  package func forEachStored(_ body: (StoredRecord) throws -> Void) throws {
    try scan(Self.versions + " ORDER BY r.id", [], body)
  }

  package func link(of id: Int) throws -> Link? {
    if let loaded { return loaded.links[id] }
    return try links("SELECT record_id, entry_id, cluster_id, partner_id, rule FROM links WHERE record_id = ?", [id])[
      id]
  }

  /// The links in force, by record.
  package func links() throws -> [Int: Link] {
    try links("SELECT record_id, entry_id, cluster_id, partner_id, rule FROM links", [])
  }

  private static let versions: String = """
    SELECT r.id, r.source_id, r.key, v.entry_id, v.part, v.mode, v.body
    FROM records r LEFT JOIN record_versions v ON v.record_id = r.id
    """
  private static let oneRecord: String = versions + " WHERE r.id = ?"

  private func links(_ sql: String, _ values: [any SQLValue]) throws -> [Int: Link] {
    var links: [Int: Link] = [:]
    var newest: (record: Int, stamp: Stamp)?
    try database.forEach(sql, values) { row in
      let (record, entry) = (row.int(0), try entry(row.int(1)))
      if entry.isUndone { return }
      if let newest, newest.record == record, newest.stamp > entry.stamp { return }
      newest = (record, entry.stamp)
      links[record] = row.isNull(2) ? nil : Link(cluster: row.int(2), partner: row.int(3), rule: row.text(4))
    }
    return links
  }

  private func scan(_ sql: String, _ values: [any SQLValue], _ body: (StoredRecord) throws -> Void) throws {
    var current: StoredRecord?
    func finish() throws {
      guard var record = current.take() else { return }
      if record.versions.count > 1 { record.versions.sort { $0.stamp < $1.stamp } }
      if record.versions.contains(where: \.isUndone) { try applyConfirmations(to: &record) }
      try body(record)
    }
    try database.forEach(sql, values) { row in
      if current?.id != row.int(0) {
        try finish()
        current = StoredRecord(id: row.int(0), key: RecordKey(source: try source(row.int(1)), id: row.text(2)))
      }
      guard !row.isNull(3) else { return }
      let entry = try entry(row.int(3))
      let version = StoredRecord.Version(
        stamp: entry.stamp, mode: RecordVersion.Mode(rawValue: row.int(5)) ?? .gapsOnly,
        asOf: try age(of: Part(entry: row.int(3), part: row.int(4))), isUndone: entry.isUndone,
        body: Array(row.bytes(6)))
      current?.versions.append(version)
    }
    try finish()
  }

  /// Undoing an import leaves the versions that a later import saw again unchanged.
  private func applyConfirmations(to record: inout StoredRecord) throws {
    let clocks = try database.integers(
      "SELECT version_clock FROM confirmations JOIN journal j ON j.id = entry_id WHERE record_id = ? AND NOT j.undone",
      [record.id])
    for index in record.versions.indices where clocks.contains(record.versions[index].stamp.clock) {
      record.versions[index].isUndone = false
    }
  }

  private func entry(_ number: Int) throws -> (stamp: Stamp, isUndone: Bool) {
    if let known = entries[number] { return known }
    let found = try database.first("SELECT clock, nonce, undone FROM journal WHERE id = ?", [number]) {
      (Stamp(clock: $0.int(0), nonce: $0.int(1)), $0.bool(2))
    }
    guard let found else { throw CatalogError.damagedFact(what: "journal entry \(number)") }
    entries[number] = found
    return found
  }

  private func age(of part: Part) throws -> PartialDate? {
    if let known = ages[part] { return known }
    let age = try database.integer(
      "SELECT as_of FROM import_parts WHERE entry_id = ? AND part = ?", [part.entry, part.part]
    )
    .flatMap(PartialDate.init(packed:))
    ages[part] = .some(age)
    return age
  }

  private func source(_ id: Int) throws -> String {
    if let known = sources[id] { return known }
    let name = try database.first("SELECT name FROM sources WHERE id = ?", [id]) { $0.text(0) } ?? ""
    sources[id] = name
    return name
  }
}
