import Books
import SQLite

/// A record of a source, with just what it takes to compare it with the rows of a new file.
package final class KnownRow: Sendable {
  /// Where a record's rows are stored, and what follows from that. Most records of a source share a few of these.
  fileprivate final class Standing: Sendable {
    let places: [StoredVersion.Place]
    /// It counts into `places`.
    let lastRow: Int
    let isListed: Bool
    let lists: [Int]
    let traits: FileTraits

    /// Nil if the record has no row yet.
    init?(places: [StoredVersion.Place], trail: RecordTrail) {
      guard let end = trail.steps.last, let last = trail.steps.last(where: \.metadata.mode.hasRow),
        let version = last.version
      else { return nil }
      self.places = places
      lastRow = version
      isListed = end.metadata.mode.hasRow && !end.metadata.isUndone
      lists = trail.lists
      traits = last.metadata.traits
    }
  }

  package let id: Int
  /// The id in its record's key, which never changes.
  package let ownKey: String
  /// The keys that its row has had since, the latest last.
  package let laterKeys: [String]
  /// Those of all its stored rows.
  package let digests: [Int]
  private let standing: Standing

  fileprivate init(id: Int, ownKey: String, laterKeys: [String], digests: [Int], standing: Standing) {
    self.id = id
    self.ownKey = ownKey
    self.laterKeys = laterKeys
    self.digests = digests
    self.standing = standing
  }

  /// Whether the source has it now.
  package var isListed: Bool { standing.isListed }
  /// The lists that hold it, or that once did.
  package var lists: [Int] { standing.lists }
  /// That of the last row that the source had for it.
  package var digest: Int { digests[standing.lastRow] }
  /// Those of the file that had that row.
  package var traits: FileTraits { standing.traits }
  fileprivate var lastPlace: StoredVersion.Place { standing.places[standing.lastRow] }

  /// The digest of the row that a file has for it, if any. `lineage` is the file with all its bases.
  package func digest(in lineage: Set<ImportedFile.Name>) -> Int? {
    let places = standing.places
    var last: Int?
    for index in places.indices where lineage.contains(places[index].file) {
      if let last, places[index].file < places[last].file { continue }
      last = index
    }
    guard let last, places[last].mode == .full else { return nil }
    return digests[last]
  }
}

extension FactReader {
  /// Lowest id first. A record is left out if it has no row yet, or if `isWanted` refuses its key.
  package func knownRows(ofSource source: String, where isWanted: (String) -> Bool) throws -> [KnownRow] {
    let continuedKeys = try catalog.continuedKeys(ofSource: source)
    var standings: [[StoredVersion.Place]: KnownRow.Standing] = [:]
    var rows: [KnownRow] = []
    try forEachRecord(ofSource: source) { id, key, versions in
      guard isWanted(key.id) else { return }
      let places = versions.map(\.place)
      var standing = standings[places]
      if standing == nil {
        standing = KnownRow.Standing(places: places, trail: try trail(of: versions, source: source))
        standings[places] = standing
      }
      guard let standing else { return }
      let digests = versions.map { RecordCoding.digest(of: $0.body) }
      rows.append(
        KnownRow(id: id, ownKey: key.id, laterKeys: continuedKeys[id] ?? [], digests: digests, standing: standing))
    }
    return rows
  }

  /// The last row that the source had for the record.
  package func lastRow(of known: KnownRow) throws -> Record {
    guard let version = try versions(of: known.id).versions.first(where: { $0.place == known.lastPlace }) else {
      throw CatalogError.damagedFact(what: "record \(known.id)")
    }
    return try RecordCoding.decode(version.body)
  }
}

extension Catalog {
  /// Those in force, by record, the latest last.
  fileprivate func continuedKeys(ofSource source: String) throws -> [Int: [String]] {
    let sql = """
      SELECT record_id, c.key FROM continued_keys c
      CROSS JOIN records r ON r.id = record_id CROSS JOIN journal j ON j.id = entry_id
      WHERE r.source_id = (SELECT id FROM sources WHERE name = ?) AND NOT j.undone ORDER BY j.clock, j.nonce
      """
    var keys: [Int: [String]] = [:]
    try database.forEach(sql, [source]) { keys[$0.int(0), default: []].append($0.text(1)) }
    return keys
  }
}
