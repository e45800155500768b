import Exporters
import Platform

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

  /// A folder is an inbox: its files are imported once, and the run's own outputs never, even if they lie in it.
  func newImport() -> ImportJob? {
    guard var job = self.import else { return nil }
    job.skipsKnownFiles = true
    job.files.removeAll { $0.isFromFolder && $0.path.map(isOutput) == true }
    return job
  }

  private func isOutput(_ path: String) -> Bool {
    guard Path.isInside(path, folder: out.isDated ? out.parent : out.current) else { return false }
    return ["html", "css", "js", "svg"].contains(Path.fileExtension(of: path))
      || ExportFormat.allCases.contains {
        ExportRequest(format: $0).usualName == Path.name(of: path) && $0.made(fileAt: path)
      }
  }
}

/// What a stage of a run did. Nil stands for a stage that was not asked for.
package enum StageOutcome {
  case `import`(ImportSummary?)
  case dedupe(DedupeSummary)
  case enrich(EnrichReport?)
  case genres(GenresSummary)
  case collage(CollageReport)
  case export([FinishedExport], DatedPath.Pruning)
}

package struct FinishedExport {
  package let request: ExportRequest
  package let path: String
  package let report: ExportReport
}
