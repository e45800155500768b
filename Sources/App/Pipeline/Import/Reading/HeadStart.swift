import Books
import Catalog
import Importers

/// Stores a file's rows while the rest of it is still being read, which halves the time of a large first import.
///
/// That is safe only if the catalog has no source that the file could continue. Then a row with a new key can only be
/// added, and its book follows from that row alone. The later steps see just the rows that share a key: of a log with
/// two rows for *Emma* and one for each other book, they see the two.
///
/// The thread that has the database owns this type. The encoding thread owns the `NewBooks` that makes its batches.
struct HeadStart {
  /// What was stored ahead, for the later steps.
  struct Result {
    let source: String
    /// The new records, without those whose rows went back into the snapshot.
    var addedRecords: [Int] = []
    /// The new records of books that the reader had deleted.
    var deletedRecords: Set<Int> = []
    /// The new records whose books are still to be derived.
    var underivedRecords: [Int] = []
    var privateTags: Set<String> = []
    /// How many authors' names and redirects were new.
    var references: Int = 0
  }

  /// A file with no more records than this keeps the catalog's indexes in place.
  private static let mostRecordsWithIndexes: Int = 5000

  private let context: ImportContext
  private let kind: SourceKind
  private let part: Int
  private let firstRecord: Int
  private var result: Result
  private var recordCount: Int = 0
  private var droppedIndexes: [String]?

  /// Returns nil if the file may continue a source.
  init?(for file: ImportFile, detection: Detection, part: Int, sources: SourceDirectory, in context: ImportContext)
    throws
  {
    guard let source = try sources.certainlyNewSource(for: file, kind: detection.kind) else { return nil }
    self.context = context
    self.part = part
    kind = detection.kind
    firstRecord = try context.catalog.lastRecordID() + 1
    result = Result(source: source)
  }

  /// Makes the encoding thread's half of the head start.
  func makeNewBooks() throws -> NewBooks {
    try NewBooks(source: result.source, kind: kind, part: part, firstRecord: firstRecord, in: context)
  }

  mutating func store(_ batch: NewBooks.Batch, references: [Reference]) throws {
    // When the file outweighs the catalog, building the indexes once at the end beats inserting into them at random.
    let outweighsCatalog = recordCount > max(Self.mostRecordsWithIndexes, firstRecord)
    if outweighsCatalog, droppedIndexes == nil {
      droppedIndexes = try context.catalog.dropIndexes()
    }

    try context.entry.insert(batch.records)
    try context.catalog.insert(batch.derived)
    for copy in batch.copiesOfDeleted {
      try context.entry.add(.merge, toRecords: [copy.record, copy.deletedRecord])
    }
    result.references += try context.entry.addCountingNew(references)

    recordCount += batch.records.count
    result.deletedRecords.formUnion(batch.copiesOfDeleted.map(\.record))
    result.underivedRecords += batch.underived
    result.privateTags.formUnion(batch.privateTags)
  }

  /// Ends the head start, once the encoding thread is done with `newBooks`.
  ///
  /// A stored row whose key later rows share goes back into the snapshot, so that they are all judged together.
  func finish(_ newBooks: NewBooks, in snapshot: inout Snapshot) throws {
    try context.catalog.restoreIndexes(droppedIndexes ?? [])
    try newBooks.removeUnusedNames()

    let repeated = Set(snapshot.rows.compactMap { newBooks.record(withKey: $0.key) })
    let firstRows = try storedRows(of: repeated.sorted())
    snapshot.rows.insert(contentsOf: firstRows, at: 0)

    var result = result
    let newRecords = firstRecord..<firstRecord + recordCount
    result.addedRecords = newRecords.filter { !repeated.contains($0) }
    snapshot.headStart = result
  }

  /// Reads back the rows from which the records were made.
  private func storedRows(of records: [Int]) throws -> [Snapshot.Row] {
    let reader = FactReader(context.catalog)
    return try records.map { id in
      let (key, versions) = try reader.versions(of: id)
      let record = try RecordCoding.decode(versions.first?.body ?? [])
      var row = Snapshot.Row(record, key: key.id)
      row.storedAs = id
      return row
    }
  }
}
