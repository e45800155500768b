import Books
import Catalog
import Importers
import Platform
import Reconcile

/// What the writing thread gets: rows to insert as they are, and everything that needs the database to judge.
final class PreparedBatch {
  let records: NewRecords = NewRecords()
  let derived: DerivedRows = DerivedRows()
  /// New records whose books cannot be derived from them alone.
  var underived: [Int] = []
  /// New records of books that the reader deleted, each with a record of that book.
  var returning: [(record: Int, deleted: Int)] = []
  /// Rows whose key is known, from an earlier import or from this file.
  var repeated: [(record: Int, body: [UInt8])] = []
  var added: [ImportedChange] = []
  var events: [ImportEvent] = []
}

/// Does all the work on a file's rows that needs no database, so that it can run beside the thread that writes.
final class RowPreparer {
  private let run: ImportRun
  private let file: ImportFile
  private let part: Int
  private(set) var source: (name: String, id: Int)?
  private(set) var newestDate: PartialDate?
  private(set) var coverProblems: [CoverIntake.Unusable] = []
  /// Records from here on are new with this file.
  let firstNewID: Int
  private var nextID: Int
  /// By a 64-bit hash of the key, which takes a third of the key's memory. A clash would only send a row the slow way.
  private var known: [Int: Int] = [:]

  init(_ run: ImportRun, file: ImportFile, part: Int) throws {
    self.run = run
    self.file = file
    self.part = part
    firstNewID = try run.catalog.lastRecordID() + 1
    nextID = firstNewID
  }

  /// Call it before any batch is on its way, since it uses the database.
  func begin(_ detection: Detection) throws {
    guard source == nil else { return }
    let name = run.job.source ?? detection.source ?? file.stem
    let id = try run.catalog.ensureSource(name)
    try run.catalog.forEachRecord(ofSource: id) { known[$1.hashValue] = $0 }
    source = (name, id)
  }

  func prepare(_ events: [ImportEvent]) throws -> PreparedBatch {
    let batch = PreparedBatch()
    for event in events {
      switch event {
      case .record(var record): try add(&record, to: batch)
      case .detected(let detection):
        try begin(detection)
        batch.events.append(event)
      default: batch.events.append(event)
      }
    }
    return batch
  }

  private func add(_ record: inout Record, to batch: PreparedBatch) throws {
    guard let source else { return }
    record.importTags = run.job.tags
    if let path = record.coverPath.take() { try takeCover(at: path, for: &record) }
    if let pdf = record.pdf, !pdf.hasPrefix("/"), Files.isRegular(besideFile(pdf)) {
      record.pdf = Path.absolute(besideFile(pdf))
    }
    // A date in the future is a slip, and would make every later file look old.
    if let date = record.latestActivity, date <= run.tomorrow ?? date, newestDate.map({ date > $0 }) ?? true {
      newestDate = date
    }
    let (key, body) = (KeyRecipe.id(of: record), RecordCoding.encode(record))
    let hash = key.hashValue
    if let id = known[hash] { return batch.repeated.append((id, body)) }

    let id = nextID
    nextID += 1
    known[hash] = id
    batch.records.add(id: id, source: source.id, key: key, body: body, entry: run.entry.number, part: part)
    if let deleted = run.deleted.match(record) { return batch.returning.append((id, deleted)) }
    if id - firstNewID < FileSummary.listLimit { batch.added.append(ImportedChange(.added, record)) }
    guard !ReferenceResolver.isNeeded(by: record) else { return batch.underived.append(id) }
    let state = RecordState(id: id, key: RecordKey(source: source.name, id: key), first: record, at: run.entry.stamp)
    try run.derived.add(run.derivation.book(from: [state], changes: [], isDeleted: false), to: batch.derived)
  }

  private func besideFile(_ path: String) -> String {
    path.hasPrefix("/") ? path : Path.join(file.path.map(Path.folder) ?? ".", path)
  }

  private func takeCover(at path: String, for record: inout Record) throws {
    do {
      record.coverFile = try run.covers.take(besideFile(path))
    } catch let unusable as CoverIntake.Unusable {
      // An image that is out of reach today does not clear the one that was stored before.
      record.stated.subtract(FieldSet(.coverFile))
      coverProblems.append(unusable)
    }
  }
}
