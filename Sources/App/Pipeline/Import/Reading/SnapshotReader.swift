import Books
import Catalog
import Importers
import Platform

/// The first step: a file becomes a `Snapshot`.
///
/// Three threads work on a file. Each hands batches on to the next, and owns all that it changes:
///
///     parsing thread   FileParser   ─ParsedBatch─▶
///     encoding thread  RowEncoder, with its NewBooks and KeylessRows   ─RowBatch─▶
///     calling thread   the Snapshot, the HeadStart and the import's connection to the database
///
/// A file is read with the options that its source remembers. Only the rows show for certain which source that is, so a
/// file may be read twice: a renamed sheet is read once without its source's `--date-order`, and once with it.
struct SnapshotReader {
  /// The file is not a list of books, or is damaged.
  struct Failure: Error {
    let cause: any Error
    /// A head start had begun, so the transaction may hold some of the file's rows.
    let hasStoredRows: Bool
  }

  /// None of the EPUBs of a folder could be read.
  struct NoReadableEbook: Error {
    let ebooks: [UnreadableEbook]
  }

  /// How much of a file has been gathered.
  private struct Progress {
    var rows: Int = 0
    /// The size of the rows that the snapshot holds in memory.
    var bytes: Int = 0
    /// The share of the file that has been parsed, if that is known.
    var share: Double?

    mutating func add(_ batch: RowBatch) {
      rows += batch.rowCount
      for row in batch.rows {
        bytes += row.body.count
      }
      for case .progress(let parsedShare) in batch.events {
        share = parsedShare
      }
    }
  }

  /// The most that a snapshot's rows may take in memory: 2 GiB.
  private static let mostBytes: Int = 2 << 30

  private let context: ImportContext
  private let sources: SourceDirectory
  private let part: Int
  private var job: ImportJob { context.job }

  /// `part` is the file's number within the import.
  init(_ context: ImportContext, sources: SourceDirectory, part: Int) {
    self.context = context
    self.sources = sources
    self.part = part
  }

  // MARK: Choosing the options

  /// Reads the file with the options of the source that is named, or that last had a file at this path.
  func read(_ file: ImportFile) throws -> Snapshot {
    let remembered = try sources.expectedSource(of: file)?.options(for: file)
    let snapshot: Snapshot
    do {
      snapshot = try read(file, options: options(completedBy: remembered))
    } catch let failure as Failure {
      if let remembered, !job.forgetsOptions {
        let typed = remembered.typed.joined(separator: " ")
        let advice = "It was read with \(typed), as last time. --forget-options reads it without"
        throw Failure(cause: StageError("\(failure.cause)\n\(advice)"), hasStoredRows: failure.hasStoredRows)
      }

      let canRetry = !failure.hasStoredRows && file.canBeReadAgain
      guard canRetry, let renamed = try readAsRenamed(file) else { throw failure }
      return renamed
    }

    let lostRows = snapshot.kind == .sheet && snapshot.remarks.rejectedCount > 0
    let canRetry = snapshot.headStart == nil && file.canBeReadAgain
    guard remembered == nil, lostRows, canRetry else { return snapshot }
    return try readAsRenamed(file) ?? snapshot
  }

  /// Reads the file again, once its rows have shown its source. Returns nil if the options would be the same.
  func readAgain(_ snapshot: Snapshot, withOptionsOf source: Source) throws -> Snapshot? {
    guard snapshot.headStart == nil, snapshot.file.canBeReadAgain else { return nil }

    var options = snapshot.options
    if let remembered = source.options(for: snapshot.file) {
      options = self.options(completedBy: remembered)
    } else {
      // A new list at an old path is laid out like the old one, but is not of the same year.
      options.readIn = job.options.readIn
    }
    guard options.remembered != snapshot.options.remembered else { return nil }
    return try read(snapshot.file, options: options)
  }

  private func options(completedBy remembered: SourceOptions?) -> ReadOptions {
    let kept = job.forgetsOptions ? nil : remembered
    return job.options.completed(by: kept)
  }

