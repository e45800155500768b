import Catalog
import Importers
import Platform

package final class ImportStage: Stage {
  /// Imports all the job's files in one transaction and as one journal entry.
  package func run(_ job: ImportJob) throws -> ImportSummary {
    try job.options.validate()
    if let rejects = job.rejects, job.files.contains(where: { $0.storedPath.map { Path.areSame($0, rejects) } == true })
    {
      throw ImportRefusal.rejectsOverInput(path: rejects)
    }
    if let rejects = job.rejects { try library.refuseToOverwriteData(at: rejects) }
    let coverFolder = try job.covers.map(CoverFolder.init)
    // A file in a folder that breaks halfway has left rows behind, so the import starts over without it.
    var broken: [String: String] = [:]
    while true {
      let inbox = job.skipsKnownFiles ? try Inbox(catalog, coverFolder: job.covers) : nil
      do {
        return try catalog.holdingLock { try attempt(job, coverFolder, inbox, without: broken) }
      } catch let file as ImportQueue.BrokenFile {
        broken[file.path] = "\(file.error)"
      }
    }
  }

  private func attempt(
    _ job: ImportJob, _ coverFolder: CoverFolder?, _ inbox: Inbox?, without broken: [String: String]
  ) throws -> ImportSummary {
    do {
      return try catalog.write(.bulk, dryRun: job.isDryRun) {
        let run = try ImportRun(job, in: library)
        var summary = try importFiles(of: run, inbox, without: broken)
        try run.finish(&summary, coverFolder: coverFolder)
        try job.beforeCommit(summary)
        guard run.hasNews || run.entry.isEmpty else { throw NothingNew(summary: summary) }
        try remember(summary, inbox)
        return summary
      }
    } catch let rolledBack as NothingNew {
      try catalog.write(.small, dryRun: job.isDryRun) { try remember(rolledBack.summary, inbox) }
      return rolledBack.summary
    }
  }

  /// What is kept of the files themselves, even if their rows changed nothing.
  private func remember(_ summary: ImportSummary, _ inbox: Inbox?) throws {
    try inbox?.save()
    for (path, input) in summary.files.compactMap(\.input) { try catalog.remember(input, at: path) }
  }

  /// Rows were stored that turned out to change nothing.
  private struct NothingNew: Error {
    let summary: ImportSummary
  }

  private func importFiles(of run: ImportRun, _ inbox: Inbox?, without broken: [String: String]) throws -> ImportSummary
  {
    let queue = ImportQueue(run: run, inbox: inbox, broken: broken)
    var summary = try queue.importAll()
    if summary.files.isEmpty, !run.job.skipsKnownFiles, !summary.skipped.isEmpty {
      throw ImportRefusal.nothingReadable(reasons: summary.skipped)
    }
    summary.ebooksPassedOver = run.job.ebooksPassedOver
    if !run.job.options.sheets.isEmpty, !summary.files.isEmpty, summary.files.allSatisfy(\.sheets.isEmpty) {
      summary.warnings.append("--sheet was given, but no file is a workbook")
    }
    return summary
  }
}
