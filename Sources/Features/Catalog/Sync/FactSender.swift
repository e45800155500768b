import Books
import SQLite

/// Packs journal entries into sync files, one file for each entry. Each table is read once for all of them.
package final class FactSender {
  private let catalog: Catalog
  private let keyConflicts: KeyConflicts
  private let entryNumbers: IntegerList

  // These are by the number of the entry.

  private let clocks: [Int: Int]
  private var envelopes: [Int: SyncEnvelope] = [:]
  /// The records for which the entry's file already says which book their key stands for.
  private var identifiedRecords: [Int: Set<Int>] = [:]

  /// The file of each entry, by the entry's number. `device` is the name of this device.
  package static func files(of entries: [JournalEntry], in catalog: Catalog, device: String) throws -> [Int: [UInt8]] {
    let sender = FactSender(entries, in: catalog)
    for entry in entries {
      try sender.packHeader(of: entry, thisDevice: device)
    }

    // Versions and links have no index by entry, so they are read only if the entries can have some.
    if try !catalog.sources(withFilesIn: entries.map(\.number)).isEmpty {
      try sender.packImports()
    }
    if entries.contains(where: { $0.kind == .dedupe }) {
      try sender.packLinks()
    }
    try sender.packChanges()
    try sender.packReferences()

    return try sender.envelopes.mapValues { envelope in
      var envelope = envelope
      return try envelope.finish()
    }
  }

  private init(_ entries: [JournalEntry], in catalog: Catalog) {
    self.catalog = catalog
    keyConflicts = KeyConflicts(catalog)
    entryNumbers = IntegerList(entries.map(\.number))
    clocks = Dictionary(entries.map { ($0.number, $0.stamp.clock) }) { first, _ in first }
  }

  private func packHeader(of entry: JournalEntry, thisDevice: String) throws {
    try add(.entry(entry.stamp, time: entry.time, kind: entry.kind, summary: entry.summary), to: entry.number)

    let follows = try catalog.database.integer("SELECT follows FROM journal WHERE id = ?", [entry.number])
    try add(.origin(device: entry.device ?? thisDevice, follows: follows), to: entry.number)
  }

  private func packImports() throws {
    try pack("(SELECT name FROM sources WHERE id = source_id), part, body", from: "files") { row, _ in
      .file(source: row.text(1), part: row.int(2), body: row.text(3))
    }
    try pack("record_id, part, mode, body", from: "record_versions") { row, entry in
      let mode = row.int(3)
      let key = try identifiedKey(of: row.int(1), in: entry, mayBeFirstVersion: mode == StoredMode.full)
      return .version(key, part: row.int(2), mode: mode, body: Array(row.bytes(4)))
    }
    try pack("record_id, key", from: "continued_keys") { row, entry in
      let key = try identifiedKey(of: row.int(1), in: entry)
      return .continuedKey(key, as: row.text(2))
    }
  }

  private func packLinks() throws {
    try pack("record_id, cluster_id, partner_id, rule", from: "links") { row, entry in
      var target: SyncItem.LinkTarget?
      if let cluster = row.optionalInt(2) {
        let clusterKey = try identifiedKey(of: cluster, in: entry)
        let partnerKey = try identifiedKey(of: row.int(3), in: entry)
        target = SyncItem.LinkTarget(cluster: clusterKey, partner: partnerKey, rule: row.text(4))
      }
      let key = try identifiedKey(of: row.int(1), in: entry)
      return .link(key, to: target)
    }
  }

  private func packChanges() throws {
    try pack("id, sequence, body", from: "changes") { row, entry in
      let records = try catalog.records(namedByChange: row.int(1))
      let keys = try records.map { record in try identifiedKey(of: record, in: entry) }
      return .change(sequence: row.int(2), body: row.text(3), records: keys)
    }
  }

  private func packReferences() throws {
    try pack("kind, key, value", from: "key_references") { row, _ in
      guard let kind = Reference.Kind(rawValue: row.text(1)) else {
        throw CatalogError.damagedFact(what: "a reference")
      }
      return .reference(Reference(kind, key: row.text(2), value: row.text(3)))
    }
  }

  /// Adds an item for each of the entries' rows in a table. In the row, `columns` count from 1.
  private func pack(
    _ columns: String, from table: String, _ makeItem: (Row, _ entry: Int) throws -> SyncItem
  ) throws {
    let sql = "SELECT entry_id, \(columns) FROM \(table) WHERE entry_id IN \(Catalog.integerList)"
    try catalog.database.forEach(sql, [entryNumbers]) { row in
      let entry = row.int(0)
      let item = try makeItem(row, entry)
      try add(item, to: entry)
    }
  }

  private func add(_ item: SyncItem, to entry: Int) throws {
    try envelopes[entry, default: SyncEnvelope()].add(item.write)
  }

  /// The record's key. At its first use in an entry's file, an item is added that says which book the key stands for.
  private func identifiedKey(of record: Int, in entry: Int, mayBeFirstVersion: Bool = false) throws -> RecordKey {
    let key = try catalog.key(ofRecord: record)
    let isFirstUse = identifiedRecords[entry, default: []].insert(record).inserted
    guard isFirstUse else { return key }

    let sharingKey = try keyConflicts.records(sharing: key)
    if mayBeFirstVersion, sharingKey.count == 1 {
      // A first version shows the book itself, which is enough while no other book shares the key.
      let firstClock = try keyConflicts.firstVersion(of: record)?.clock
      if firstClock == clocks[entry] { return key }
    }

    identifiedRecords[entry]?.formUnion(sharingKey.map(\.id))
    let books = try sharingKey.compactMap(keyConflicts.keyedBook)
    if !books.isEmpty {
      try add(.keyedBooks(books), to: entry)
    }
    return key
  }
}
