import Books
import Catalog
import Importers

/// Some of a file's rows, which the encoding thread hands to the thread that has the database.
struct RowBatch {
  /// The rows that go into the snapshot.
  var rows: [Snapshot.Row] = []
  /// The rows that a head start stores at once.
  var newBooks: NewBooks.Batch = NewBooks.Batch()
  /// The rows of the catalog's own export.
  var ownRows: [ReturnedRow] = []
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
  private let keylessRows: KeylessRows?
  private var touchedCells: TouchedCells
  private let covers: RowCovers
  private let tags: [String]

  init(for snapshot: Snapshot, newBooks: NewBooks?, in context: ImportContext) throws {
    self.newBooks = newBooks
    tags = context.job.tags
    covers = RowCovers(of: snapshot.file, root: snapshot.detection.root, in: context)

    touchedCells = try TouchedCells(of: snapshot.file, in: context.catalog)
    keylessRows = context.looksForOwnRows ? try KeylessRows(snapshot, in: context.catalog) : nil
  }

  /// Sorts a batch's events into the parts of a `RowBatch`.
  mutating func encode(_ parsed: ParsedBatch) throws -> RowBatch {
    // These two work on the whole batch at once. Their results are keyed by the index of each record's event.
    let ownMatches = try keylessRows?.matches(in: parsed.events) ?? [:]
    let takenCovers = covers.take(in: parsed.events)

    var batch = RowBatch(unreadable: parsed.unreadable)
    // If the last row has no line break, an event says so just before its record. It waits here for that record.
    var ending: UnendedRow?
    for (index, event) in parsed.events.enumerated() {
      switch event {
      case .record(var record):
        if record.isForOthers {
          survey.isForOthers = true
        }

        if let match = ownMatches[index] {
          batch.ownRows.append(ReturnedRow(book: match.book, hasIgnoredValues: match.differs))
        } else {
          try add(&record, cover: takenCovers[index], ending: ending.take(), to: &batch)
        }
      case .ownRow(let row):
        batch.ownRows.append(touchedCells.returnedRow(from: row))
      case .unendedRow(let row):
        ending = row
      case .cover:
        // It is among `takenCovers`.
        break
      default:
        batch.events.append(event)
      }
    }
    return batch
  }

  /// Completes a record with what is known besides its cells, and adds it to the batch under its key.
  private mutating func add(
    _ record: inout Record, cover: RowCovers.Outcome?, ending: UnendedRow?, to batch: inout RowBatch
  ) throws {
    // The cells that a last row lacks are unknown, and so must not clear their fields.
    if let ending {
      record.stated.subtract(ending.missingFields)
    }
    if let problem = try RowCovers.apply(cover, to: &record) {
      batch.coverProblems.append(problem)
    }
    record.importTags = tags
    if let pdf = record.pdf {
      record.pdf = covers.location(ofPDF: pdf)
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
