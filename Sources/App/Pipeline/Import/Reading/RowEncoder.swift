import Books
import Catalog
import Importers
import Platform

/// Some of a file's rows, ready for the thread that has the database.
struct RowBatch {
  var rows: [Snapshot.Row] = []
  var newBooks: NewBooks.Batch = NewBooks.Batch()
  var ownRows: [OwnExport.Row] = []
  var cutRow: CutRow?
  var coverProblems: [CoverIntake.Unusable] = []
  var unreadable: [UnreadableEbook] = []
  /// All that are not about one row.
  var events: [ImportEvent] = []
}

/// Does the work on a file's rows that needs no database: their covers, their keys and their stored form.
struct RowEncoder {
  private(set) var survey: RowSurvey = RowSurvey()
  private(set) var newBooks: NewBooks?
  private let ownExport: OwnExport?
  private let covers: RowCovers
  private let tags: [String]

  init(for snapshot: Snapshot, newBooks: NewBooks?, in context: ImportContext) throws {
    self.newBooks = newBooks
    tags = context.job.tags
    covers = RowCovers(of: snapshot.file, root: snapshot.detection.root, in: context)
    let mayBeOwn = context.firstNewRecord > 1 && context.job.source == nil
    ownExport = mayBeOwn ? try OwnExport(snapshot.detection, catalog: context.catalog.path) : nil
  }

  mutating func encode(_ parsed: ParsedBatch) throws -> RowBatch {
    var batch = RowBatch(unreadable: parsed.unreadable)
    let ownMatches = try ownExport?.matches(in: parsed.events) ?? [:]
    let takenCovers = covers.take(in: parsed.events)
    var ending: UnendedRow?
    for (place, event) in parsed.events.enumerated() {
      switch event {
      case .record(var record):
        if record.isForOthers { survey.isForOthers = true }
        if let ending { record.stated.subtract(ending.missingFields) }
        if case .record(let id)? = ownMatches[place] {
          record.ownID = id
        } else if let match = ownMatches[place] {
          batch.ownRows.append(OwnExport.Row(match: match, title: record.label))
          continue
        }
        if let problem = try RowCovers.give(takenCovers[place], to: &record) { batch.coverProblems.append(problem) }
        try add(&record, ending: ending.take(), to: &batch)
      case .unendedRow(let row): ending = row
      case .cover: break
      default: batch.events.append(event)
      }
    }
    return batch
  }

  private mutating func add(_ record: inout Record, ending: UnendedRow?, to batch: inout RowBatch) throws {
    record.importTags = tags
    if let pdf = record.pdf, !pdf.hasPrefix("/"), Files.isRegular(covers.besideFile(pdf)) {
      record.pdf = Path.absolute(covers.besideFile(pdf))
    }
    // Only what the catalog knows of a book can show that its row was cut off.
    if let ending, newBooks == nil { batch.cutRow = CutRow(record: record, ending: ending, surveyBefore: survey) }
    survey.add(record)
    let key = KeyRecipe.id(of: record)
    if newBooks != nil, newBooks?.record(withKey: key) == nil {
      try newBooks?.add(record, key: key, to: &batch.newBooks)
    } else {
      batch.rows.append(Snapshot.Row(record, key: key))
    }
  }
}

extension Record {
  /// What a report calls its book.
  var label: String { title ?? edition.isbn?.description ?? identifiers.first?.value ?? "Untitled" }
}
