import Books
import SQLite

/// Packs journal entries into sync files. Each table is read once for all of them.
package final class FactSender {
  private let catalog: Catalog
  private let entries: IntegerList
  private let holders: KeyConflicts
  private let clocks: [Int: Int]
  private var envelopes: [Int: SyncEnvelope] = [:]
  /// For each entry, the records whose books its file has told of.
  private var introduced: [Int: Set<Int>] = [:]

  /// The file of each entry, by the entry's number. `device` is the name of this one.
  package static func files(of entries: [JournalEntry], in catalog: Catalog, device: String) throws -> [Int: [UInt8]] {
    let sender = FactSender(entries, in: catalog)
    for entry in entries {
      try sender.add(.entry(entry.stamp, time: entry.time, kind: entry.kind, summary: entry.summary), to: entry.number)
      let follows = try catalog.database.integer("SELECT follows FROM journal WHERE id = ?", [entry.number])
      try sender.add(.origin(device: entry.device ?? device, follows: follows), to: entry.number)
    }
    if try !catalog.sources(withFilesIn: entries.map(\.number)).isEmpty { try sender.packImports() }
    if entries.contains(where: { $0.kind == .dedupe }) { try sender.packLinks() }
    try sender.packChanges()
    return try sender.envelopes.mapValues { envelope in
      var envelope = envelope
      return try envelope.finish()
    }
  }

  private init(_ entries: [JournalEntry], in catalog: Catalog) {
    self.catalog = catalog
    self.entries = IntegerList(entries.map(\.number))
    holders = KeyConflicts(catalog)
    clocks = Dictionary(entries.map { ($0.number, $0.stamp.clock) }) { first, _ in first }
  }

  private func packImports() throws {
    try pack("(SELECT name FROM sources WHERE id = source_id), part, body", from: "files") {
      .file(source: $0.text(1), part: $0.int(2), body: $0.text(3))
    }
    try pack("record_id, part, mode, body", from: "record_versions") { row in
      let mode = row.int(3)
      let key = try key(row.int(1), in: row.int(0), mayBeFirstVersion: mode == RecordVersion.Mode.full.rawValue)
      return .version(key, part: row.int(2), mode: mode, body: Array(row.bytes(4)))
    }
    try pack("record_id, key", from: "continued_keys") {
      .continuedKey(try key($0.int(1), in: $0.int(0)), as: $0.text(2))
    }
  }

  private func packLinks() throws {
    try pack("record_id, cluster_id, partner_id, rule", from: "links") { row in
      let entry = row.int(0)
      let target = row.isNull(2) ? nil : try (key(row.int(2), in: entry), key(row.int(3), in: entry), row.text(4))
      return .link(try key(row.int(1), in: entry), to: target)
    }
  }

  private func packChanges() throws {
    try pack("id, sequence, body", from: "changes") { row in
      let keys = try catalog.records(namedByChange: row.int(1)).map { try key($0, in: row.int(0)) }
      return .change(sequence: row.int(2), body: row.text(3), records: keys)
    }
    try pack("kind, key, value", from: "key_references") { row in
      guard let kind = Reference.Kind(rawValue: row.text(1)) else {
        throw CatalogError.damagedFact(what: "a reference")
      }
      return .reference(Reference(kind, key: row.text(2), value: row.text(3)))
    }
  }

  /// A row's columns count from 1, after its entry.
  private func pack(_ columns: String, from table: String, _ item: (Row) throws -> SyncItem) throws {
    let sql = "SELECT entry_id, \(columns) FROM \(table) WHERE entry_id IN \(Catalog.listed)"
    try catalog.database.forEach(sql, [entries]) { try add(item($0), to: $0.int(0)) }
  }

  private func add(_ item: SyncItem, to entry: Int) throws {
    try envelopes[entry, default: SyncEnvelope()].add(item.write)
  }

  /// The record's key, after the entry's file has told which book that key stands for.
  private func key(_ record: Int, in entry: Int, mayBeFirstVersion: Bool = false) throws -> RecordKey {
    let key = try catalog.key(ofRecord: record)
    guard introduced[entry, default: []].insert(record).inserted else { return key }
    let family = try holders.records(sharing: key)
    if mayBeFirstVersion, family.count == 1, try holders.firstVersion(of: record)?.clock == clocks[entry] { return key }
    introduced[entry]?.formUnion(family.map(\.id))
    let known = try family.compactMap(holders.holder)
    if !known.isEmpty { try add(.keyHolders(known), to: entry) }
    return key
  }
}
