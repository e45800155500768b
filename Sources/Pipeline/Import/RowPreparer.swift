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
  var returning: [(record: Int, book: Int)] = []
  /// Rows of the catalog's own export, which get no record.
  var exported: [(match: OwnExport.Match, row: ImportedChange)] = []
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
  /// Of the rows with the newest dates, newest first.
  private(set) var newestDates: [PartialDate] = []
  private(set) var futureDates: [PartialDate] = []
  private(set) var size: ImportedFile.SheetSize = ImportedFile.SheetSize()
  /// A last row that may have been cut off, which is held back until all the others are in.
  private(set) var lastRow: CutRow?
  /// Whether some row is from an export for others, which lacks the private books.
  private(set) var isForOthers: Bool = false
  /// The tags that new rows of shelfie's own export call private.
  private(set) var privateTags: Set<String> = []
  private(set) var coverProblems: [CoverIntake.Unusable] = []
  /// Records from here on are new with this file.
  let firstNewID: Int
  private var nextID: Int
  private var ending: UnendedRow?
  private var detection: Detection?
  private var ownExport: OwnExport?
  /// The library that the file is the database of.
  private var root: String?
  /// By a 64-bit hash of the key, which takes a third of the key's memory. A clash would only send a row the slow way.
  private var known: [Int: Int] = [:]

  init(_ run: ImportRun, file: ImportFile, part: Int) throws {
    self.run = run
    self.file = file
    self.part = part
    firstNewID = try run.catalog.lastRecordID() + 1
    nextID = firstNewID
  }

  func prepare(_ events: [ImportEvent]) throws -> PreparedBatch {
    let batch = PreparedBatch()
    if case .detected(let detection)? = events.first { try begin(detection) }
    let matches = try matchesOfOwnExport(in: events)
    let covers = takeCovers(in: events)
    for (place, event) in events.enumerated() {
      switch event {
      case .cover: break
      case .record(var record):
        if matches.isEmpty || matches[place].map(\.isRecord) ?? true { try give(covers[place], to: &record) }
        if let ending = ending.take() {
          record.stated.subtract(ending.missingFields)
          lastRow = CutRow(record: record, ending: ending)
        } else {
          try add(&record, from: matches.isEmpty ? nil : matches[place], to: batch)
        }
      case .unendedRow(let row): ending = row
      default: batch.events.append(event)
      }
    }
    return batch
  }

  /// It comes before any batch is on its way, so it can use the database.
  private func begin(_ detection: Detection) throws {
    guard source == nil else { return }
    let name = run.job.source ?? detection.source ?? file.stem
    try run.catalog.forEachRecord(ofSource: name) { known[$1.hashValue] = $0 }
    root = detection.root
    (source, self.detection) = ((name, try run.catalog.ensureSource(name)), detection)
  }

  private func matchesOfOwnExport(in events: [ImportEvent]) throws -> [Int: OwnExport.Match] {
    guard run.hadRecords, run.job.source == nil, let source else { return [:] }
    if let format = detection.take()?.format {
      ownExport = try OwnExport(format: format, source: source.name, catalog: run.catalog.path)
    }
    return try ownExport?.matches(in: events) ?? [:]
  }

  private func add(_ record: inout Record, from exported: OwnExport.Match?, to batch: PreparedBatch) throws {
    guard let source else { return }
    if record.isForOthers { isForOthers = true }
    if case .record(let id) = exported {
      record.ownID = id
    } else if let exported {
      return batch.exported.append((exported, ImportedChange(.updated, record)))
    }
    record.importTags = run.job.tags
    if let pdf = record.pdf, !pdf.hasPrefix("/"), Files.isRegular(besideFile(pdf)) {
      record.pdf = Path.absolute(besideFile(pdf))
    }
    // A date in the future would make every later file look old.
    if let date = record.latestActivity {
      date <= run.tomorrow ?? date ? Self.add(date, to: &newestDates) : Self.add(date, to: &futureDates)
    }
    size.rows += 1
    for reading in record.readings where reading.finished != nil { size.readings += 1 }

    let (key, body) = (KeyRecipe.id(of: record), RecordCoding.encode(record))
    let hash = key.hashValue
    if let id = known[hash] { return batch.repeated.append((id, body)) }

    if !record.privateTags.isEmpty { privateTags.formUnion(record.privateTags) }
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

  private static func add(_ date: PartialDate, to newest: inout [PartialDate]) {
    let kept = ImportedFile.mostLostRows(of: .max) + 1
    if newest.count < kept || date > newest[kept - 1] { newest = Array((newest + [date]).sorted(by: >).prefix(kept)) }
  }

  private func besideFile(_ path: String) -> String {
    path.hasPrefix("/") ? path : Path.join(file.path.map(Path.folder) ?? ".", path)
  }

  /// By the place of each record that has a cover, its name in the store. Checking an image costs far more than its row.
  private func takeCovers(in events: [ImportEvent]) -> [Int: Result<String, any Error>] {
    var wanted: [(place: Int, name: String, bytes: [UInt8]?)] = []
    var packed: [UInt8]?
    for (place, event) in events.enumerated() {
      if case .cover(let bytes) = event { packed = bytes }
      guard case .record(let record) = event else { continue }
      if let bytes = packed.take() {
        wanted.append((place, "the cover of \"\(record.title ?? "a book")\"", bytes))
      } else if let path = record.coverPath {
        wanted.append((place, besideFile(path), nil))
      }
    }
    guard !wanted.isEmpty else { return [:] }
    let (intake, folders) = (run.covers, root.map { [$0] } ?? file.folder.map { [$0] + run.coverFolders })
    let names = wanted.concurrentMap { _, name, bytes in
      Result { try bytes.map { try intake.take($0, named: name) } ?? intake.take(name, within: folders) }
    }
    return Dictionary(uniqueKeysWithValues: zip(wanted.map(\.place), names))
  }

  private func give(_ cover: Result<String, any Error>?, to record: inout Record) throws {
    guard let cover else { return }
    record.coverPath = nil
    do {
      record.coverFile = try cover.get()
    } catch let unusable as CoverIntake.Unusable {
      // An image that is out of reach today does not clear the one that was stored before.
      record.stated.subtract(FieldSet(.coverFile))
      coverProblems.append(unusable)
    }
  }
}

extension OwnExport.Match {
  fileprivate var isRecord: Bool { if case .record = self { true } else { false } }
}
