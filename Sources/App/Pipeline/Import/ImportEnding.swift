import Books
import Catalog
import Platform
import Reconcile

/// What follows once every file of an import is stored: the checks on the whole, the derived tables, then covers.
struct ImportEnding {
  private let context: ImportContext
  private let files: ImportedFiles
  private var job: ImportJob { context.job }
  private var catalog: Catalog { context.catalog }

  init(_ context: ImportContext, files: ImportedFiles) {
    self.context = context
    self.files = files
  }

  /// An import that is no news changes nothing, and is not kept.
  func finish(coverFolder: CoverFolder?) throws -> (summary: ImportSummary, isNews: Bool) {
    var summary = ImportSummary(of: files, job: job)
    try saveRejects(noting: &summary)
    try refuseIfIncomplete(summary)
    let left = try recordsThatLeft()
    var isNews = !left.isEmpty || files.outcomes.contains(where: \.isNews)
    // Covers may yet make the entry worth keeping, and are matched against the books as the files leave them.
    if isNews || (coverFolder != nil && !context.entry.isEmpty) { try derive() }
    summary.add(try departures(of: left), entry: job.isDryRun ? nil : context.entry.number, of: files)
    if let coverFolder {
      var attached = Impact()
      attached.records = Set(
        try coverFolder.attach(in: catalog, entry: context.entry, intake: context.covers, summary: &summary))
      summary.coversAttached = attached.records.count
      if !attached.records.isEmpty { isNews = true }
      try Deriver(catalog).refresh(attached)
    }
    if isNews {
      context.entry.summary = summary.historyLine
      try context.entry.finish()
      if !job.isDryRun { summary.entry = context.entry.number }
    }
    return (summary, isNews)
  }

  private func derive() throws {
    var impact = try catalog.impact(of: context.entry)
    impact.records.formUnion(try catalog.records(reachedByFilesOf: [context.entry.number]))
    for outcome in files.outcomes { impact.records.formUnion(outcome.underivedRecords) }
    try Deriver(catalog).refresh(impact, added: context.firstNewRecord..<(catalog.lastRecordID() + 1))
  }

  /// Of the records that some file lacked, those that are in their source no longer. Another file may have them.
  private func recordsThatLeft() throws -> [MissingRecord] {
    let reader = FactReader(catalog)
    var seen: Set<Int> = []
    var left: [MissingRecord] = []
    for outcome in files.outcomes where outcome.file.removes {
      for record in outcome.missing where seen.insert(record.id).inserted {
        if try reader.stored(record.id).versions.last?.metadata.mode == .withdrawn { left.append(record) }
      }
    }
    for source in Set(left.map(\.source)).sorted() {
      let ownFiles = files.outcomes.filter { $0.source.shownName == source }
      if ownFiles.allSatisfy({ $0.file.details.rows == 0 }) { throw ImportRefusal.pruneToNothing(source: source) }
    }
    return left
  }

  private func departures(of records: [MissingRecord]) throws -> [Departure] {
    try records.map { record in
      let stays = try catalog.hasBook(catalog.book(ofRecord: record.id))
      return Departure(title: record.title, source: record.source, stays: stays)
    }
  }

  private func refuseIfIncomplete(_ summary: ImportSummary) throws {
    guard let first = summary.firstProblem else { return }
    let count = summary.counts.rejected + summary.skipped.count
    if job.isStrict { throw ImportRefusal.strict(rejected: count, first: first) }
    if job.missingBooks == .prune { throw ImportRefusal.pruneAfterRejects(rejected: count, first: first) }
  }

  /// The reader may have mended an earlier file of rejected rows and imported it, which makes it theirs.
  private func saveRejects(noting summary: inout ImportSummary) throws {
    guard let path = job.rejects else { return }
    let rejects = try AtomicFile(path: path)
    guard summary.counts.rejected > 0 else { return }
    for line in files.outcomes.flatMap(\.remarks.rejectedLines) {
      try rejects.write(Array(line.utf8))
      if line.utf8.last != 10 { try rejects.write([10]) }
    }
    if rejects.wouldChange, Files.hasContent(path), try catalog.inputs()[Catalog.hash(ofPath: path)] != nil {
      summary.warnings.append(OverwriteRefusal.input(path: path).description)
    } else {
      try rejects.commit()
    }
  }
}
