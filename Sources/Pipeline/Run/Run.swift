import Books
import Catalog
import Platform

extension Library {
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
    try folder.checkWritable()
    try catalog.holdingRunLock {
      try stage { .import(try job.newImport().map(self.import)) }
      try stage { .dedupe(try dedupe()) }
      try stage { .enrich(try job.enrich.map(lookUpBooks)) }
      try stage { .genres(try deriveGenres()) }
      try stage { .collage(try makeCollages(for: job, in: folder)) }
      try stage { .export(try export(for: job, into: folder), try prune(for: job)) }
    }
  }

  /// Those that the collages show come first.
  private func lookUpBooks(with enrich: (EnrichJob) throws -> EnrichReport) throws -> EnrichReport {
    let shown = try booksShown()
    let isShown = Set(shown)
    let report = try enrich(EnrichJob(books: shown + bookIDs(matching: Filter()).filter { !isShown.contains($0) }))
    // A book that has just got its title or authors may turn out to be a duplicate.
    if report.hasNamedBooks { try dedupe() }
    return report
  }

  private func makeCollages(for job: RunJob, in folder: RunFolder) throws -> CollageReport {
    let report = try makeCollages(CollageRequest(), at: folder.collages) { job.progress(.collages, $0, $1) }
    if job.out.isDated { try folder.remember(report.entries.map { "collages/" + Path.name(of: $0.path) }) }
    return report
  }

  /// All formats show the same snapshot.
  private func export(for job: RunJob, into folder: RunFolder) throws -> [FinishedExport] {
    try reading {
      try job.exports.map { request in
        let path = Path.join(folder.path, request.usualName)
        let report = try export(request, at: path) { job.progress(.gallery, $0, $1) }
        if job.out.isDated, !request.writesFolder { try folder.remember([request.usualName]) }
        return FinishedExport(request: request, path: path, report: report)
      }
    }
  }

  private func prune(for job: RunJob) throws -> DatedPath.Pruning {
    guard let keep = job.keep else { return DatedPath.Pruning() }
    return try job.out.prune(keeping: keep) {
      try RunFolder($0).wasFilled
    } remove: {
      try RunFolder($0).empty()
    }
  }
}
