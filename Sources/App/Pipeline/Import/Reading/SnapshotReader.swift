import Books
import Catalog
import Importers
import Platform

/// The first step: a file becomes a `Snapshot`.
///
/// One thread parses, a second encodes rows, and this one gathers them. Each hands values on to the next, and owns
/// all that it changes.
struct SnapshotReader {
  /// The file is not a list of books, or is damaged.
  struct Failure: Error {
    let cause: any Error
    let hasStoredRows: Bool
  }

  struct NoReadableEbook: Error {
    let ebooks: [UnreadableEbook]
  }

  private static let mostBytes: Int = 2 << 30

  private let context: ImportContext
  private let sources: SourceDirectory
  private let part: Int
  private var job: ImportJob { context.job }

  init(_ context: ImportContext, sources: SourceDirectory, part: Int) {
    self.context = context
    self.sources = sources
    self.part = part
  }

  /// With the options of the source that is named, or that last had a file at this path.
  func read(_ file: ImportFile) throws -> Snapshot {
    let remembered = try sources.expectedSource(of: file)?.options(for: file)
    do {
      return try read(file, options: options(completedBy: remembered))
    } catch let failure as Failure where remembered != nil && !job.forgetsOptions {
      let typed = remembered?.typed.joined(separator: " ") ?? ""
      let advice = "It was read with \(typed), as last time. --forget-options reads it without"
      throw Failure(cause: StageError("\(failure.cause)\n\(advice)"), hasStoredRows: failure.hasStoredRows)
    } catch let failure as Failure where !failure.hasStoredRows && file.canBeReadAgain {
      guard let snapshot = try readAsRenamed(file) else { throw failure }
      return snapshot
    }
  }

  /// Nil if the source remembers no other options than the file was read with. Only its rows could tell the source.
  func readAgain(_ snapshot: Snapshot, withOptionsOf source: Source) throws -> Snapshot? {
    guard let remembered = source.options(for: snapshot.file), snapshot.headStart == nil, snapshot.file.canBeReadAgain
    else { return nil }
    let options = options(completedBy: remembered)
    guard options.remembered != snapshot.options.remembered else { return nil }
    return try read(snapshot.file, options: options)
  }

  private func options(completedBy remembered: SourceOptions?) -> ReadOptions {
    job.options.completed(by: job.forgetsOptions ? nil : remembered)
  }

  /// A sheet that cannot be read without its `--map` may have been renamed.
  private func readAsRenamed(_ file: ImportFile) throws -> Snapshot? {
    guard job.source == nil, !job.forgetsOptions else { return nil }
    for source in try sources.candidates(for: file, kind: .sheet) {
      guard let remembered = source.options(for: file), remembered.sheets == nil || remembered.map != nil else {
        continue
      }
      do {
        let snapshot = try read(file, options: options(completedBy: remembered))
        let choice = try SourceChooser(context, sources: sources).choose(for: snapshot)
        if choice.source.name == source.name { return snapshot }
      } catch let failure as Failure where !failure.hasStoredRows {
        continue
      }
    }
    return nil
  }

  private func read(_ file: ImportFile, options: ReadOptions) throws -> Snapshot {
    var hasStoredRows = false
    do {
      return try convey(
        from: FileParser(file: file, options: options).parse,
        takenBy: { next in
          var batches = ParsedBatches(next: next)
          guard let detection = batches.detection else {
            return Result<Snapshot, NoReadableEbook>.failure(NoReadableEbook(ebooks: batches.first?.unreadable ?? []))
          }
          let headStart = try HeadStart(for: file, detection: detection, part: part, sources: sources, in: context)
          hasStoredRows = headStart != nil
          let empty = Snapshot(file: file, options: options, detection: detection)
          return .success(try fill(empty, from: { batches.take(next) }, headStart: headStart))
        }
      ).get()
    } catch  where error is ImportError || (error as? FileError)?.path == file.path {
      throw Failure(cause: error, hasStoredRows: hasStoredRows)
    }
  }

  private func fill(_ empty: Snapshot, from next: () -> ParsedBatch?, headStart: HeadStart?) throws -> Snapshot {
    var snapshot = empty
    var headStart = headStart
    var encoder = try RowEncoder(for: snapshot, newBooks: headStart?.makeNewBooks(), in: context)
    var progress: (rows: Int, bytes: Int, share: Double?) = (0, 0, nil)
    try convey(
      from: { send in
        while let batch = next() { try send(encoder.encode(batch)) }
      },
      to: { (batch: RowBatch) in
        gather(batch, into: &snapshot)
        try headStart?.store(batch.newBooks, references: snapshot.references.take())
        progress.rows += batch.rows.count + batch.ownRows.count + batch.newBooks.records.count
        progress.bytes += batch.rows.reduce(0) { $0 + $1.body.count }
        guard progress.bytes <= Self.mostBytes else { throw ImportRefusal.tooLarge(file: snapshot.file.input.name) }
        for case .progress(let share) in batch.events { progress.share = share }
        job.onProgress(progress.rows, progress.share)
      })
    snapshot.survey = encoder.survey
    if let headStart, let newBooks = encoder.newBooks { try headStart.finish(newBooks, in: &snapshot) }
    return snapshot
  }

  private func gather(_ batch: RowBatch, into snapshot: inout Snapshot) {
    snapshot.rows += batch.rows
    snapshot.ownRows += batch.ownRows
    if !batch.rows.isEmpty { snapshot.cutRow = batch.cutRow }
    snapshot.remarks.coverProblems += batch.coverProblems
    snapshot.remarks.unreadableEbooks += batch.unreadable
    for event in batch.events {
      switch event {
      case .detected(let detection):
        snapshot.remarks.unknownColumns = detection.unknownColumns
        snapshot.remarks.header = detection.header
      case .reference(let reference): snapshot.references.append(reference)
      case .rejected(let rejection): snapshot.remarks.add(rejection, keepingText: job.rejects != nil)
      case .warning(let text): snapshot.remarks.warnings.append(text)
      case .note(let text): snapshot.remarks.notes.append(text)
      case .headings(let headings): snapshot.headings = headings.union(snapshot.headings ?? []).sorted()
      case .sheets(let sheets, let others):
        snapshot.remarks.sheets = sheets.filter { snapshot.file.sheets == nil || $0.passedOver == nil }
        snapshot.remarks.unknownColumns.appendMissing(sheets.flatMap(\.unknownColumns))
        snapshot.remarks.sheetsOfOtherSources = others
      case .progress, .record, .unendedRow, .cover, .sheetBegins: break
      }
    }
  }
}

/// The parser's batches, of which the first is looked at ahead to learn what kind of file it is.
private struct ParsedBatches {
  private(set) var first: ParsedBatch?

  init(next: () -> ParsedBatch?) { first = next() }

  var detection: Detection? {
    guard case .detected(let detection)? = first?.events.first else { return nil }
    return detection
  }

  mutating func take(_ next: () -> ParsedBatch?) -> ParsedBatch? { first.take() ?? next() }
}

extension Array {
  /// Empties the array, and returns what it held.
  fileprivate mutating func take() -> [Element] {
    defer { self = [] }
    return self
  }
}
