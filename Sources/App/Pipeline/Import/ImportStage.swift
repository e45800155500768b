import Catalog
import Importers
import Platform

/// Imports files into the catalog. `FileImport` lists the steps for each file.
package final class ImportStage: Stage {
  /// Thrown to roll back an import that stored nothing that changes a book.
  private struct NothingNew: Error {}

  /// Imports all the job's files in one transaction and as one journal entry.
  package func run(_ job: ImportJob) throws -> ImportSummary {
    try job.options.validate()
    try checkRejectsPath(of: job)
    let coverFolder = try job.covers.map(CoverFolder.init)

    // A file in a folder that breaks halfway may have left rows behind, so the import starts over without it.
    var brokenFiles: [String: String] = [:]
    while true {
      do {
        return try catalog.holdingLock {
          try attempt(job, coverFolder: coverFolder, without: brokenFiles)
        }
      } catch let broken as BrokenFile {
        brokenFiles[broken.path] = broken.reason
      }
    }
  }

  /// Throws if `--rejects` names a file that must not be overwritten.
  private func checkRejectsPath(of job: ImportJob) throws {
    guard let rejects = job.rejects else { return }
    let isInput = job.files.compactMap(\.storedPath).contains { Path.areSame($0, rejects) }
    if isInput { throw ImportRefusal.rejectsOverInput(path: rejects) }
    try library.refuseToOverwriteData(at: rejects)
  }

  private func attempt(
    _ job: ImportJob, coverFolder: CoverFolder?, without brokenFiles: [String: String]
  ) throws -> ImportSummary {
    var summary = ImportSummary()
    var traces: ImportTraces?
    do {
      try catalog.write(.bulk, dryRun: job.isDryRun) {
        let context = try ImportContext(job, in: library)
        let queue = try ImportQueue(job, in: catalog, without: brokenFiles)
        let files = try queue.importAll { file, earlier in
          try FileImport(context, after: earlier).run(on: file)
        }
        let ending = try ImportEnding(context, files: files).finish(coverFolder: coverFolder)
        summary = ending.summary
        traces = ImportTraces(of: files, job: job)

        try job.beforeCommit(summary)
        guard ending.isWorthKeeping || context.entry.isEmpty else { throw NothingNew() }
        try traces?.save(in: catalog)
      }
    } catch is NothingNew {
      // The rows are rolled back, but this device still remembers the files.
      try catalog.write(.small, dryRun: job.isDryRun) {
        try traces?.save(in: catalog)
      }
    }
    return summary
  }
}
