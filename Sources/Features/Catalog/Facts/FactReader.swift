import Books
import SQLite

/// Reads the facts about records: their versions, their links and the changes that name them.
///
/// The catalog stores a record's row only where it differs from the file before, and in no useful order. `versions(of:)`
/// returns those rows as they are. `stored(_:)` orders them by the ages of their files and adds what follows from the
/// other files: a record with one row, in Monday's file, gets a second step if Thursday's whole file lacks it.
/// `facts(of:)` decodes the result, and adds the link and the changes.
///
/// It caches journal entries and sources, so make one for a job and drop it before the next.
package final class FactReader {
  /// A record with its rows as they are stored.
  struct RecordRows {
    let id: Int
    let key: RecordKey
    var versions: [StoredVersion] = []
  }

  /// What the reader needs to know of a journal entry.
  private struct Entry {
    let stamp: Stamp
    let isUndone: Bool
  }

  private static let selectLinks: String = "SELECT record_id, entry_id, cluster_id, partner_id, rule FROM links"
  private static let selectVersions: String = """
    SELECT r.id, r.source_id, r.key, v.entry_id, v.part, v.mode, v.body
    FROM records r
    LEFT JOIN record_versions v ON v.record_id = r.id
    """
  private static let selectVersionsOfOneRecord: String = selectVersions + " WHERE r.id = ?"

  let catalog: Catalog
  private let changeReader: ChangeReader
  private var entries: [Int: Entry] = [:]
  private var sourceNames: [Int: String] = [:]
  private var histories: [String: SourceHistory]
  /// By source. Most records have their versions in the same few files, and so have the same trail.
  private var trails: [String: [[StoredVersion.Place]: RecordTrail]] = [:]
  /// Nil until `preloadLinksAndChanges` has loaded them.
  private var allLinks: [Int: Link]?
  private var database: Database { catalog.database }

  /// `histories` take the place of the catalog's, by source.
  package init(_ catalog: Catalog, histories: [String: SourceHistory] = [:]) {
    self.catalog = catalog
    self.histories = histories
    changeReader = ChangeReader(catalog)
  }

  /// Saves two queries a record, for a job that reads many and adds no facts.
  package func preloadLinksAndChanges() throws {
    allLinks = try links()
    try changeReader.preloadLinksAndChanges()
  }

  package func facts(of id: Int) throws -> RecordFacts {
    let stored = try stored(id)
    var facts = RecordFacts(id: id, key: stored.key)
    facts.versions = try stored.decoded()
    facts.link = try link(of: id)
    facts.changes = try changeReader.changes(of: id)
    return facts
  }

  /// The facts of the book's records, lowest id first, without the changes that stayed with another book.
  package func facts(ofBook id: Int) throws -> [RecordFacts] {
    let records = try catalog.records(ofBook: id)
    return RecordFacts.asOneBook(try records.map(facts))
  }

  // MARK: - Versions

  package func stored(_ id: Int) throws -> StoredRecord {
    let record = try versions(of: id)
    return try storedRecord(record.versions, of: id, key: record.key)
  }

  /// Visits every record, lowest id first.
  package func forEachStored(_ body: (StoredRecord) throws -> Void) throws {
    try forEachRecord(selectedBy: Self.selectVersions + " ORDER BY r.id", []) { record in
      try body(storedRecord(record.versions, of: record.id, key: record.key))
    }
  }

  /// The record's rows as they are stored, in no set order.
  package func versions(of id: Int) throws -> (key: RecordKey, versions: [StoredVersion]) {
    var found: RecordRows?
    try forEachRecord(selectedBy: Self.selectVersionsOfOneRecord, [id]) { found = $0 }
    guard let found else { throw CatalogError.damagedFact(what: "record \(id)") }
    return (key: found.key, versions: found.versions)
  }

  /// The history of a record that has these stored rows, without the steps that repeat the one before.
  package func storedRecord(_ versions: [StoredVersion], of id: Int, key: RecordKey) throws -> StoredRecord {
    let trail = try trail(of: versions, source: key.source)
    let steps = trail.steps.map { step in
      guard let index = step.version else { return StoredRecord.Version(metadata: step.metadata, body: []) }
      return StoredRecord.Version(metadata: step.metadata, body: versions[index].body)
    }
    let distinctSteps = VersionMetadata.withoutRepeats(steps, \.metadata) { earlier, later in
      earlier.metadata.mode == later.metadata.mode && earlier.body == later.body
    }
    return StoredRecord(id: id, key: key, versions: distinctSteps)
  }

  package func history(of source: String) throws -> SourceHistory {
    if let known = histories[source] { return known }

    let history = SourceHistory(files: try catalog.files(ofSource: source))
    histories[source] = history
    return history
  }

  /// Visits each record of a source, lowest id first. In that order its rows lie side by side on disk.
  func forEachRecord(ofSource source: String, _ body: (RecordRows) throws -> Void) throws {
    let ids = IntegerList(try catalog.records(ofSource: source).sorted())
    let sql = Self.selectVersions + " WHERE r.id IN \(Catalog.integerList) ORDER BY r.id"
    try forEachRecord(selectedBy: sql, [ids], body)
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

  /// `sql` starts with `selectVersions`, and gives the rows of each record together.
  private func forEachRecord(
    selectedBy sql: String, _ values: [any SQLValue], _ body: (RecordRows) throws -> Void
  ) throws {
    var current: RecordRows?
    try database.forEach(sql, values) { row in
      let id = row.int(0)
      if current?.id != id {
        if let finished = current.take() {
          try body(finished)
        }
        let key = RecordKey(source: try sourceName(row.int(1)), id: row.text(2))
        current = RecordRows(id: id, key: key)
      }

      let hasVersion = !row.isNull(3)
      guard hasVersion else { return }
      let file = ImportedFile.Name(entry: try entry(row.int(3)).stamp, part: row.int(4))
      let mode = RecordVersion.Mode(rawValue: row.int(5)) ?? .gapsOnly
      current?.versions.append(StoredVersion(in: file, mode: mode, body: Array(row.bytes(6))))
    }
    if let current {
      try body(current)
    }
  }

  // MARK: - Links

  /// The record's link in force.
  package func link(of id: Int) throws -> Link? {
    if let allLinks { return allLinks[id] }
    return try links(selectedBy: Self.selectLinks + " WHERE record_id = ?", [id])[id]
  }

  /// The links in force, by record.
  package func links() throws -> [Int: Link] {
    try links(selectedBy: Self.selectLinks, [])
  }

  /// The rows of each record come together. Of those that are not undone, the one with the latest stamp is in force.
  private func links(selectedBy sql: String, _ values: [any SQLValue]) throws -> [Int: Link] {
    var links: [Int: Link] = [:]
    var newest: (record: Int, stamp: Stamp)?
    try database.forEach(sql, values) { row in
      let record = row.int(0)
      let entry = try entry(row.int(1))
      if entry.isUndone { return }
      if let newest, newest.record == record, newest.stamp > entry.stamp { return }
      newest = (record: record, stamp: entry.stamp)

      if let cluster = row.optionalInt(2) {
        links[record] = Link(cluster: cluster, partner: row.int(3), rule: row.text(4))
      } else {
        links[record] = nil
      }
    }
    return links
  }

  // MARK: - Cached lookups

  private func entry(_ number: Int) throws -> Entry {
    if let known = entries[number] { return known }

    let found = try database.first("SELECT clock, nonce, undone FROM journal WHERE id = ?", [number]) { row in
      Entry(stamp: row.stamp(startingAt: 0), isUndone: row.bool(2))
    }
    guard let found else { throw CatalogError.damagedFact(what: "journal entry \(number)") }
    entries[number] = found
    return found
  }

  private func sourceName(_ id: Int) throws -> String {
    if let known = sourceNames[id] { return known }

    let name = try database.text("SELECT name FROM sources WHERE id = ?", [id]) ?? ""
    sourceNames[id] = name
    return name
  }
}
