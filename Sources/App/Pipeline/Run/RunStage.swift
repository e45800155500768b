import Books
import Catalog
import Imaging
import Platform

package final class RunStage: Stage {
  /// The whole pipeline. Each stage is a step of its own, which stays done if a later one fails.
  ///
  /// Runs on one catalog take turns, but other writers can come between the stages, and during the lookups.
  package func run(_ job: RunJob, finished: (StageOutcome, _ seconds: Double) -> Void) throws {
    func stage(_ body: () throws -> StageOutcome) rethrows {
      let start = ContinuousClock.now
      let outcome = try body()
      finished(outcome, start.duration(to: .now) / .seconds(1))
    }
    let folder = RunFolder(job.out.current)
    let isNewCatalog = Files.status(library.path)?.st_size ?? 0 == 0
    func requireBooks(after summary: ImportSummary?) throws {
      guard try library.count(matching: Filter()) == 0 else { return }
      throw NoBooks(catalog: library.path, isNewCatalog: isNewCatalog, out: folder.path, imported: summary)
    }
    try folder.checkWritable()
    library.coverCache = CoverCache(isShared: true)
    defer { library.coverCache = nil }
    // Taking the lock would make the catalog's folder, perhaps where a disk is not mounted.
    if job.import?.files.isEmpty ?? true { try requireBooks(after: job.import.map { _ in ImportSummary() }) }
    try catalog.holdingRunLock {
      var newImport = try job.newImport(isFirst: Files.status(library.path)?.st_size ?? 0 == 0)
      let excludedTags = job.collages.filter.excludedTags
      newImport?.beforeCommit = { [library] summary in
        try requireBooks(after: summary)
        try Tags(library).refuseSlips(among: excludedTags, option: "--not-tag")
      }
      if newImport == nil { try Tags(library).refuseSlips(among: excludedTags, option: "--not-tag") }
      // Standard input may be redirected from a file.
      let inputs = newImport?.files.filter { $0.download == nil }.map { $0.storedPath ?? "/dev/stdin" } ?? []
      for request in job.exports { try library.refuseToOverwriteData(at: folder.path(of: request)) }
      try stage { .import(try newImport.map(ImportStage(library).run)) }
      try stage { .dedupe(try DedupeStage(library).run()) }
      try stage { .enrich(try job.enrich.map { try lookUpBooks(for: job, with: $0) }) }
      try stage { .genres(try GenresStage(library).run()) }
      // Dedupe hides the copies of deleted books, and another job may have deleted some.
      try requireBooks(after: nil)
      let results = try RunResults(library: library, job: job, inputs: inputs)
      try stage { .collage(try results.writeCollages()) }
      if let year = job.year { try stage { .year(try results.writeCards(of: year)) } }
      if results.isSelective || results.hasUnwrittenParts { try stage { .withdraw(try results.tidyUnwrittenParts()) } }
      try stage { .export(try results.writeExports()) }
    }
  }

  /// Those that the collages show come first.
  private func lookUpBooks(for job: RunJob, with enrich: (EnrichJob) throws -> EnrichReport) throws -> EnrichReport {
    let shown = try CollageStage(library).booksShown(inCollages: job.collages)
    let isShown = Set(shown)
    let report = try enrich(
      EnrichJob(books: shown + library.bookIDs(matching: Filter()).filter { !isShown.contains($0) }))
    // A book that has just got its title or authors may turn out to be a duplicate.
    if report.hasNamedBooks { try DedupeStage(library).run() }
    return report
  }
}
