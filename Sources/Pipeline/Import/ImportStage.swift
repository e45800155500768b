import Catalog
import Importers
import Platform

extension Library {
  /// Imports all the job's files in one transaction and as one journal entry.
  package func `import`(_ job: ImportJob) throws -> ImportSummary {
    try job.options.validate()
    if let rejects = job.rejects, job.files.contains(where: { $0.path.map(Path.absolute) == Path.absolute(rejects) }) {
      throw ImportRefusal.rejectsOverInput(path: rejects)
    }
    if let rejects = job.rejects { try refuseToOverwriteData(at: rejects) }
    let coverFolder = try job.covers.map(CoverFolder.init)
    // A file in a folder that breaks halfway has left rows behind, so the import starts over without it.
    var broken: [String: String] = [:]
    while true {
      do {
        return try catalog.write(.bulk, dryRun: job.isDryRun) {
          let run = try ImportRun(job, in: catalog)
          var summary = try importFiles(of: run, without: broken)
          try run.finish(&summary, coverFolder: coverFolder)
          return summary
        }
      } catch let file as BrokenFile {
        broken[file.path] = "\(file.error)"
      }
    }
  }

  private struct BrokenFile: Error {
    let path: String
    let error: any Error
  }

  private func importFiles(of run: ImportRun, without broken: [String: String]) throws -> ImportSummary {
    var summary = ImportSummary()
    let files = run.job.files
    let canStartOver = files.allSatisfy { $0.path.map(Files.isRegular) ?? false }
    for file in files.prefix(run.job.isOneFile ? 1 : files.count) {
      let folderPath = file.isFromFolder ? file.path : nil
      if let reason = folderPath.flatMap({ broken[$0] }) {
        if try isNews(unreadable: file, in: run) { summary.skipped.append(reason) }
        continue
      }
      let digest = run.job.skipsKnownFiles ? folderPath.flatMap { try? SHA256.hex(ofFile: $0) } : nil
      if let digest, try catalog.hasImportedFile(digest: digest) { continue }
      let pages = run.job.isOneFile ? Array(files.dropFirst()) : []
      let fileImport = try FileImport(file, followedBy: pages, in: run, part: summary.files.count)
      do {
        summary.files.append(try fileImport.perform())
        if let digest { try catalog.rememberImportedFile(digest: digest) }
      } catch  where error is ImportError || (error as? FileError)?.path == file.path {
        guard let folderPath, canStartOver || !fileImport.hasBegun else { throw error }
        guard !fileImport.hasBegun else { throw BrokenFile(path: folderPath, error: error) }
        if try isNews(unreadable: file, in: run) { summary.skipped.append("\(error)") }
      }
    }
    if summary.files.isEmpty, !run.job.skipsKnownFiles, !summary.skipped.isEmpty {
      throw ImportRefusal.nothingReadable(reasons: summary.skipped)
    }
    return summary
  }

  /// An inbox reports a stray file once for each content. It is still tried each time, since a later version may read it.
  private func isNews(unreadable file: ImportFile, in run: ImportRun) throws -> Bool {
    guard run.job.skipsKnownFiles, let path = file.path, let digest = try? SHA256.hex(ofFile: path) else { return true }
    let key = "unreadable:\(digest):\(Path.absolute(path))"
    guard try !catalog.hasImportedFile(digest: key) else { return false }
    try catalog.rememberImportedFile(digest: key)
    return true
  }
}