  /// A sheet that cannot be read in full without its `--map` may have been renamed. This tries the options of each
  /// source of sheets, and accepts them if the rows then continue that source.
  private func readAsRenamed(_ file: ImportFile) throws -> Snapshot? {
    guard job.source == nil, !job.forgetsOptions else { return nil }

    for source in try sources.candidates(for: file, kind: .sheet) {
      guard let remembered = source.options(for: file) else { continue }
      let namesSheetsWithoutMap = remembered.sheets != nil && remembered.map == nil
      if namesSheetsWithoutMap { continue }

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

  // MARK: Reading on three threads

  /// Starts the parsing thread. This thread looks at the first batch, and then hands the batches to `fill`.
  private func read(_ file: ImportFile, options: ReadOptions) throws -> Snapshot {
    var parserOptions = options
    if context.looksForOwnRows {
      parserOptions.findBook = OwnBooks.finder(inCatalog: context.catalog.path)
    }
    let parser = FileParser(file: file, options: parserOptions)
    var hasStoredRows = false
    do {
      // The consumer returns its failure and does not throw it, so that an error of the parser comes first.
      let result = try streamUnchecked(
        from: parser.parse,
        takenBy: { next -> Result<Snapshot, NoReadableEbook> in
          var batches = ParsedBatches(next: next)
          guard let detection = batches.detection else {
            return .failure(NoReadableEbook(ebooks: batches.first?.unreadable ?? []))
          }

          let headStart = try HeadStart(for: file, detection: detection, part: part, sources: sources, in: context)
          hasStoredRows = headStart != nil
          let empty = Snapshot(file: file, options: options, detection: detection)
          let snapshot = try fill(empty, from: { batches.take(next) }, headStart: headStart)
          return .success(snapshot)
        })
      return try result.get()
    } catch {
      let isAboutFile = file.path != nil && (error as? FileError)?.path == file.path
      guard error is ImportError || isAboutFile else { throw error }
      throw Failure(cause: error, hasStoredRows: hasStoredRows)
    }
  }

  /// Starts the encoding thread, and gathers its batches on this one.
  private func fill(_ empty: Snapshot, from next: () -> ParsedBatch?, headStart: HeadStart?) throws -> Snapshot {
    var snapshot = empty
    var headStart = headStart
    var progress = Progress()
    var encoder = try RowEncoder(for: snapshot, newBooks: headStart?.makeNewBooks(), in: context)

    try streamUnchecked(
      from: { send in
        // The encoding thread owns `next` and `encoder`.
        while let batch = next() {
          try send(encoder.encode(batch))
        }
      },
      to: { (batch: RowBatch) in
        // This thread owns `snapshot`, `headStart` and `progress`.
        gather(batch, into: &snapshot)
        if headStart != nil {
          try headStart?.store(batch.newBooks, references: snapshot.references)
          snapshot.references = []
        }

        progress.add(batch)
        guard progress.bytes <= Self.mostBytes else { throw ImportRefusal.tooLarge(file: snapshot.file.input.name) }
        job.onProgress(progress.rows, progress.share)
      })

    snapshot.survey = encoder.survey
    if let headStart, let newBooks = encoder.newBooks {
      try headStart.finish(newBooks, in: &snapshot)
    }
    return snapshot
  }

  private func gather(_ batch: RowBatch, into snapshot: inout Snapshot) {
    snapshot.rows += batch.rows
    snapshot.ownRows += batch.ownRows
    if !batch.rows.isEmpty {
      snapshot.cutRow = batch.cutRow
    }
    snapshot.remarks.coverProblems += batch.coverProblems
    snapshot.remarks.unreadableEbooks += batch.unreadable
    for event in batch.events {
      gather(event, into: &snapshot)
    }
  }

  private func gather(_ event: ImportEvent, into snapshot: inout Snapshot) {
    switch event {
    case .detected(let detection):
      snapshot.remarks.header = detection.header
    case .reference(let reference):
      snapshot.references.append(reference)
    case .rejected(let rejection):
      snapshot.remarks.add(rejection, keepingText: job.rejects != nil)
    case .warning(let text):
      snapshot.remarks.warnings.append(text)
    case .note(let text):
      snapshot.remarks.notes.append(text)
    case .doubt(let text):
      snapshot.remarks.doubts.append(text)
    case .columns(let columns):
      snapshot.remarks.columns = ColumnReport.combined(snapshot.remarks.columns + columns)
    case .headings(let headings):
      snapshot.headings = headings.union(snapshot.headings ?? []).sorted()
    case .sheets(let sheets, let sheetsOfOtherSources):
      // The first pass over a workbook has reported the sheets that are skipped.
      let isFirstPass = snapshot.file.sheets == nil
      snapshot.remarks.sheets = sheets.filter { isFirstPass || $0.skipReason == nil }
      snapshot.remarks.sheetsOfOtherSources = sheetsOfOtherSources
    case .progress, .record, .ownRow, .unendedRow, .cover, .sheetBegins:
      break
    }
  }
}

/// The parser's batches, of which the first is looked at ahead to learn what kind of file it is.
private struct ParsedBatches {
  /// The first batch, until it is taken.
  private(set) var first: ParsedBatch?

  init(next: () -> ParsedBatch?) {
    first = next()
  }

  var detection: Detection? {
    guard case .detected(let detection)? = first?.events.first else { return nil }
    return detection
  }

  /// Returns the first batch, and from then on those that `next` gives.
  mutating func take(_ next: () -> ParsedBatch?) -> ParsedBatch? { first.take() ?? next() }
}
