import Books
import Catalog
import Imaging
import Platform

/// The whole pipeline, from the import to the exports.
///
/// Each stage is a step of its own, which stays done if a later one fails. Runs on one catalog take turns, but other
/// writers can come between the stages, and during the lookups.
package final class RunStage: Stage {
  /// `finished` is called after each stage, with what it did and how long it took.
  package func run(_ job: RunJob, finished: (StageOutcome, _ seconds: Double) -> Void) throws {
    let folder = RunFolder(job.out.current)
    let isNewCatalog = isCatalogMissingOrEmpty

    func stage(_ body: () throws -> StageOutcome) rethrows {
      let start = ContinuousClock.now
      let outcome = try body()
      finished(outcome, start.duration(to: .now) / .seconds(1))
    }

    func requireBooks(after summary: ImportSummary?) throws {
      guard try library.count(matching: Filter()) == 0 else { return }
      throw NoBooksError(catalog: library.path, isNewCatalog: isNewCatalog, out: folder.path, imported: summary)
    }

    try folder.checkWritable()
    library.coverCache = CoverCache(isShared: true)
    defer { library.coverCache = nil }

    // With nothing to import, the books are checked before the lock is taken. Taking it would make the catalog's
    // folder, perhaps where a disk is not mounted.
    if job.import == nil {
      try requireBooks(after: nil)
    } else if job.import?.files.isEmpty == true {
      try requireBooks(after: ImportSummary())
    }

    try catalog.holdingRunLock {
      let importJob = try checkedImport(of: job, requireBooks: requireBooks)
      for request in job.exports {
        try library.refuseToOverwriteData(at: folder.path(of: request))
      }

      try stage { .import(try importJob.map(ImportStage(library).run)) }
      try stage { .dedupe(try DedupeStage(library).run()) }
      try stage { .enrich(try lookUpBooks(for: job)) }
      try stage { .genres(try GenresStage(library).run(refreshes: false)) }
      // Dedupe hides the copies of deleted books, and another job may have deleted some.
      try requireBooks(after: nil)

      let results = try RunResults(library: library, job: job, inputs: Self.inputPaths(of: importJob))
      try stage { .collage(try results.writeCollages()) }
      var choices: [Period: YearChoices] = [:]
      if let request = job.year {
        try stage {
          let report = try results.writeCards(request)
          choices = report.choices
          return .year(report)
        }
      }
      if job.isSelective || results.hasUnwrittenParts {
        try stage { .withdraw(try results.tidyUnwrittenParts()) }
      }
      try stage { .export(try results.writeExports(yearChoices: choices)) }
    }
  }

  private var isCatalogMissingOrEmpty: Bool {
    guard let status = Files.status(library.path) else { return true }
    return status.st_size == 0
  }

  /// The run's import, which is taken back if it leaves no books, or if a tag of `--not-tag` then looks mistyped.
  ///
  /// The import may bring those tags, so they are checked at once only if there is no import.
  private func checkedImport(
    of job: RunJob, requireBooks: @escaping (_ after: ImportSummary?) throws -> Void
  ) throws -> ImportJob? {
    let excludedTags = job.collages.filter.excludedTags
    guard var importJob = try job.inboxImport(isNewCatalog: isCatalogMissingOrEmpty) else {
      try Tags(library).refuseMistypedTags(among: excludedTags, option: "--not-tag")
      return nil
    }

    importJob.beforeCommit = { [library] summary in
      try requireBooks(summary)
      try Tags(library).refuseMistypedTags(among: excludedTags, option: "--not-tag")
    }
    return importJob
  }

  /// The files on this machine that an import reads. Standard input is one too, since it may be redirected from a file.
  private static func inputPaths(of importJob: ImportJob?) -> [String] {
    guard let importJob else { return [] }
    let localFiles = importJob.files.filter { $0.download == nil }
    return localFiles.map { $0.storedPath ?? "/dev/stdin" }
  }

  /// Looks up all the books, first those that the collages show. Returns nil if the run is offline.
  private func lookUpBooks(for job: RunJob) throws -> EnrichReport? {
    guard let enrich = job.enrich else { return nil }

    let shown = try CollageStage(library).booksShown(inCollages: job.collages)
    let shownIDs = Set(shown)
    let others = try library.bookIDs(matching: Filter()).filter { !shownIDs.contains($0) }
    let report = try enrich(EnrichJob(books: shown + others))

    // A book that has just got its title or authors may turn out to be a duplicate.
    if report.hasNamedBooks {
      try DedupeStage(library).run()
    }
    return report
  }
}
