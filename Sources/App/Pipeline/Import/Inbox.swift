import Books
import Catalog
import Platform

/// Decides which files of a run's folder need reading.
///
/// Each content is imported once, unless it would be read differently this time. The catalog keeps an `InboxNote` on
/// each path, with a digest of the content and how it was read. So `export.csv` is skipped on the second night, also
/// under a new name, but is read again if the run has a new `--map`.
struct Inbox {
  /// What to do with a file.
  enum Verdict {
    case read
    /// The file has not changed, but the options have, or a cover that it names has come.
    case readAgain
    /// The file has not changed, and the options that it was read with are lost. A new reading may only hide things.
    case readToHide
    /// The file has been imported as it is.
    case known
    /// Its content was imported under another name. The old path is given if no file is there any more.
    case moved(from: String?)
  }

  /// It comes before the digest in the note on a file that could not be read.
  private static let unreadablePrefix: String = "unreadable:"

  private let job: ImportJob
  private let catalog: Catalog

  init(_ job: ImportJob, in catalog: Catalog) {
    self.job = job
    self.catalog = catalog
  }

  func verdict(on file: ImportFile) throws -> Verdict {
    guard let digest = file.inboxDigest, let path = file.path.map(Path.absolute) else { return .read }

    if let note = try catalog.inboxNote(on: path) {
      guard note.content == digest else { return .read }
      if isOutdated(note.reading, of: file) { return .readAgain }
      return note.reading.mayShowPrivateText ? .readToHide : .known
    }

    guard try catalog.hasImportedFile(digest: digest) else { return .read }
    let oldPath = try catalog.inboxPaths(withContent: digest).first { !Files.exists($0) }
    return .moved(from: oldPath)
  }

  /// An unreadable file is reported once for each content. It is still tried each time, since a later version of
  /// shelfie may read it.
  func hasReported(unreadable file: ImportFile) throws -> Bool {
    guard let note = Self.note(onUnreadable: file), let path = file.path else { return false }
    let lastNote = try catalog.inboxNote(on: Path.absolute(path))
    return lastNote?.content == note.content
  }

  /// Whether this job would read the unchanged file differently than it was read last time.
  private func isOutdated(_ reading: InboxNote.Reading, of file: ImportFile) -> Bool {
    let options = Self.options(of: job)
    let hasNewOptions = !options.isEmpty && options != reading.options
    if hasNewOptions, !file.isEbook { return true }

    // `--as-of` is meant for the file that was saved last, not for the old exports that lie beside it.
    let isGivenDate = job.asOf != nil && file.path == job.files.last?.path
    if isGivenDate, reading.isOld { return true }

    // Covers that lay outside the allowed folders may be inside another `--covers`.
    if let folder = reading.coverFolder, folder != Self.coverFolder(of: job) { return true }

    return reading.missingCovers.contains { path, state in state != Self.state(ofFile: path) }
  }

  /// The note to keep on a file that was imported. Nil if the file is not in an inbox.
  static func note(on file: ImportFile, after outcome: FileOutcome, job: ImportJob) -> InboxNote? {
    guard let digest = file.inboxDigest else { return nil }

    var note = InboxNote(content: digest)
    note.reading.options = options(of: job)
    note.reading.isOld = outcome.file.details.age.isOld
    for problem in outcome.remarks.coverProblems {
      if problem.cause == .outside {
        note.reading.coverFolder = coverFolder(of: job)
      }
      if let path = problem.path {
        note.reading.missingCovers[Path.absolute(path)] = state(ofFile: path)
      }
    }
    return note
  }

  /// The note to keep on a file that could not be read. Nil if the file is not in an inbox.
  static func note(onUnreadable file: ImportFile) -> InboxNote? {
    guard let digest = file.inboxDigest else { return nil }
    return InboxNote(content: unreadablePrefix + digest)
  }

  /// The options that change how a file is imported, as they would be typed.
  private static func options(of job: ImportJob) -> [String] {
    var options = job.options.remembered?.typed ?? []
    if let source = job.source {
      options.append("--source \(source)")
    }
    if job.missingBooks == .prune {
      options.append("--prune")
    }
    if job.forgetsOptions {
      options.append("--forget-options")
    }
    return options
  }

  /// The job's `--covers` as a note stores it: empty if there is none, since nil means that it does not matter.
  private static func coverFolder(of job: ImportJob) -> String {
    guard let covers = job.covers else { return "" }
    return Path.absolute(covers)
  }

  /// A text that changes when the file comes, goes or is saved again.
  private static func state(ofFile path: String) -> String {
    guard let status = Files.status(path) else { return "" }
    return "\(status.st_size) \(status.st_mtim.tv_sec)"
  }
}
