import Books
import Catalog
import Importers
import Platform

/// Some of a file's rows, which the encoding thread hands to the thread that has the database.
struct RowBatch {
  /// The rows that go into the snapshot.
  var rows: [Snapshot.Row] = []
  /// The rows that a head start stores at once.
  var newBooks: NewBooks.Batch = NewBooks.Batch()
  /// The rows of the catalog's own export.
  var ownRows: [OwnExport.Row] = []
  var cutRow: CutRow?
  var coverProblems: [CoverIntake.Unusable] = []
  var unreadable: [UnreadableEbook] = []
  /// The events that are not about one record, such as warnings and progress.
  var events: [ImportEvent] = []

  /// How many rows of any kind the batch has.
  var rowCount: Int { rows.count + ownRows.count + newBooks.records.count }
}

/// Does the work on a file's rows that does not need the import's connection: their covers, keys and stored form.
///
/// The encoding thread owns it while the file is read. `survey` and `newBooks` may be read once that thread has ended.
struct RowEncoder {
  private(set) var survey: RowSurvey = RowSurvey()
  /// Nil unless the file has a head start.
  private(set) var newBooks: NewBooks?
  private let ownExport: OwnExport?
  private let covers: RowCovers
  private let tags: [String]

  init(for snapshot: Snapshot, newBooks: NewBooks?, in context: ImportContext) throws {
    self.newBooks = newBooks
    tags = context.job.tags
    covers = RowCovers(of: snapshot.file, root: snapshot.detection.root, in: context)

    let catalogHasRecords = context.firstNewRecord > 1
    if catalogHasRecords, context.job.source == nil {
      ownExport = try OwnExport(snapshot.detection, catalog: context.catalog.path)
    } else {
      ownExport = nil
    }
  }

  mutating func encode(_ parsed: ParsedBatch) throws -> RowBatch {
    let ownMatches = try ownExport?.matches(in: parsed.events) ?? [:]
    let takenCovers = covers.take(in: parsed.events)

    var batch = RowBatch(unreadable: parsed.unreadable)
    // It is set just before a last record whose row has no line break.
    var ending: UnendedRow?
    for (place, event) in parsed.events.enumerated() {
      switch event {
      case .record(var record):
        if record.isForOthers {
          survey.isForOthers = true
        }
        if let ending {
          record.stated.subtract(ending.missingFields)
        }

        if let match = ownMatches[place] {
          guard case .record(let id) = match else {
            batch.ownRows.append(OwnExport.Row(match: match, title: record.label))
            continue
          }
          record.ownID = id
        }

        if let problem = try RowCovers.apply(takenCovers[place], to: &record) {
          batch.coverProblems.append(problem)
        }
        try add(&record, ending: ending.take(), to: &batch)
      case .unendedRow(let row):
        ending = row
      case .cover:
        break
      default:
        batch.events.append(event)
      }
    }
    return batch
  }

  private mutating func add(_ record: inout Record, ending: UnendedRow?, to batch: inout RowBatch) throws {
    record.importTags = tags
    if let pdf = record.pdf, !pdf.hasPrefix("/") {
      let path = covers.resolve(pdf)
      if Files.isRegular(path) {
        record.pdf = Path.absolute(path)
      }
    }

    // Only what a source knows of a book can show that its row was cut off, and a head start's source knows nothing.
    if let ending, newBooks == nil {
      batch.cutRow = CutRow(record: record, ending: ending, surveyBefore: survey)
    }
    survey.add(record)

    // `newBooks` is used in place. Unwrapping it into a variable would copy its dictionary for every row.
    let key = KeyRecipe.id(of: record)
    let isStoredAhead = newBooks != nil && newBooks?.record(withKey: key) == nil
    if isStoredAhead {
      try newBooks?.add(record, key: key, to: &batch.newBooks)
    } else {
      batch.rows.append(Snapshot.Row(record, key: key))
    }
  }
}

extension Record {
  /// What a report calls the record's book.
  var label: String { title ?? edition.isbn?.description ?? identifiers.first?.value ?? "Untitled" }
}
