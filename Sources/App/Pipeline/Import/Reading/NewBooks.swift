import Books
import Catalog
import Reconcile

/// Makes the records and the books of a `HeadStart`.
///
/// It is made on the thread that has the database, and loads all that it needs then. The encoding thread owns it while
/// the file is read, and hands each `Batch` back to be inserted.
struct NewBooks {
  /// A new record of a book that the reader deleted.
  struct CopyOfDeleted {
    let record: Int
    /// A record that the deleted book already has.
    let deletedRecord: Int
  }

  /// Rows to insert as they are.
  struct Batch {
    let records: NewRecords = NewRecords()
    let derived: DerivedRows = DerivedRows()
    /// New records whose books cannot be derived from them alone.
    var underived: [Int] = []
    var copiesOfDeleted: [CopyOfDeleted] = []
    var privateTags: [String] = []
  }

  private let source: String
  private let sourceID: Int
  private let kind: SourceKind
  private let entry: Int
  private let stamp: Stamp
  private let part: Int
  private let deletedBooks: DeletedBookIndex
  private let derivation: Derivation
  private let writer: DerivedWriter
  private var nextRecord: Int
  /// A 64-bit hash takes a third of the key's memory. A clash would only leave a row to the later, slower steps.
  private var recordsByKeyHash: [Int: Int] = [:]

  init(source: String, kind: SourceKind, part: Int, firstRecord: Int, in context: ImportContext) throws {
    self.source = source
    self.kind = kind
    self.part = part
    sourceID = try context.catalog.ensureSource(source)
    entry = context.entry.number
    stamp = context.entry.stamp
    deletedBooks = context.deletedBooks
    derivation = try Derivation(context.catalog)
    writer = try DerivedWriter(context.catalog)
    try writer.loadAllNames()
    nextRecord = firstRecord
  }

  /// The record that was made of an earlier row with this key.
  func record(withKey key: String) -> Int? { recordsByKeyHash[key.hashValue] }

  /// Adds a record, and its book if that follows from the record alone. No earlier row may have had the key.
  mutating func add(_ record: Record, key: String, to batch: inout Batch) throws {
    let id = nextRecord
    nextRecord += 1
    recordsByKeyHash[key.hashValue] = id

    batch.records.add(id: id, source: sourceID, key: key, body: RecordCoding.encode(record), entry: entry, part: part)
    if !record.privateTags.isEmpty {
      batch.privateTags += record.privateTags
    }

    if let deletedRecord = deletedBooks.match(record) {
      batch.copiesOfDeleted.append(CopyOfDeleted(record: id, deletedRecord: deletedRecord))
    } else if ReferenceResolver.isNeeded(by: record) {
      batch.underived.append(id)
    } else {
      let state = RecordState(id: id, key: RecordKey(source: source, id: key), kind: kind, first: record, at: stamp)
      let book = try derivation.book(from: [state], changes: [], isDeleted: false)
      try writer.add(book, to: batch.derived)
    }
  }

  /// Call it on the thread that has the database, once all batches are stored.
  func removeUnusedNames() throws {
    try writer.removeUnused()
  }
}
