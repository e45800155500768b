import Catalog
import Platform

/// What this device remembers of an import's files, even if their rows changed nothing: where they lie, and for an
/// inbox, what they held.
struct ImportTraces {
  private let files: ImportedFiles
  private let job: ImportJob

  init(of files: ImportedFiles, job: ImportJob) {
    self.files = files
    self.job = job
  }

  /// Use it inside a write.
  func save(in catalog: Catalog) throws {
    for (file, oldPath) in files.moved { try saveMove(of: file, from: oldPath, in: catalog) }
    for outcome in files.outcomes { try save(outcome, in: catalog) }
    for skipped in files.skipped {
      guard let note = Inbox.note(onUnreadable: skipped.file), let path = skipped.file.path else { continue }
      try catalog.remember(note, on: Path.absolute(path))
    }
  }

  private func save(_ outcome: FileOutcome, in catalog: Catalog) throws {
    let path = outcome.input.storedPath.map(Path.absolute)
    try catalog.remember(fileAt: path, pathHash: outcome.input.pathHash, of: outcome.source.name)
    if let path, outcome.file.details.rows ?? 0 > 0 {
      try catalog.remember(outcome.file.details.kind.isOwnExport ? .ownExport : .list, at: path)
    }
    let unreadable = Set(outcome.remarks.unreadableEbooks.map(\.file.path))
    for file in [outcome.input] + outcome.input.laterPages where !unreadable.contains(file.path) {
      guard let note = Inbox.note(on: file, after: outcome, job: job), let path = file.path else { continue }
      try catalog.remember(note, on: Path.absolute(path))
      try catalog.rememberImportedFile(digest: note.content)
    }
  }

  private func saveMove(of file: ImportFile, from oldPath: String?, in catalog: Catalog) throws {
    guard let content = file.content, let path = file.path.map(Path.absolute) else { return }
    let oldNote = try oldPath.flatMap(catalog.inboxNote)
    try catalog.remember(oldNote ?? InboxNote(content: content), on: path)
    guard let oldHash = oldPath.map(Catalog.hash(ofPath:)), let stored = file.storedPath.map(Path.absolute) else {
      return
    }
    for old in try catalog.sourceFiles(atPathHash: oldHash) {
      guard try catalog.sourceFiles(of: old.source).first?.pathHash == oldHash else { continue }
      try catalog.remember(fileAt: stored, pathHash: file.pathHash, of: old.source)
      try catalog.remember(try catalog.inputs()[oldHash] ?? .list, at: stored)
    }
  }
}
