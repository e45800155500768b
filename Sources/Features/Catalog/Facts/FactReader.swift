import Books
import SQLite

/// What the files said about a record, still encoded, for decoding on any thread.
package struct StoredRecord: Sendable {
  package var id: Int
  package var key: RecordKey
  /// In the order in which they apply. The step in which the record left has no body.
  package var versions: [(metadata: VersionMetadata, body: [UInt8])]

  package func decoded() throws -> [RecordVersion] {
    try versions.map {
      RecordVersion($0.metadata, record: $0.body.isEmpty ? Record() : try RecordCoding.decode($0.body))
    }
  }
}

/// Reads the facts about records. It keeps the journal in memory, so make one for a job and drop it before the next.
package final class FactReader {
  let catalog: Catalog
  private let changeReader: ChangeReader
  private var entries: [Int: (stamp: Stamp, isUndone: Bool)] = [:]
  private var sources: [Int: String] = [:]
  private var histories: [String: SourceHistory]
  /// By source. Most records have their versions in the same few files, and so have the same trail.
  private var trails: [String: [[StoredVersion.Place]: RecordTrail]] = [:]
  private var allLinks: [Int: Link]?
  private var database: Database { catalog.database }

  /// `histories` take the place of the catalog's, by source.
  package init(_ catalog: Catalog, histories: [String: SourceHistory] = [:]) {
    self.catalog = catalog
    self.histories = histories
    changeReader = ChangeReader(catalog)
  }

  /// Spares two queries a record, for a job that reads many and adds no facts.
  package func expectMany() throws {
    allLinks = try links()
    try changeReader.expectMany()
  }

  package func facts(of id: Int) throws -> RecordFacts {
    let stored = try stored(id)
    var facts = RecordFacts(id: id, key: stored.key)
    facts.versions = try stored.decoded()
    facts.link = try link(of: id)
    facts.changes = try changeReader.changes(of: id)
    return facts
  }

  /// Lowest id first, without the changes that stayed with another book.
  package func facts(ofBook id: Int) throws -> [RecordFacts] {
    RecordFacts.asOneBook(try catalog.records(ofBook: id).map(facts))
  }

  package func stored(_ id: Int) throws -> StoredRecord {
    let (key, versions) = try versions(of: id)
    return try unfold(versions, of: id, key: key)
  }

  /// Every record, lowest id first.
  package func forEachStored(_ body: (StoredRecord) throws -> Void) throws {
    try scan(Self.versions + " ORDER BY r.id", []) { try body(unfold($2, of: $0, key: $1)) }
  }

  /// The record's rows as they are stored, in no set order.
  package func versions(of id: Int) throws -> (key: RecordKey, versions: [StoredVersion]) {
    var found: (RecordKey, [StoredVersion])?
    try scan(Self.oneRecord, [id]) { found = ($1, $2) }
    guard let found else { throw CatalogError.damagedFact(what: "record \(id)") }
    return found
  }

  /// What the files said about a record that has these rows.
  package func unfold(_ versions: [StoredVersion], of id: Int, key: RecordKey) throws -> StoredRecord {
    let all = try trail(of: versions, source: key.source).steps.map { step in
      (metadata: step.metadata, body: step.version.map { versions[$0].body } ?? [])
    }
    let told = VersionMetadata.withoutRepeats(all, \.metadata) {
      $0.metadata.mode == $1.metadata.mode && $0.body == $1.body
    }
    return StoredRecord(id: id, key: key, versions: told)
  }

  package func history(of source: String) throws -> SourceHistory {
    if let known = histories[source] { return known }
    let history = SourceHistory(files: try catalog.files(ofSource: source))
    histories[source] = history
    return history
  }

  /// Each record of a source, lowest id first. In that order its rows lie side by side on disk.
  func forEachRecord(ofSource source: String, _ body: (_ id: Int, RecordKey, [StoredVersion]) throws -> Void) throws {
    let ids = IntegerList(try catalog.records(ofSource: source).sorted())
    try scan(Self.versions + " WHERE r.id IN \(Catalog.listed) ORDER BY r.id", [ids], body)
  }

  package func link(of id: Int) throws -> Link? {
    try (allLinks ?? links(Self.links + " WHERE record_id = ?", [id]))[id]
  }

  /// The links in force, by record.
  package func links() throws -> [Int: Link] { try links(Self.links, []) }

  private static let links: String = "SELECT record_id, entry_id, cluster_id, partner_id, rule FROM links"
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

  private func scan(
    _ sql: String, _ values: [any SQLValue], _ body: (_ id: Int, RecordKey, [StoredVersion]) throws -> Void
  ) throws {
    var current: (id: Int, key: RecordKey, versions: [StoredVersion])?
    try database.forEach(sql, values) { row in
      if current?.id != row.int(0) {
        if let done = current.take() { try body(done.id, done.key, done.versions) }
        current = (row.int(0), RecordKey(source: try source(row.int(1)), id: row.text(2)), [])
      }
      guard !row.isNull(3) else { return }
      let file = ImportedFile.Name(entry: try entry(row.int(3)).stamp, part: row.int(4))
      let mode = RecordVersion.Mode(rawValue: row.int(5)) ?? .gapsOnly
      current?.versions.append(StoredVersion(in: file, mode: mode, body: Array(row.bytes(6))))
    }
    if let current { try body(current.id, current.key, current.versions) }
  }

  func trail(of versions: [StoredVersion], source: String) throws -> RecordTrail {
    let places = versions.map(\.place)
    if let known = trails[source]?[places] { return known }
    guard let trail = RecordTrail(of: places, in: try history(of: source)) else {
      throw CatalogError.damagedFact(what: "an imported file of \(source)")
    }
    trails[source, default: [:]][places] = trail
    return trail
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

  private func source(_ id: Int) throws -> String {
    if let known = sources[id] { return known }
    let name = try database.first("SELECT name FROM sources WHERE id = ?", [id]) { $0.text(0) } ?? ""
    sources[id] = name
    return name
  }
}
