import Books
import Catalog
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
    // Taking the lock would make the catalog's folder, perhaps where a disk is not mounted.
    if job.import?.files.isEmpty ?? true { try requireBooks(after: job.import.map { _ in ImportSummary() }) }
    try catalog.holdingRunLock {
      var newImport = try job.newImport(isFirst: Files.status(library.path)?.st_size ?? 0 == 0)
      newImport?.beforeCommit = requireBooks
      // Standard input may be redirected from a file.
      let inputs = newImport?.files.map { $0.storedPath ?? "/dev/stdin" } ?? []
      try refuseToOverwrite(inputs, with: job.exports, in: folder)
      try stage { .import(try newImport.map(ImportStage(library).run)) }
      try stage { .dedupe(try DedupeStage(library).run()) }
      try stage { .enrich(try job.enrich.map(lookUpBooks)) }
      try stage { .genres(try GenresStage(library).run()) }
      // Dedupe hides the copies of deleted books, and another job may have deleted some.
      try requireBooks(after: nil)
      try stage { .collage(try makeCollages(for: job, in: folder)) }
      try stage {
        let folders = try job.out.all().map(RunFolder.init)
        let published = folders.lazy.compactMap(\.publishedBooks).first
        let exports = try export(for: job, into: folder)
        let isUnchanged = exports.allSatisfy { $0.report.files.written == 0 }
        let dropped = isUnchanged ? nil : folder.publishedBooks.flatMap { published?.loss(in: $0) }
        folders.dropFirst().first?.removeLeftovers()
        return .export(exports, try prune(for: job, sparing: inputs), dropped ?? DroppedBooks())
      }
    }
  }

  private func refuseToOverwrite(_ inputs: [String], with exports: [ExportRequest], in folder: RunFolder) throws {
    for request in exports {
      let path = folder.path(of: request)
      try library.refuseToOverwriteData(at: path)
      if request.writesFolder {
        try GalleryWriter.refuseToOverwriteForeignSite(in: OutputFolder(path, job: request.job))
      } else if Files.hasContent(path), inputs.contains(where: { Files.areOneFile($0, path) }) {
        throw OverwriteRefusal.input(path: path)
      } else {
        try request.refuseToOverwriteForeignFile(at: path)
      }
    }
  }

  /// Those that the collages show come first.
  private func lookUpBooks(with enrich: (EnrichJob) throws -> EnrichReport) throws -> EnrichReport {
    let shown = try CollageStage(library).booksShown()
    let isShown = Set(shown)
    let report = try enrich(
      EnrichJob(books: shown + library.bookIDs(matching: Filter()).filter { !isShown.contains($0) }))
    // A book that has just got its title or authors may turn out to be a duplicate.
    if report.hasNamedBooks { try DedupeStage(library).run() }
    return report
  }

  private func makeCollages(for job: RunJob, in folder: RunFolder) throws -> CollageReport {
    let report = try CollageStage(library).run(CollageRequest(), at: folder.collages) {
      job.progress(.collages, $0, $1)
    }
    if job.out.isDated { try folder.remember(report.entries.map { "collages/" + Path.name(of: $0.path) }) }
    return report
  }

  /// All formats show the same snapshot.
  private func export(for job: RunJob, into folder: RunFolder) throws -> [FinishedExport] {
    try library.reading {
      try job.exports.map { request in
        let path = folder.path(of: request)
        let report = try ExportStage(library).run(request, at: path) { job.progress(.gallery, $0, $1) }
        if job.out.isDated, !request.writesFolder { try folder.remember([request.usualName]) }
        return FinishedExport(request: request, path: path, report: report)
      }
    }
  }

  private func prune(for job: RunJob, sparing inputs: [String]) throws -> DatedPath.Pruning {
    guard let keep = job.keep else { return DatedPath.Pruning() }
    return try job.out.prune(keeping: keep, inputs: inputs) {
      try RunFolder($0).wasFilled
    } remove: {
      try RunFolder($0).empty()
    }
  }
}
