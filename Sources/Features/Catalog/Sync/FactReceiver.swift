import Books
import SQLite

/// Adds the entries of sync files to the journal.
///
/// Inside one write, call `receive` for each file and then `finish`. It leaves the derived tables as they are, and
/// `finish` says what must be derived again.
package final class FactReceiver {
  /// The numbers of the entries that were new.
  package private(set) var entries: [Int] = []
  /// Keys that turned out to stand for different books on different devices.
  package var conflicts: [KeyedBook] { keyConflicts.conflicts }

  private let catalog: Catalog
  private let keyConflicts: KeyConflicts
  /// The records that the keys of the current file stand for. Here they may have other keys than on the sender.
  private var recordsBySendersKey: [RecordKey: Int] = [:]

  package init(_ catalog: Catalog) {
    self.catalog = catalog
    keyConflicts = KeyConflicts(catalog)
  }

  /// Adds the file's entry and returns its number, or returns nil if the journal has it already.
  ///
  /// `folder` is the name of the file's folder. It is taken for the device's name if the file has none, as in format 1.
  @discardableResult
  package func receive(_ file: SyncFile, folder: String) throws -> Int? {
    let selectEntry = "SELECT 1 FROM journal WHERE clock = ? AND nonce = ?"
    if try catalog.database.exists(selectEntry, [file.stamp.clock, file.stamp.nonce]) { return nil }

    recordsBySendersKey = [:]
    // `SyncFile` has checked that the first item is the entry, so the others find its number here.
    var entry = 0
    try SyncEnvelope.forEachItem(in: file.bytes) { input in
      switch try SyncItem(from: &input) {
      case .entry(let stamp, let time, let kind, let summary):
        let device = file.device ?? folder
        entry = try catalog.insertEntry(stamp: stamp, time: time, kind: kind, summary: summary, device: device)
      case .origin(_, let follows):
        try catalog.database.run("UPDATE journal SET follows = ? WHERE id = ?", [follows, entry])
      case .file(let source, let part, let body):
        try catalog.insertFile(body, source: source, entry: entry, part: part)
      case .keyedBooks(let books):
        try assignRecords(to: books, awaitingVersions: true)
      case .earlier(let item):
        try item.store(in: catalog, entry: entry, recordForKey: record)
      case .version(let key, let part, let mode, let body):
        try assignRecordIfKeyIsTaken(key, mode: mode, body: body, in: file)
        try catalog.insertVersion(body, of: record(for: key), entry: entry, part: part, mode: mode)
      case .continuedKey(let key, let newKey):
        try catalog.insertContinuedKey(newKey, of: record(for: key), entry: entry)
      case .link(let key, let target):
        let link = try target.map(link(to:))
        try catalog.insertLink(link, of: record(for: key), entry: entry)
      case .change(let sequence, let body, let keys):
        try catalog.insertChange(body, entry: entry, sequence: sequence, records: keys.map(record))
      case .reference(let reference):
        try catalog.insertReference(reference, entry: entry)
      }
    }
    entries.append(entry)
    return entry
  }

  /// Call it after the last file. It applies the undos, and returns what must be derived again.
  package func finish() throws -> Impact {
    let adoptedRecords = try catalog.adoptEarlierFormats(in: entries, keyConflicts: keyConflicts)
    let undoneOrRedone = try catalog.applyUndos()

    var impact = try catalog.impact(ofEntries: entries + undoneOrRedone)
    impact.records.formUnion(keyConflicts.rearrangedRecords)
    impact.records.formUnion(adoptedRecords)
    return impact
  }

  /// A record's first version comes without a `keyedBooks` item, since it shows the book itself. If this catalog
  /// already uses the key, the version's book is compared with the books that it has under that key.
  private func assignRecordIfKeyIsTaken(_ key: RecordKey, mode: Int, body: [UInt8], in file: SyncFile) throws {
    guard file.hasKeyedBooks, recordsBySendersKey[key] == nil, mode == StoredMode.full else { return }
    guard try !keyConflicts.records(sharing: key).isEmpty else { return }

    let book = KeyedBook(key: key, firstClock: file.stamp.clock, book: try RecordCoding.decode(body))
    try assignRecords(to: [book], awaitingVersions: false)
  }

  private func assignRecords(to books: [KeyedBook], awaitingVersions: Bool) throws {
    let ids = try keyConflicts.assignRecords(to: books, awaitingVersions: awaitingVersions)
    for (book, id) in zip(books, ids) {
      recordsBySendersKey[book.key] = id
    }
  }

  private func link(to target: SyncItem.LinkTarget) throws -> Link {
    let cluster = try record(for: target.cluster)
    let partner = try record(for: target.partner)
    return Link(cluster: cluster, partner: partner, rule: target.rule)
  }

  /// The record that the sender means by a key. It is added if it is new.
  private func record(for key: RecordKey) throws -> Int {
    if let id = recordsBySendersKey[key] { return id }

    let id = try catalog.ensureRecord(key)
    recordsBySendersKey[key] = id
    return id
  }
}
