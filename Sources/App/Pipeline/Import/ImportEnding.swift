import Books
import Catalog
import Platform
import Reconcile

/// What follows once every file of an import is stored: the checks on the whole, the derived tables, then covers.
struct ImportEnding {
  /// How the import ended.
  struct Outcome {
    let summary: ImportSummary
    /// False if the import changed nothing, in which case its entry is not kept.
    let isWorthKeeping: Bool
  }

  private let context: ImportContext
  private let files: ImportedFiles
  private var job: ImportJob { context.job }
  private var catalog: Catalog { context.catalog }

  init(_ context: ImportContext, files: ImportedFiles) {
    self.context = context
    self.files = files
  }

  func finish(coverFolder: CoverFolder?) throws -> Outcome {
    var summary = ImportSummary(of: files, job: job)
    try saveRejects(reportingTo: &summary)
    try refuseIfIncomplete(summary)

    let departed = try recordsThatLeft()
    try refuseIfPruningToNothing(departed)
    var isWorthKeeping = !departed.isEmpty || files.outcomes.contains(where: \.isWorthKeeping)

    // Covers may yet make the entry worth keeping, and are matched against the books as the files leave them.
    let coversNeedBooks = coverFolder != nil && !context.entry.isEmpty
    if isWorthKeeping || coversNeedBooks {
      try derive()
    }
    for outcome in files.outcomes {
      try outcome.edits.rememberCells(ofFile: outcome.input.pathHash, entry: context.entry.number, in: catalog)
    }
    let entryNumber = job.isDryRun ? nil : context.entry.number
    summary.add(try departures(of: departed), entry: entryNumber, of: files)

    if let coverFolder {
      try attachCovers(in: coverFolder, reportingTo: &summary)
      if summary.coversAttached > 0 {
        isWorthKeeping = true
      }
    }

    if isWorthKeeping {
      context.entry.summary = summary.historyLine
      try context.entry.finish()
      summary.entry = entryNumber
    }
    return Outcome(summary: summary, isWorthKeeping: isWorthKeeping)
  }

  private func derive() throws {
    var impact = try catalog.impact(of: context.entry)
    impact.records.formUnion(try catalog.records(reachedByFilesOf: [context.entry.number]))
    for outcome in files.outcomes {
      impact.records.formUnion(outcome.underivedRecords)
    }

    let deriver = try Deriver(catalog)
    let lastRecord = try catalog.lastRecordID()
    try deriver.refresh(impact, added: context.firstNewRecord..<lastRecord + 1)
  }

  private func attachCovers(in folder: CoverFolder, reportingTo summary: inout ImportSummary) throws {
    var attacher = try CoverAttacher(folder, in: context)
    var impact = Impact()
    impact.records = Set(try attacher.attach())

    summary.warnings += attacher.warnings
    summary.coverFiles = attacher.files
    summary.coversAttached = impact.records.count
    try Deriver(catalog).refresh(impact)
  }

  /// The records that some file lacked and that are in their source no longer. Another file may have had the others.
  private func recordsThatLeft() throws -> [MissingRecord] {
    let reader = FactReader(catalog)
    var seen: Set<Int> = []
    var departed: [MissingRecord] = []
    for outcome in files.outcomes where outcome.file.removes {
      for record in outcome.missing {
        guard seen.insert(record.id).inserted else { continue }
        let latest = try reader.stored(record.id).versions.last
        if latest?.metadata.mode == .withdrawn {
          departed.append(record)
        }
      }
    }
    return departed
  }

  private func departures(of records: [MissingRecord]) throws -> [Departure] {
    try records.map { record in
      let stays = try catalog.hasBook(catalog.book(ofRecord: record.id))
      return Departure(title: record.title, source: record.source, stays: stays)
    }
  }

  /// Throws if books would leave a source whose files in this import have no rows at all.
  private func refuseIfPruningToNothing(_ departed: [MissingRecord]) throws {
    for source in Set(departed.map(\.source)).sorted() {
      let ownFiles = files.outcomes.filter { $0.source.shownName == source }
      let areAllEmpty = ownFiles.allSatisfy { $0.file.details.rows == 0 }
      if areAllEmpty { throw ImportRefusal.pruneToNothing(source: source) }
    }
  }

  /// Throws if a row or a file could not be read, and the job has `--strict` or `--prune`.
  private func refuseIfIncomplete(_ summary: ImportSummary) throws {
    guard let first = summary.firstProblem else { return }
    let count = summary.problemCount
    if job.isStrict { throw ImportRefusal.strict(rejected: count, first: first) }
    if job.missingBooks == .prune { throw ImportRefusal.pruneAfterRejects(rejected: count, first: first) }
  }

  /// Writes the rejected rows to the file that `--rejects` names.
  private func saveRejects(reportingTo summary: inout ImportSummary) throws {
    guard let path = job.rejects else { return }
    let rejects = try AtomicFile(path: path)
    guard summary.counts.rejected > 0 else { return }

    let lineFeed = UInt8(ascii: "\n")
    for line in files.outcomes.flatMap(\.remarks.rejectedLines) {
      try rejects.write(Array(line.utf8))
      if line.utf8.last != lineFeed {
        try rejects.write([lineFeed])
      }
    }

    // The reader may have corrected an earlier file of rejected rows and imported it. That file is not replaced.
    if rejects.wouldChange, Files.hasContent(path), try hasBeenImported(path) {
      summary.warnings.append(OverwriteRefusal.input(path: path).description)
    } else {
      try rejects.commit()
    }
  }

  private func hasBeenImported(_ path: String) throws -> Bool {
    try catalog.inputs()[Catalog.hash(ofPath: path)] != nil
  }
}
