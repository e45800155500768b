import Books
import SQLite

extension Catalog {
  /// The sync file of each entry, by the entry's number. Each table is read once for all of them.
  package func syncFiles(of entries: [JournalEntry]) throws -> [Int: [UInt8]] {
    var envelopes: [Int: SyncEnvelope] = [:]
    func add(_ item: SyncItem, to entry: Int) throws {
      try envelopes[entry, default: SyncEnvelope()].add(item.write)
    }
    for entry in entries {
      try add(.entry(entry.stamp, time: entry.time, kind: entry.kind, summary: entry.summary), to: entry.number)
    }
    let list = IntegerList(entries.map(\.number))
    func pack(_ columns: String, from table: String, _ item: (Row) throws -> SyncItem) throws {
      try database.forEach("SELECT entry_id, \(columns) FROM \(table) WHERE entry_id IN \(Self.listed)", [list]) {
        try add(item($0), to: $0.int(0))
      }
    }
    try pack("part, as_of", from: "import_parts") { .part($0.int(1), asOf: $0.optionalInt(2)) }
    try pack("record_id, part, mode, body", from: "record_versions") {
      .version(try key(ofRecord: $0.int(1)), part: $0.int(2), mode: $0.int(3), body: Array($0.bytes(4)))
    }
    try pack("record_id, version_clock", from: "confirmations") {
      .confirmation(try key(ofRecord: $0.int(1)), versionClock: $0.int(2))
    }
    try pack("record_id, cluster_id, partner_id, rule", from: "links") { row in
      let target = row.isNull(2) ? nil : try (key(ofRecord: row.int(2)), key(ofRecord: row.int(3)), row.text(4))
      return .link(try key(ofRecord: row.int(1)), to: target)
    }
    try pack("id, sequence, body", from: "changes") { row in
      .change(sequence: row.int(2), body: row.text(3), records: try records(namedByChange: row.int(1)).map(key))
    }
    try pack("kind, key, value", from: "key_references") { row in
      guard let kind = Reference.Kind(rawValue: row.text(1)) else {
        throw CatalogError.damagedFact(what: "a reference")
      }
      return .reference(Reference(kind, key: row.text(2), value: row.text(3)))
    }
    return try envelopes.mapValues { envelope in
      var envelope = envelope
      return try envelope.finish()
    }
  }

  /// Adds a file's entry and returns its number, or nil if the journal has it. The derived tables are left to follow.
  package func receive(_ file: SyncFile, from device: String) throws -> Int? {
    guard
      try !database.exists("SELECT 1 FROM journal WHERE clock = ? AND nonce = ?", [file.stamp.clock, file.stamp.nonce])
    else { return nil }
    var entry = 0
    try SyncEnvelope.forEachItem(in: file.bytes) { input in
      switch try SyncItem(from: &input) {
      case .entry(let stamp, let time, let kind, let summary):
        entry = try insertEntry(stamp: stamp, time: time, kind: kind, summary: summary, device: device)
      case .part(let part, let asOf): try insertPart(part, asOf: asOf, entry: entry)
      case .version(let key, let part, let mode, let body):
        try insertVersion(body, of: ensureRecord(key), entry: entry, part: part, mode: mode)
      case .confirmation(let key, let clock):
        try insertConfirmation(of: ensureRecord(key), versionClock: clock, entry: entry)
      case .link(let key, let target):
        let link = try target.map {
          try Link(cluster: ensureRecord($0.cluster), partner: ensureRecord($0.partner), rule: $0.rule)
        }
        try insertLink(link, of: ensureRecord(key), entry: entry)
      case .change(let sequence, let body, let records):
        try insertChange(body, entry: entry, sequence: sequence, records: records.map(ensureRecord))
      case .reference(let reference): try insertReference(reference, entry: entry)
      }
    }
    return entry
  }
}
