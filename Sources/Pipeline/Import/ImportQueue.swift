import Importers
import Platform

/// Takes an import's files in turn, and passes over those that an inbox knows or that cannot be read.
final class ImportQueue {
  /// A file of a folder that broke after some of its rows were stored.
  struct BrokenFile: Error {
    let path: String
    let error: any Error
  }

  private let run: ImportRun
  private let inbox: Inbox?
  /// Why files broke in an earlier attempt, by path.
  private let broken: [String: String]
  private var summary: ImportSummary = ImportSummary()
  private var digests: [String: String] = [:]

  init(run: ImportRun, inbox: Inbox?, broken: [String: String]) {
    (self.run, self.inbox, self.broken) = (run, inbox, broken)
  }

  func importAll() throws -> ImportSummary {
    let files = run.job.files
    guard !run.job.isOneFile else {
      if let first = files.first { try take(first, followedBy: Array(files.dropFirst())) }
      return summary
    }
    for file in files where try !file.isEbook && isDue(file) { try take(file) }
    // Each holds one book, so together they are one list.
    let ebooks = try files.filter { try $0.isEbook && isDue($0) }
    if let first = ebooks.first { try take(first, followedBy: Array(ebooks.dropFirst())) }
    return summary
  }

  private func isDue(_ file: ImportFile) throws -> Bool {
    guard file.isFromFolder, let path = file.path else { return true }
    if let reason = broken[path] {
      try skip(file, because: reason)
      return false
    }
    guard let inbox, let digest = file.digest else { return true }
    digests[path] = digest
    // An age is meant for the file that was saved last, not for the old exports that lie beside it.
    let isGivenAge = run.job.asOf != nil && path == run.job.files.last?.path
    return try !inbox.hasImported(path, digest: digest, isGivenAge: isGivenAge)
  }

  private func take(_ file: ImportFile, followedBy others: [ImportFile] = []) throws {
    let fileImport = try FileImport(file, followedBy: others, in: run, part: summary.files.count)
    do {
      let outcome = try fileImport.perform()
      if fileImport.hasBegun { summary.files.append(outcome) }
      for (ebook, error) in fileImport.unreadable {
        try skip(ebook, because: "\(error)")
        digests[ebook.path ?? ""] = nil
      }
      for path in ([file] + others).compactMap(\.path) {
        guard let digest = digests[path] else { continue }
        inbox?.noteImported(
          path, digest: digest, hasRefusedCovers: fileImport.hasRefusedCovers, isOld: outcome.overruled > 0)
      }
    } catch  where error is ImportError || (error as? FileError)?.path == file.path {
      let canStartOver = run.job.files.allSatisfy { $0.storedPath.map(Files.isRegular) ?? false }
      let hasBegun = fileImport.hasBegun || file.sheets != nil
      guard file.isFromFolder, let path = file.path, canStartOver || !hasBegun else { throw error }
      guard !hasBegun else { throw BrokenFile(path: path, error: error) }
      return try skip(file, because: "\(error)")
    }
    guard !fileImport.otherSheets.isEmpty else { return }
    guard file.storedPath.map(Files.isRegular) == true else {
      throw ImportError(
        file: file.input.name,
        cause: "its sheets come from several sources; import it from a file, or choose with --sheet")
    }
    var rest = file
    rest.sheets = fileImport.otherSheets
    try take(rest)
  }

  private func skip(_ file: ImportFile, because reason: String) throws {
    guard let inbox, let path = file.path, let digest = file.digest else { return summary.skipped.append(reason) }
    if try inbox.isNews(unreadable: path, digest: digest) { summary.skipped.append(reason) }
  }
}
