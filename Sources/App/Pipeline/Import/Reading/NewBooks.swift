import Books
import Catalog
import Reconcile

/// Makes the records and the books of a `HeadStart`. Once made it needs no database, so another thread can own it.
struct NewBooks {
  /// Rows to insert as they are.
  struct Batch {
    let records: NewRecords = NewRecords()
    let derived: DerivedRows = DerivedRows()
    /// New records whose books cannot be derived from them alone.
    var underived: [Int] = []
    /// New records of books that the reader deleted, each with a record of that book.
    var deleted: [(record: Int, deleted: Int)] = []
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
  /// By a 64-bit hash of the key, which takes a third of the key's memory. A clash would only send a row the slow way.
  private var records: [Int: Int] = [:]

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

  func record(withKey key: String) -> Int? { records[key.hashValue] }

  /// No earlier row may have had the key.
  mutating func add(_ record: Record, key: String, to batch: inout Batch) throws {
    let id = nextRecord
    nextRecord += 1
    records[key.hashValue] = id
    batch.records.add(id: id, source: sourceID, key: key, body: RecordCoding.encode(record), entry: entry, part: part)
    if !record.privateTags.isEmpty { batch.privateTags += record.privateTags }
    if let deleted = deletedBooks.match(record) {
      batch.deleted.append((id, deleted))
    } else if ReferenceResolver.isNeeded(by: record) {
      batch.underived.append(id)
    } else {
      let state = RecordState(
        id: id, key: RecordKey(source: source, id: key), kind: kind, first: record, at: stamp)
      try writer.add(derivation.book(from: [state], changes: [], isDeleted: false), to: batch.derived)
    }
  }

  /// Call it on the thread that has the database, once all batches are stored.
  func settleNames() throws { try writer.removeUnused() }
}
