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
    (filter.sort, filter.reverse) = (nil, false)
    return filter != Filter()
  }

  /// A folder is an inbox: each of its files is imported once, and the outputs of earlier runs in it are skipped.
  /// With `isFirst` the catalog is new, so exports there may be meant as input, and are not skipped.
  func newImport(isFirst: Bool) throws -> ImportJob? {
    guard var job = self.import else { return nil }
    let folders = try out.all().map(RunFolder.init)
    job.skipsKnownFiles = true
    job.files.removeAll { file in
      guard file.isFromFolder, let path = file.path else { return false }
      return folders.contains { $0.holdsInGalleryOrNotes(path) || !isFirst && $0.holdsAsExport(path) }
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
  /// Nil while no chosen book has been finished in the year.
  case year(YearReport?)
  /// Results of earlier runs that might show a book which is now left out.
  case withdraw(removed: [String], keptNotes: [String])
  case export([FinishedExport], DatedPath.Pruning, DroppedBooks)
}

package struct FinishedExport {
  package let request: ExportRequest
  package let path: String
  package let report: ExportReport
}
