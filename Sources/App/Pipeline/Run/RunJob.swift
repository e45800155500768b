import Books
import Collage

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
  /// Its filter chooses the books of every result.
  package var collages: CollageRequest = CollageRequest()
  /// The year to make cards of.
  package var year: Period?
  package var yearTheme: Theme?
  package var exports: [ExportRequest] = []
  package var progress: (Work, _ done: Int, _ total: Int) -> Void = { _, _, _ in }

  package init(out: DatedPath) { self.out = out }

  /// Whether some books may be left out.
  var isSelective: Bool {
    var filter = collages.filter
    filter.sort = nil
    filter.reverse = false
    filter.includesPrivate = false
    return filter != Filter()
  }

  /// A folder is an inbox: each of its files is imported once, and the outputs of earlier runs in it are skipped.
  func newImport(isFirst: Bool) throws -> ImportJob? {
    guard var job = self.import else { return nil }
    job.skipsKnownFiles = true
    let found = job.files.filter(\.isFromFolder).compactMap(\.path)
    let results =
      found.isEmpty ? [] : Set(try out.all().flatMap { try RunFolder($0).results(among: found, isFirst: isFirst) })
    job.files.removeAll { $0.isFromFolder && $0.path.map(results.contains) == true }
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
  case year(YearReport)
  /// What was taken out of the subfolders that this run does not write.
  case withdraw(FileChanges)
  case export(RunExports)
}

package struct FinishedExport {
  package let request: ExportRequest
  package let path: String
  package let report: ExportReport
}

package struct RunExports {
  package var finished: [FinishedExport] = []
  /// What was taken out of the folder itself, and a site that could not be written.
  package var tidied: FileChanges = FileChanges()
  package var pruning: DatedPath.Pruning = DatedPath.Pruning()
  package var dropped: DroppedBooks = DroppedBooks()
}
