import Books
import SQLite

/// A record of a source, with just what it takes to compare it with the rows of a new file.
package struct KnownRow: Sendable {
  package let id: Int
  /// Its own key, then each that its row has had since, the latest last.
  package let keys: [String]
  /// Whether the source has it now.
  package let isListed: Bool
  /// The lists that hold it, or that once did.
  package let lists: [Int]
  /// The last row that the source had for it.
  package let body: [UInt8]
  package let digest: Int
  /// Those of the file that had that row.
  package let traits: FileTraits
  package let versions: [(place: StoredVersion.Place, digest: Int)]

  /// The digest of the row that a file has for it, if any. `lineage` is the file with all its bases.
  package func digest(in lineage: Set<ImportedFile.Name>) -> Int? {
    let last = versions.lazy.filter { lineage.contains($0.place.file) }.max { $0.place.file < $1.place.file }
    guard let last, last.place.mode == .full else { return nil }
    return last.digest
  }
}

extension FactReader {
  /// Lowest id first. A record is left out if it has no row yet, or if `isWanted` refuses its key.
  package func knownRows(ofSource source: String, where isWanted: (String) -> Bool) throws -> [KnownRow] {
    let continuedKeys = try catalog.continuedKeys(ofSource: source)
    var rows: [KnownRow] = []
    try forEachRecord(ofSource: source) { id, key, versions in
      guard isWanted(key.id) else { return }
      let trail = try trail(of: versions, source: source)
      guard let end = trail.steps.last, let last = trail.steps.last(where: \.sighting.mode.hasRow),
        let version = last.version
      else { return }
      let digests = versions.map { (place: $0.place, digest: RecordCoding.digest(of: $0.body)) }
      let row = KnownRow(
        id: id, keys: [key.id] + (continuedKeys[id] ?? []),
        isListed: end.sighting.mode.hasRow && !end.sighting.isUndone, lists: trail.lists,
        body: versions[version].body, digest: digests[version].digest, traits: last.sighting.traits, versions: digests)
      rows.append(row)
    }
    return rows.sorted { $0.id < $1.id }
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
