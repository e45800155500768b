import Catalog
import Importers
import Platform

package final class ImportStage: Stage {
  /// Imports all the job's files in one transaction and as one journal entry.
  package func run(_ job: ImportJob) throws -> ImportSummary {
    try job.options.validate()
    if let rejects = job.rejects, job.files.contains(where: { $0.path.map { Path.areSame($0, rejects) } == true }) {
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
      } catch let file as BrokenFile {
        broken[file.path] = "\(file.error)"
      }
    }
  }

  private func attempt(
    _ job: ImportJob, _ coverFolder: CoverFolder?, _ inbox: Inbox?, without broken: [String: String]
  ) throws -> ImportSummary {
    do {
      return try catalog.write(.bulk, dryRun: job.isDryRun) {
        let run = try ImportRun(job, in: catalog)
        var summary = try importFiles(of: run, inbox, without: broken)
        try run.finish(&summary, coverFolder: coverFolder)
        try job.beforeCommit(summary)
        guard run.hasNews || run.entry.isEmpty else { throw NothingNew(summary: summary) }
        try inbox?.save()
        return summary
      }
    } catch let rolledBack as NothingNew {
      try catalog.write(.small, dryRun: job.isDryRun) { try inbox?.save() }
      return rolledBack.summary
    }
  }

  /// Rows were stored that turned out to change nothing.
  private struct NothingNew: Error {
    let summary: ImportSummary
  }

  private struct BrokenFile: Error {
    let path: String
    let error: any Error
  }

  private func importFiles(of run: ImportRun, _ inbox: Inbox?, without broken: [String: String]) throws -> ImportSummary
  {
    var summary = ImportSummary()
    let files = run.job.files
    let canStartOver = files.allSatisfy { $0.path.map(Files.isRegular) ?? false }
    for file in files.prefix(run.job.isOneFile ? 1 : files.count) {
      let folderPath = file.isFromFolder ? file.path : nil
      if let folderPath, let reason = broken[folderPath] {
        if try inbox?.isNews(unreadable: folderPath) ?? true { summary.skipped.append(reason) }
        continue
      }
      let digest = inbox == nil ? nil : folderPath.flatMap { try? SHA256.hex(ofFile: $0) }
      // An age is meant for the file that was saved last, not for the old exports that lie beside it.
      let isGivenAge = run.job.asOf != nil && file.path == files.last?.path
      if let folderPath, let digest, try inbox?.hasImported(folderPath, digest: digest, isGivenAge: isGivenAge) == true
      {
        continue
      }
      let pages = run.job.isOneFile ? Array(files.dropFirst()) : []
      let fileImport = try FileImport(file, followedBy: pages, in: run, part: summary.files.count)
      do {
        summary.files.append(try fileImport.perform())
        guard let folderPath, let digest else { continue }
        inbox?.noteImported(
          folderPath, digest: digest, hasRefusedCovers: fileImport.hasRefusedCovers,
          isOld: summary.files.last?.overruled ?? 0 > 0)
      } catch  where error is ImportError || (error as? FileError)?.path == file.path {
        guard let folderPath, canStartOver || !fileImport.hasBegun else { throw error }
        guard !fileImport.hasBegun else { throw BrokenFile(path: folderPath, error: error) }
        if try inbox?.isNews(unreadable: folderPath) ?? true { summary.skipped.append("\(error)") }
      }
    }
    if summary.files.isEmpty, !run.job.skipsKnownFiles, !summary.skipped.isEmpty {
      throw ImportRefusal.nothingReadable(reasons: summary.skipped)
    }
    return summary
  }
}
