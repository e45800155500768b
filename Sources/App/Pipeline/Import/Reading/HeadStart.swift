import Books
import Catalog
import Importers

/// Stores a file's rows while the rest of it is still being read, which halves the time of a large first import.
///
/// That is safe only if the catalog has no source that the file could continue. Then a row with a new key can only be
/// added, and its book follows from that row alone. The later steps see just the rows that repeat a key.
struct HeadStart {
  struct Result {
    let source: String
    /// Without those whose rows went back into the snapshot.
    var addedRecords: [Int] = []
    /// Those of books that the reader had deleted.
    var deletedRecords: Set<Int> = []
    /// Those whose books are still to be derived.
    var underivedRecords: [Int] = []
    var privateTags: Set<String> = []
    /// How many authors' names and redirects were new.
    var references: Int = 0
  }

  private let context: ImportContext
  private let kind: SourceKind
  private let part: Int
  private let firstRecord: Int
  private var result: Result
  private var recordCount: Int = 0
  private var droppedIndexes: [String]?

  /// Nil if the file may continue a source.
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

  /// The half of the work that the encoding thread does.
  func makeNewBooks() throws -> NewBooks {
    try NewBooks(source: result.source, kind: kind, part: part, firstRecord: firstRecord, in: context)
  }

  mutating func store(_ batch: NewBooks.Batch, references: [Reference]) throws {
    // Sorting once at the end beats inserting at random, when the file outweighs the catalog.
    if droppedIndexes == nil, recordCount > max(5000, firstRecord) {
      droppedIndexes = try context.catalog.dropIndexes()
    }
    try context.entry.insert(batch.records)
    try context.catalog.insert(batch.derived)
    for (record, deleted) in batch.deleted { try context.entry.add(.merge, toRecords: [record, deleted]) }
    for reference in references where try context.entry.add(reference) { result.references += 1 }
    recordCount += batch.records.count
    result.deletedRecords.formUnion(batch.deleted.map(\.record))
    result.underivedRecords += batch.underived
    result.privateTags.formUnion(batch.privateTags)
  }

  /// A row that later rows share a key with goes back into the snapshot, so that they are judged together.
  func finish(_ newBooks: NewBooks, in snapshot: inout Snapshot) throws {
    try context.catalog.restoreIndexes(droppedIndexes ?? [])
    try newBooks.settleNames()
    let repeated = Set(snapshot.rows.compactMap { newBooks.record(withKey: $0.key) })
    let reader = FactReader(context.catalog)
    var firstRows: [Snapshot.Row] = []
    for id in repeated.sorted() {
      let (key, versions) = try reader.versions(of: id)
      var row = Snapshot.Row(try RecordCoding.decode(versions.first?.body ?? []), key: key.id)
      row.storedAs = id
      firstRows.append(row)
    }
    var result = result
    result.addedRecords = (firstRecord..<firstRecord + recordCount).filter { !repeated.contains($0) }
    snapshot.rows.insert(contentsOf: firstRows, at: 0)
    snapshot.headStart = result
  }
}
