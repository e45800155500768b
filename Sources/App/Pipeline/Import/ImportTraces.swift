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

  /// Call it inside a write.
  func save(in catalog: Catalog) throws {
    for move in files.moved {
      try save(move, in: catalog)
    }
    for outcome in files.outcomes {
      try save(outcome, in: catalog)
    }
    for skipped in files.skipped {
      guard let note = Inbox.note(onUnreadable: skipped.file), let path = skipped.file.path else { continue }
      try catalog.remember(note, on: Path.absolute(path))
    }
  }

  private func save(_ outcome: FileOutcome, in catalog: Catalog) throws {
    let storedPath = outcome.input.storedPath.map(Path.absolute)
    try catalog.remember(fileAt: storedPath, pathHash: outcome.input.pathHash, of: outcome.source.name)

    let details = outcome.file.details
    if let storedPath, let rows = details.rows, rows > 0 {
      if details.kind.isOwnExport {
        try catalog.remember(.ownExport, at: storedPath)
      } else {
        try catalog.remember(.list, at: storedPath)
      }
    }

    let unreadable = Set(outcome.remarks.unreadableEbooks.map(\.file.path))
    let pages = [outcome.input] + outcome.input.laterPages
    for page in pages where !unreadable.contains(page.path) {
      guard let note = Inbox.note(on: page, after: outcome, job: job), let path = page.path else { continue }
      try catalog.remember(note, on: Path.absolute(path))
      try catalog.rememberImportedFile(digest: note.content)
    }
  }

  /// Carries what is remembered about a file's old path over to its new one.
  private func save(_ move: ImportedFiles.Moved, in catalog: Catalog) throws {
    let file = move.file
    guard let digest = file.inboxDigest, let path = file.path.map(Path.absolute) else { return }
    guard let oldPath = move.oldPath else {
      try catalog.remember(InboxNote(content: digest), on: path)
      return
    }
    let note = try catalog.inboxNote(on: oldPath) ?? InboxNote(content: digest)
    try catalog.remember(note, on: path)

    // Each source whose latest file was at the old path follows it.
    let oldHash = Catalog.hash(ofPath: oldPath)
    guard let storedPath = file.storedPath.map(Path.absolute) else { return }
    for old in try catalog.sourceFiles(atPathHash: oldHash) {
      let latest = try catalog.sourceFiles(of: old.source).first
      guard latest?.pathHash == oldHash else { continue }

      try catalog.remember(fileAt: storedPath, pathHash: file.pathHash, of: old.source)
      let inputKind = try catalog.inputs()[oldHash] ?? .list
      try catalog.remember(inputKind, at: storedPath)
    }
  }
}
