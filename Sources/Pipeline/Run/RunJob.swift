/// What a run reads and writes.
package struct RunJob {
  package enum Work { case collages, gallery }

  /// With none, the run only refreshes the outputs.
  package var `import`: ImportJob?
  /// Looks the books up. With none, the run stays offline.
  package var enrich: ((EnrichJob) throws -> EnrichReport)?
  package var out: DatedPath
  /// How many dated folders stay.
  package var keep: Int?
  package var exports: [ExportRequest] = []
  package var progress: (Work, _ done: Int, _ total: Int) -> Void = { _, _, _ in }

  package init(out: DatedPath) { self.out = out }

  /// A folder is an inbox: each of its files is imported once, and the outputs of earlier runs in it are skipped.
  /// With `isFirst` the catalog is new, so exports there may be meant as input, and are not skipped.
  func newImport(isFirst: Bool) throws -> ImportJob? {
    guard var job = self.import else { return nil }
    let folders = try out.all().map(RunFolder.init)
    job.skipsKnownFiles = true
    job.files.removeAll { file in
      guard file.isFromFolder, let path = file.path else { return false }
      return folders.contains { $0.holdsInGallery(path) || !isFirst && $0.holdsAsExport(path) }
    }
    return job
  }
}

/// What a stage of a run did. Nil stands for a stage that was not asked for.
package enum StageOutcome {
  case `import`(ImportSummary?)
  case dedupe(DedupeSummary)
  case enrich(EnrichReport?)
  case genres(GenresSummary)
  case collage(CollageReport)
  case export([FinishedExport], DatedPath.Pruning, DroppedBooks)
}

package struct FinishedExport {
  package let request: ExportRequest
  package let path: String
  package let report: ExportReport
}
