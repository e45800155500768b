import Catalog
import Importers
import Platform

/// A file of a folder that broke after some of its rows were stored. `ImportStage` starts over without it.
struct BrokenFile: Error {
  let path: String
  let reason: String
}

/// Imports a job's files in turn, and skips those that an inbox knows or that cannot be read.
struct ImportQueue {
  /// Imports one file, given the outcomes of the files before it.
  typealias Step = (ImportFile, _ earlier: [FileOutcome]) throws -> FileOutcome

  private let job: ImportJob
  private let inbox: Inbox?
  private var filesToRead: [ImportFile] = []
  /// The files that are skipped or only moved, as far as that is known before any is read.
  private var filesNotToRead: ImportedFiles = ImportedFiles()

  /// `brokenFiles` has the reasons why files broke in an earlier attempt, by path.
  init(_ job: ImportJob, in catalog: Catalog, without brokenFiles: [String: String]) throws {
    self.job = job
    inbox = job.skipsKnownFiles ? Inbox(job, in: catalog) : nil

    var ebooks: [ImportFile] = []
    for var file in job.files {
      if inbox != nil, file.isFromFolder {
        file.inboxDigest = file.digest
      }

      let verdict = try inbox?.verdict(on: file) ?? .read
      switch verdict {
      case .known:
        continue
      case .moved(let oldPath):
        filesNotToRead.moved.append(ImportedFiles.Moved(file: file, oldPath: oldPath))
        continue
      case .readAgain:
        file.isUnchanged = true
      case .readToHide:
        file.isUnchanged = true
        file.isReadToHide = true
      case .read:
        break
      }

      if file.isFromFolder, let path = file.path, let reason = brokenFiles[path] {
        var files = filesNotToRead
        try skip(file, because: reason, into: &files)
        filesNotToRead = files
      } else if file.isEbook {
        ebooks.append(file)
      } else {
        filesToRead.append(file)
      }
    }

    // Each EPUB holds one book, so together they are one list.
    if var shelf = ebooks.first {
      shelf.laterPages = Array(ebooks.dropFirst())
      filesToRead.append(shelf)
    }
  }

  func importAll(with step: Step) throws -> ImportedFiles {
    var files = filesNotToRead
    for file in filesToRead {
      try importFile(file, with: step, into: &files)
    }

    let isNothingReadable = files.outcomes.isEmpty && !files.skipped.isEmpty
    if isNothingReadable, !job.skipsKnownFiles {
      throw ImportRefusal.nothingReadable(reasons: job.passedOver.lines + files.skipped.map(\.reason))
    }
    return files
  }

  private func importFile(_ file: ImportFile, with step: Step, into files: inout ImportedFiles) throws {
    let outcome: FileOutcome
    do {
      outcome = try step(file, files.outcomes)
    } catch let unreadable as SnapshotReader.NoReadableEbook {
      files.skipped += try skipped(unreadable.ebooks)
      return
    } catch let failure as SnapshotReader.Failure {
      try checkSkippable(file, after: failure)
      try skip(file, because: "\(failure.cause)", into: &files)
      return
    }
    files.outcomes.append(outcome)
    files.skipped += try skipped(outcome.remarks.unreadableEbooks)

    // A workbook that holds the lists of several sources is read once for each.
    let otherSheets = outcome.remarks.sheetsOfOtherSources
    guard !otherSheets.isEmpty else { return }
    guard file.canBeReadAgain else {
      throw ImportError(
        file: file.input.name,
        cause: "its sheets come from several sources; import it from a file, or choose with --sheet")
    }
    var rest = file
    rest.sheets = otherSheets
    try importFile(rest, with: step, into: &files)
  }

  /// A file of a folder that could not be read is skipped. A file that the reader named stops the import instead.
  ///
  /// If some of the file's rows or sheets are stored already, this throws `BrokenFile` so that the import starts over.
  private func checkSkippable(_ file: ImportFile, after failure: SnapshotReader.Failure) throws {
    guard file.isFromFolder, let path = file.path else { throw failure.cause }

    let isPartlyStored = failure.hasStoredRows || file.sheets != nil
    guard isPartlyStored else { return }

    let canStartOver = job.files.allSatisfy(\.canBeReadAgain)
    guard canStartOver else { throw failure.cause }
    throw BrokenFile(path: path, reason: "\(failure.cause)")
  }

  private func skip(_ file: ImportFile, because reason: String, into files: inout ImportedFiles) throws {
    if file.isReadToHide {
      // Its earlier reading stands, so it is only noted as known.
      files.moved.append(ImportedFiles.Moved(file: file, oldPath: nil))
    } else {
      files.skipped.append(try skipped(file, because: reason))
    }
  }

  private func skipped(_ ebooks: [UnreadableEbook]) throws -> [ImportedFiles.Skipped] {
    try ebooks.map { try skipped($0.file, because: $0.reason) }
  }

  private func skipped(_ file: ImportFile, because reason: String) throws -> ImportedFiles.Skipped {
    let wasReported = try inbox?.hasReported(unreadable: file) ?? false
    return ImportedFiles.Skipped(file: file, reason: reason, wasReported: wasReported)
  }
}
