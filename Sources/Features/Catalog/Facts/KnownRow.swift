import Books
import SQLite

/// A record of a source, with just what it takes to compare it with the rows of a new file.
///
/// It holds a digest of each stored row rather than the row, so that a whole source fits in memory. A row of the new
/// file with the same `digest` is unchanged. For any other, `FactReader.lastRow(of:)` loads the stored row.
package final class KnownRow: Sendable {
  /// Where a record's rows are stored, and what follows from that. Most records of a source share a few of these.
  fileprivate final class TrailSummary: Sendable {
    let places: [StoredVersion.Place]
    /// The index in `places` of the last row that the source had for the record.
    let lastRowIndex: Int
    let isListed: Bool
    let lists: [Int]
    let traits: FileTraits

    /// Nil if the record has no row yet.
    init?(places: [StoredVersion.Place], trail: RecordTrail) {
      guard let lastStep = trail.steps.last,
        let lastStepWithRow = trail.steps.last(where: \.metadata.mode.hasRow),
        let lastRowIndex = lastStepWithRow.version
      else { return nil }

      self.places = places
      self.lastRowIndex = lastRowIndex
      isListed = lastStep.metadata.mode.hasRow && !lastStep.metadata.isUndone
      lists = trail.lists
      traits = lastStepWithRow.metadata.traits
    }
  }

  package let id: Int
  /// The id in its record's key, which never changes.
  package let ownKey: String
  /// The keys that its row has had since, the latest last.
  package let laterKeys: [String]
  /// The digests of all its stored rows.
  package let digests: [Int]
  private let summary: TrailSummary

  fileprivate init(id: Int, ownKey: String, laterKeys: [String], digests: [Int], summary: TrailSummary) {
    self.id = id
    self.ownKey = ownKey
    self.laterKeys = laterKeys
    self.digests = digests
    self.summary = summary
  }

  /// Whether the source still has the record.
  package var isListed: Bool { summary.isListed }
  /// The lists that hold the record, or that once did.
  package var lists: [Int] { summary.lists }
  /// The digest of the last row that the source had for the record.
  package var digest: Int { digests[summary.lastRowIndex] }
  /// The traits of the file that had that row.
  package var traits: FileTraits { summary.traits }
  fileprivate var lastPlace: StoredVersion.Place { summary.places[summary.lastRowIndex] }

  /// The digest of the row that a file has for the record, if any. `lineage` is the file with all its bases.
  package func digest(in lineage: Set<ImportedFile.Name>) -> Int? {
    let places = summary.places
    var newest: Int?
    for index in places.indices where lineage.contains(places[index].file) {
      if let newest, places[index].file < places[newest].file { continue }
      newest = index
    }
    guard let newest, places[newest].mode == .full else { return nil }
    return digests[newest]
  }
}

extension FactReader {
  /// The source's records, lowest id first. One is left out if it has no row yet, or if `isWanted` refuses its key.
  package func knownRows(ofSource source: String, where isWanted: (String) -> Bool) throws -> [KnownRow] {
    let continuedKeys = try catalog.continuedKeys(ofSource: source)
    var summaries: [[StoredVersion.Place]: KnownRow.TrailSummary] = [:]
    var rows: [KnownRow] = []
    try forEachRecord(ofSource: source) { record in
      guard isWanted(record.key.id) else { return }

      let places = record.versions.map(\.place)
      var summary = summaries[places]
      if summary == nil {
        summary = KnownRow.TrailSummary(places: places, trail: try trail(of: record.versions, source: source))
        summaries[places] = summary
      }
      guard let summary else { return }

      let laterKeys = continuedKeys[record.id] ?? []
      let digests = record.versions.map { RecordCoding.digest(of: $0.body) }
      rows.append(
        KnownRow(id: record.id, ownKey: record.key.id, laterKeys: laterKeys, digests: digests, summary: summary))
    }
    return rows
  }

  /// The last row that the source had for the record.
  package func lastRow(of known: KnownRow) throws -> Record {
    let stored = try versions(of: known.id).versions
    guard let version = stored.first(where: { $0.place == known.lastPlace }) else {
      throw CatalogError.damagedFact(what: "record \(known.id)")
    }
    return try RecordCoding.decode(version.body)
  }
}

extension Catalog {
  /// The later keys in force, by record, the latest last.
  fileprivate func continuedKeys(ofSource source: String) throws -> [Int: [String]] {
    let sql = """
      SELECT record_id, c.key
      FROM continued_keys c
      CROSS JOIN records r ON r.id = record_id
      CROSS JOIN journal j ON j.id = entry_id
      WHERE r.source_id = (SELECT id FROM sources WHERE name = ?) AND NOT j.undone
      ORDER BY j.clock, j.nonce
      """
    var keys: [Int: [String]] = [:]
    try database.forEach(sql, [source]) { row in
      keys[row.int(0), default: []].append(row.text(1))
    }
    return keys
  }
}
