import Catalog
import Importers
import Platform

/// A file of a folder that broke after some of its rows were stored.
struct BrokenFile: Error {
  let path: String
  let reason: String
}

/// What became of all the files of an import.
struct ImportedFiles {
  var outcomes: [FileOutcome] = []
  /// The files in folders that could not be read.
  var skipped: [SkippedFile] = []
  /// The files of an inbox that only have a new name, each with its old path.
  var moved: [(file: ImportFile, from: String?)] = []
}

struct SkippedFile {
  let file: ImportFile
  let reason: String
  /// False if an earlier run has reported it.
  let isNews: Bool
}

/// Takes an import's files in turn, and passes over those that an inbox knows or that cannot be read.
struct ImportQueue {
  typealias Step = (ImportFile, _ earlier: [FileOutcome]) throws -> FileOutcome

  private let job: ImportJob
  private let inbox: Inbox?
  private var due: [ImportFile] = []
  private var passedOver: ImportedFiles = ImportedFiles()

  /// `brokenFiles` has the reasons why files broke in an earlier attempt, by path.
  init(_ job: ImportJob, in catalog: Catalog, without brokenFiles: [String: String]) throws {
    self.job = job
    inbox = job.skipsKnownFiles ? Inbox(job, in: catalog) : nil
    var ebooks: [ImportFile] = []
    for var file in job.files {
      if inbox != nil, file.isFromFolder { file.content = file.digest }
      if let reason = file.path.flatMap({ brokenFiles[$0] }), file.isFromFolder {
        passedOver.skipped.append(try skipping(file, because: reason))
        continue
      }
      switch try inbox?.verdict(on: file) ?? .read {
      case .known: continue
      case .moved(let oldPath):
        passedOver.moved.append((file, oldPath))
        continue
      case .readAgain: file.isUnchanged = true
      case .read: break
      }
      if file.isEbook {
        ebooks.append(file)
      } else {
        due.append(file)
      }
    }
    // Each holds one book, so together they are one list.
    guard var shelf = ebooks.first else { return }
    shelf.laterPages = Array(ebooks.dropFirst())
    due.append(shelf)
  }

  func importAll(with step: Step) throws -> ImportedFiles {
    var files = passedOver
    for file in due { try take(file, with: step, into: &files) }
    let reasons = files.skipped.map(\.reason)
    if files.outcomes.isEmpty, !job.skipsKnownFiles, !reasons.isEmpty {
      throw ImportRefusal.nothingReadable(reasons: reasons)
    }
    return files
  }

  private func take(_ file: ImportFile, with step: Step, into files: inout ImportedFiles) throws {
    let outcome: FileOutcome
    do {
      outcome = try step(file, files.outcomes)
    } catch let unreadable as SnapshotReader.NoReadableEbook {
      files.skipped += try unreadable.ebooks.map { try skipping($0.file, because: $0.reason) }
      return
    } catch let failure as SnapshotReader.Failure {
      let hasLeftRows = failure.hasStoredRows || file.sheets != nil
      guard file.isFromFolder, let path = file.path, canStartOver || !hasLeftRows else { throw failure.cause }
      if hasLeftRows { throw BrokenFile(path: path, reason: "\(failure.cause)") }
      files.skipped.append(try skipping(file, because: "\(failure.cause)"))
      return
    }
    files.outcomes.append(outcome)
    files.skipped += try outcome.remarks.unreadableEbooks.map { try skipping($0.file, because: $0.reason) }

    guard !outcome.remarks.sheetsOfOtherSources.isEmpty else { return }
    guard file.canBeReadAgain else {
      throw ImportError(
        file: file.input.name,
        cause: "its sheets come from several sources; import it from a file, or choose with --sheet")
    }
    var rest = file
    rest.sheets = outcome.remarks.sheetsOfOtherSources
    try take(rest, with: step, into: &files)
  }

  private var canStartOver: Bool { job.files.allSatisfy(\.canBeReadAgain) }

  private func skipping(_ file: ImportFile, because reason: String) throws -> SkippedFile {
    SkippedFile(file: file, reason: reason, isNews: try inbox?.isNews(unreadable: file) ?? true)
  }
}
