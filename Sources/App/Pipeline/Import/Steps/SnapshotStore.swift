import Books
import Catalog

/// The result of storing a file.
struct StoredFile {
  let file: ImportedFile
  /// The record of each of the alignment's rows.
  var records: [Int] = []
  /// New records of books that the reader had deleted.
  var deletedRecords: Set<Int> = []
  /// The records whose row has a new key.
  var continuedRecords: Set<Int> = []
  /// How many authors' names and redirects were new.
  var references: Int = 0
  var edits: SheetEdits = SheetEdits()
}

/// The fifth step: an alignment becomes facts.
///
/// A file is stored as its difference from an earlier file of its list, its base, so a nightly import costs only what
/// changed. If one of 900 rows has changed and another is gone, two versions are stored: the row, and a mark of
/// absence.
struct SnapshotStore {
  /// The earlier file that this one is stored as a difference from.
  private struct Base {
    let name: ImportedFile.Name
    /// For each known record, the digest of its row in the base, or nil if it had none.
    let digests: [Int?]
  }

  private let context: ImportContext
  private var entry: EntryWriter { context.entry }

  init(_ context: ImportContext) {
    self.context = context
  }

  func store(_ alignment: Alignment, at placement: Placement) throws -> StoredFile {
    let snapshot = alignment.snapshot
    let base = base(for: alignment, at: placement)
    let rowsStoredAhead = snapshot.headStart?.addedRecords.count ?? 0

    var file = placement.file
    file.details.base = base?.name
    file.details.rows = alignment.rows.count + rowsStoredAhead
    try entry.add(file.details, source: alignment.source.name, part: file.name.part)

    var stored = StoredFile(file: file)
    var takenKeys = alignment.hasNewRows ? keysInUse(by: alignment) : []
    var privateTags = snapshot.headStart?.privateTags ?? []
    for row in alignment.rows {
      if let index = row.match.knownIndex {
        try store(row.group.row, for: alignment.known[index], digestInBase: base?.digests[index], into: &stored)
      } else {
        let record = try RecordCoding.decode(row.group.row.body)
        try storeNew(row.group.row, record, source: alignment.source.name, takenKeys: &takenKeys, into: &stored)
        privateTags.formUnion(record.privateTags)
      }
    }
    if let base {
      try markAbsentRecords(of: alignment, from: base, in: stored)
    }

    stored.references = try entry.addCountingNew(snapshot.references)
    stored.edits = try SheetEditor.store(snapshot, in: context)
    try markPrivate(privateTags)
    return stored
  }

  /// Stores the row of a known record, unless the base has the same row.
  private func store(_ row: Snapshot.Row, for known: KnownRow, digestInBase: Int?, into stored: inout StoredFile) throws
  {
    stored.records.append(known.id)
    if row.digest != digestInBase {
      try entry.addVersion(row.body, of: known.id, part: stored.file.name.part, mode: .full)
    }

    // The row has a new key only if it differs from both forms of the old one. The stored form may have the suffix that
    // `claimKey` adds, and `currentKey` is without it.
    guard row.key != known.currentKey else { return }
    let storedKey = known.laterKeys.last ?? known.ownKey
    guard row.key != storedKey else { return }
    // The key of an old file's row is not the one that the next file will have.
    guard !stored.file.details.age.isOld else { return }

    try entry.continueRecord(known.id, underKey: row.key)
    stored.continuedRecords.insert(known.id)
  }

  /// Stores a row that is about no known record. If it is a book that the reader deleted, it is merged with that book.
  private func storeNew(
    _ row: Snapshot.Row, _ record: Record, source: String, takenKeys: inout Set<String>, into stored: inout StoredFile
  ) throws {
    let id: Int
    if let storedAs = row.storedAs {
      id = storedAs
    } else {
      let key = Self.claimKey(RecordKey(source: source, id: row.key), for: record, takenKeys: &takenKeys)
      id = try context.catalog.ensureRecord(key)
    }
    stored.records.append(id)
    try entry.addVersion(row.body, of: id, part: stored.file.name.part, mode: .full)

    // A head start has checked its own records against the deleted books.
    guard row.storedAs == nil, let deleted = context.deletedBooks.match(record) else { return }
    try entry.add(.merge, toRecords: [id, deleted])
    stored.deletedRecords.insert(id)
  }

  /// Takes the wanted key if it is free. If it is another book's, takes one that is made from it and the record's
  /// title.
  private static func claimKey(_ wanted: RecordKey, for record: Record, takenKeys: inout Set<String>) -> RecordKey {
    var key = wanted
    var overflow = 0
    while !takenKeys.insert(key.id).inserted {
      key = KeyRecipe.key(sharing: wanted, for: record, overflow: overflow)
      overflow += 1
    }
    return key
  }

  private func keysInUse(by alignment: Alignment) -> Set<String> {
    let storedAhead = alignment.rows.map(\.group.row).filter { $0.storedAs != nil }
    return Set(alignment.known.map(\.ownKey) + storedAhead.map(\.key))
  }

  /// Marks the records that the base has and this file lacks.
  private func markAbsentRecords(of alignment: Alignment, from base: Base, in stored: StoredFile) throws {
    let isInFile = alignment.isInFile
    let emptyBody = RecordCoding.encode(Record())
    for index in alignment.known.indices where base.digests[index] != nil && !isInFile[index] {
      try entry.addVersion(emptyBody, of: alignment.known[index].id, part: stored.file.name.part, mode: .absent)
    }
  }

  /// The earlier file that is most likely to be alike. Nil if the difference would take as many rows as the whole.
  private func base(for alignment: Alignment, at placement: Placement) -> Base? {
    let history = alignment.source.history
    let usable = history.files(inLists: placement.lists).filter { $0.details.rows != nil }
    let lastCurrent = usable.last { !$0.details.age.isOld }
    guard let candidate = lastCurrent ?? usable.last else { return nil }

    let lineage = history.lineage(of: candidate.name)
    let digests = alignment.known.map { $0.digest(in: lineage) }
    let rowsOfBase = digests.count { $0 != nil }
    // The two counts differ when some of the base's own history has not arrived by sync.
    guard rowsOfBase == candidate.details.rows else { return nil }

    var sharedRecords = 0
    var identicalRows = 0
    for row in alignment.rows {
      guard let index = row.match.knownIndex, let digest = digests[index] else { continue }
      sharedRecords += 1
      if digest == row.group.row.digest {
        identicalRows += 1
      }
    }

    // Each identical row saves a version, and each absent record costs one.
    let absentRecords = rowsOfBase - sharedRecords
    guard identicalRows > absentRecords else { return nil }
    return Base(name: candidate.name, digests: digests)
  }

  /// A catalog that is moved by a whole export keeps its private tags private, also for later imports.
  private func markPrivate(_ tags: Set<String>) throws {
    guard !tags.isEmpty else { return }
    let rules = try context.catalog.tagRules()
    for tag in tags.sorted() where !rules.isPrivate(tag) {
      try entry.add(.markTag(name: tag, isPrivate: true))
    }
  }
}

extension EntryWriter {
  /// Adds authors' names and redirects, and returns how many of them were new.
  func addCountingNew(_ references: [Reference]) throws -> Int {
    var count = 0
    for reference in references {
      let isNew = try add(reference)
      if isNew {
        count += 1
      }
    }
    return count
  }
}
