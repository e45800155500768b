import Books
import Catalog

/// What storing a file has made of it.
struct StoredFile {
  let file: ImportedFile
  /// The record of each of the alignment's rows.
  var records: [Int] = []
  /// New records of books that the reader had deleted.
  var deletedRecords: Set<Int> = []
  /// The records that a row under a new key goes on from.
  var continuedRecords: Set<Int> = []
  /// How many authors' names and redirects were new.
  var references: Int = 0
}

/// The fifth step: an alignment becomes facts.
///
/// A file is stored as its difference from an earlier one of its list, its base, so a night costs what changed.
struct SnapshotStore {
  /// The base, and the digest of its row for each known record.
  private struct Base {
    let name: ImportedFile.Name
    let digests: [Int?]
  }

  private let context: ImportContext
  private var entry: EntryWriter { context.entry }

  init(_ context: ImportContext) { self.context = context }

  func store(_ alignment: Alignment, at placement: Placement) throws -> StoredFile {
    let snapshot = alignment.snapshot
    let base = base(for: alignment, at: placement)
    var file = placement.file
    file.details.base = base?.name
    file.details.rows = alignment.rows.count + (snapshot.headStart?.addedRecords.count ?? 0)
    try entry.add(file.details, source: alignment.source.name, part: file.name.part)

    var stored = StoredFile(file: file)
    var takenKeys = alignment.rows.contains { $0.match.known == nil } ? keysInUse(by: alignment) : []
    var privateTags = snapshot.headStart?.privateTags ?? []
    for row in alignment.rows {
      if let index = row.match.known {
        try store(row.group.row, for: alignment.known[index], digestInBase: base?.digests[index], into: &stored)
      } else {
        let record = try RecordCoding.decode(row.group.row.body)
        try storeNew(row.group.row, record, source: alignment.source.name, takenKeys: &takenKeys, into: &stored)
        privateTags.formUnion(record.privateTags)
      }
    }
    if let base { try markAbsentRecords(of: alignment, from: base, in: stored) }
    for reference in snapshot.references where try entry.add(reference) { stored.references += 1 }
    try storeEdits(in: snapshot.ownRows)
    try markPrivate(privateTags)
    return stored
  }

  private func store(_ row: Snapshot.Row, for known: KnownRow, digestInBase: Int?, into stored: inout StoredFile) throws
  {
    stored.records.append(known.id)
    if row.digest != digestInBase {
      try entry.addVersion(row.body, of: known.id, part: stored.file.name.part, mode: .full)
    }
    // The key of an old file's row is not the one that the next file will have.
    guard row.key != known.currentKey, row.key != known.laterKeys.last ?? known.ownKey, !stored.file.details.age.isOld
    else { return }
    try entry.continueRecord(known.id, underKey: row.key)
    stored.continuedRecords.insert(known.id)
  }

  /// A row whose key is another book's gets one that is made from that key and its title.
  private func storeNew(
    _ row: Snapshot.Row, _ record: Record, source: String, takenKeys: inout Set<String>, into stored: inout StoredFile
  ) throws {
    let shared = RecordKey(source: source, id: row.key)
    var key = shared
    var overflow = 0
    while row.storedAs == nil, !takenKeys.insert(key.id).inserted {
      key = KeyRecipe.key(sharing: shared, for: record, overflow: overflow)
      overflow += 1
    }
    let id = try row.storedAs ?? context.catalog.ensureRecord(key)
    stored.records.append(id)
    try entry.addVersion(row.body, of: id, part: stored.file.name.part, mode: .full)
    guard row.storedAs == nil, let deleted = context.deletedBooks.match(record) else { return }
    try entry.add(.merge, toRecords: [id, deleted])
    stored.deletedRecords.insert(id)
  }

  private func keysInUse(by alignment: Alignment) -> Set<String> {
    let storedAhead = alignment.rows.map(\.group.row).filter { $0.storedAs != nil }
    return Set(alignment.known.map(\.ownKey) + storedAhead.map(\.key))
  }

  private func markAbsentRecords(of alignment: Alignment, from base: Base, in stored: StoredFile) throws {
    let isInFile = alignment.isInFile
    let nothing = RecordCoding.encode(Record())
    for index in alignment.known.indices where base.digests[index] != nil && !isInFile[index] {
      try entry.addVersion(nothing, of: alignment.known[index].id, part: stored.file.name.part, mode: .absent)
    }
  }

  /// The file most likely to be alike. Nil if the difference would take more rows than the whole.
  private func base(for alignment: Alignment, at placement: Placement) -> Base? {
    let history = alignment.source.history
    let usable = history.files(inLists: placement.lists).filter { $0.details.rows != nil }
    let candidate = usable.last { !$0.details.age.isOld } ?? usable.last
    guard let candidate else { return nil }
    let lineage = history.lineage(of: candidate.name)
    let digests = alignment.known.map { $0.digest(in: lineage) }
    let rowsOfBase = digests.count { $0 != nil }
    // They differ when some of the base's own history has not arrived by sync.
    guard rowsOfBase == candidate.details.rows else { return nil }
    var shared = 0
    var repeated = 0
    for row in alignment.rows {
      guard let index = row.match.known, let digest = digests[index] else { continue }
      shared += 1
      if digest == row.group.row.digest { repeated += 1 }
    }
    return repeated > rowsOfBase - shared ? Base(name: candidate.name, digests: digests) : nil
  }

  private func storeEdits(in rows: [OwnExport.Row]) throws {
    for case .book(let id, let typed, _) in rows.map(\.match) {
      for change in typed + context.job.tags.map(Change.tag) { try entry.add(change, toBook: id) }
    }
  }

  /// A catalog that is moved by a whole export keeps its private tags, so that later imports heed them.
  private func markPrivate(_ tags: Set<String>) throws {
    guard !tags.isEmpty else { return }
    let rules = try context.catalog.tagRules()
    for tag in tags.sorted() where !rules.isPrivate(tag) { try entry.add(.markTag(name: tag, isPrivate: true)) }
  }
}
