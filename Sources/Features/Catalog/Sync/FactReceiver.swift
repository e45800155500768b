import Books
import SQLite

/// Adds the entries of sync files to the journal. The derived tables are left to follow.
package final class FactReceiver {
  /// The numbers of the entries that were new.
  package private(set) var entries: [Int] = []
  /// Keys that turned out to stand for different books on different devices.
  package var conflicts: [KeyedBook] { holders.conflicts }
  private let catalog: Catalog
  private let holders: KeyConflicts
  /// The records that the keys of the present file stand for.
  private var placed: [RecordKey: Int] = [:]

  package init(_ catalog: Catalog) {
    self.catalog = catalog
    holders = KeyConflicts(catalog)
  }

  /// `folder` names the device where the file does not. Returns the entry's number, or nil if the journal has it.
  @discardableResult
  package func receive(_ file: SyncFile, folder: String) throws -> Int? {
    let database = catalog.database
    let sql = "SELECT 1 FROM journal WHERE clock = ? AND nonce = ?"
    guard try !database.exists(sql, [file.stamp.clock, file.stamp.nonce]) else { return nil }
    var entry = 0
    placed = [:]
    try SyncEnvelope.forEachItem(in: file.bytes) { input in
      switch try SyncItem(from: &input) {
      case .entry(let stamp, let time, let kind, let summary):
        entry = try catalog.insertEntry(
          stamp: stamp, time: time, kind: kind, summary: summary, device: file.device ?? folder)
      case .origin(_, let follows): try database.run("UPDATE journal SET follows = ? WHERE id = ?", [follows, entry])
      case .file(let source, let part, let body): try catalog.insertFile(body, source: source, entry: entry, part: part)
      case .keyHolders(let theirs): try place(theirs, awaitingVersions: true)
      case .earlier(let item): try item.store(in: catalog, entry: entry, record: record)
      case .version(let key, let part, let mode, let body):
        if file.namesKeyHolders, placed[key] == nil, mode == RecordVersion.Mode.full.rawValue,
          try !holders.records(sharing: key).isEmpty
        {
          try place([KeyedBook(key: key, since: file.stamp.clock, book: RecordCoding.decode(body))])
        }
        try catalog.insertVersion(body, of: record(key), entry: entry, part: part, mode: mode)
      case .continuedKey(let key, let newKey): try catalog.insertContinuedKey(newKey, of: record(key), entry: entry)
      case .link(let key, let target):
        let link = try target.map { try Link(cluster: record($0.cluster), partner: record($0.partner), rule: $0.rule) }
        try catalog.insertLink(link, of: record(key), entry: entry)
      case .change(let sequence, let body, let records):
        try catalog.insertChange(body, entry: entry, sequence: sequence, records: records.map(record))
      case .reference(let reference): try catalog.insertReference(reference, entry: entry)
      }
    }
    entries.append(entry)
    return entry
  }

  /// Call it after the last file. It settles the undos, and returns what must be derived again.
  package func finish() throws -> Impact {
    let adopted = try catalog.adoptEarlierFormats(in: entries, holders: holders)
    var impact = try catalog.impact(ofEntries: entries + catalog.applyUndos())
    impact.records.formUnion(holders.rearranged)
    impact.records.formUnion(adopted)
    return impact
  }

  private func place(_ theirs: [KeyedBook], awaitingVersions: Bool = false) throws {
    for (holder, id) in zip(theirs, try holders.place(theirs, awaitingVersions: awaitingVersions)) {
      placed[holder.key] = id
    }
  }

  private func record(_ key: RecordKey) throws -> Int {
    if let id = placed[key] { return id }
    let id = try catalog.ensureRecord(key)
    placed[key] = id
    return id
  }
}
