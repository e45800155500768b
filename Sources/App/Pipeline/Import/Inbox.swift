import Books
import Catalog
import Platform

/// Tells which files of a run's folder need reading. Each content is taken once, unless it would now be read otherwise.
struct Inbox {
  enum Verdict {
    case read
    /// It has not changed, but the options have, or a cover that it names has come.
    case readAgain
    case known
    /// Its content was imported under another name. The old path is given if it is gone.
    case moved(from: String?)
  }

  private static let unreadable: String = "unreadable:"

  private let job: ImportJob
  private let catalog: Catalog

  init(_ job: ImportJob, in catalog: Catalog) {
    self.job = job
    self.catalog = catalog
  }

  func verdict(on file: ImportFile) throws -> Verdict {
    guard let content = file.content, let path = file.path.map(Path.absolute) else { return .read }
    if let note = try catalog.inboxNote(on: path) {
      guard note.content == content else { return .read }
      return isOutdated(note.reading, of: file) ? .readAgain : .known
    }
    guard try catalog.hasImportedFile(digest: content) else { return .read }
    let oldPath = try catalog.inboxPaths(withContent: content).first { !Files.exists($0) }
    return .moved(from: oldPath)
  }

  /// A stray file is reported once for each content. It is still tried each time, since a later version may read it.
  func isNews(unreadable file: ImportFile) throws -> Bool {
    guard let note = Self.note(onUnreadable: file), let path = file.path else { return true }
    return try catalog.inboxNote(on: Path.absolute(path))?.content != note.content
  }

  private func isOutdated(_ reading: InboxNote.Reading, of file: ImportFile) -> Bool {
    if reading.isOutdated { return true }
    let options = Self.options(of: job)
    if !file.isEbook, !options.isEmpty, options != reading.options { return true }
    // An age is meant for the file that was saved last, not for the old exports that lie beside it.
    if reading.isOld, job.asOf != nil, file.path == job.files.last?.path { return true }
    if let folder = reading.coverFolder, folder != Self.coverFolder(of: job) { return true }
    return reading.missingCovers.contains { path, state in state != Self.state(ofFile: path) }
  }

  static func note(on file: ImportFile, after outcome: FileOutcome, job: ImportJob) -> InboxNote? {
    guard let content = file.content else { return nil }
    var note = InboxNote(content: content)
    note.reading.options = options(of: job)
    note.reading.isOld = outcome.file.details.age.isOld
    for problem in outcome.remarks.coverProblems {
      if problem.cause == .outside { note.reading.coverFolder = coverFolder(of: job) }
      if let path = problem.path { note.reading.missingCovers[Path.absolute(path)] = state(ofFile: path) }
    }
    return note
  }

  static func note(onUnreadable file: ImportFile) -> InboxNote? {
    file.content.map { InboxNote(content: unreadable + $0) }
  }

  private static func options(of job: ImportJob) -> [String] {
    var options = job.options.remembered?.typed ?? []
    if let source = job.source { options.append("--source \(source)") }
    if job.missingBooks == .prune { options.append("--prune") }
    if job.forgetsOptions { options.append("--forget-options") }
    return options
  }

  private static func coverFolder(of job: ImportJob) -> String { job.covers.map(Path.absolute) ?? "" }

  /// It changes when a file comes, goes or is saved again.
  private static func state(ofFile path: String) -> String {
    guard let status = Files.status(path) else { return "" }
    return "\(status.st_size) \(status.st_mtim.tv_sec)"
  }
}
