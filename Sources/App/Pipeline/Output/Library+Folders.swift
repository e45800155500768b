import Books
import Catalog
import Platform

/// Writes a job's files into a folder, and removes those that should no longer be there.
extension Library {
  /// Few enough digits that an uploaded manifest cannot confirm a guess at the catalog's path.
  private static let manifestNameLength: Int = 5

  /// What manifests call this catalog: the start of a hash of its path.
  var manifestName: String {
    String(Catalog.hash(ofPath: path).prefix(Self.manifestNameLength))
  }

  /// Calls `body` to write a job's files into a folder, from one snapshot and while no other job does. Then it tidies
  /// up:
  ///
  /// - An earlier file of this job that `body` did not make is removed, unless the rule that `body` returns keeps it.
  /// - A file of any job for others is removed if it shows a book that is now hidden or gone. A year's card is painted
  ///   again instead.
  /// - A file that the reader has changed always stays.
  func fill(_ path: String, by job: FolderJob, _ body: (OutputFolder) throws -> KeepRule) throws -> FileChanges {
    try refuseToOverwriteData(at: path)
    let lock = try FolderLock(path, waitPolicy: catalog.waitPolicy)
    defer { withExtendedLifetime(lock) {} }

    return try reading {
      let folder = try open(path, for: job)
      let keepRule = try body(folder)
      var changes = folder.takeChanges()

      let hidden = HiddenBooks(self, to: job, in: folder)
      changes.repainted = try EarlierCards(library: self, folder: folder, hidden: hidden).repaint()
      changes.blocked += folder.takeChanges().blocked
      changes.blocked = try changes.blocked.map { refusal in
        try refusalToReport(for: refusal, in: folder, hidden: hidden)
      }
      try removeEarlierFiles(from: folder, hidden: hidden, keepRule: keepRule, recordingIn: &changes)

      try folder.saveManifest()
      try UnlistedFiles(in: folder).removeLists()
      return changes
    }
  }

  /// Opens a folder for a job, which reads its manifest or makes up for the lack of one. Call it with the folder
  /// locked.
  func open(_ path: String, for job: FolderJob) throws -> OutputFolder {
    let isOpenToAnyCatalog = job.isSite || job.run != nil
    let catalogName = isOpenToAnyCatalog ? nil : manifestName
    let maker = Maker(job: job.name, catalog: catalogName, audience: job.audience)
    let ownership = FileOwnership(inputHashes: Set(try catalog.inputs().keys), runInputs: job.run?.inputs ?? [])
    let folder = try OutputFolder(path, maker: maker, ownership: ownership)

    Temporary.removeLeftovers(in: path)
    if !folder.hadManifest {
      try UnlistedFiles(in: folder).adoptPicturesAndLists()
    }
    return folder
  }

  /// Turns `.changed` into `.stillShowing` if the file, which could not be written again, shows a hidden book.
  private func refusalToReport(
    for refusal: OverwriteRefusal, in folder: OutputFolder, hidden: HiddenBooks
  ) throws -> OverwriteRefusal {
    guard case .changed(let path) = refusal else { return refusal }

    let name = folder.name(ofFileAt: path)
    guard let entry = folder.entry(named: name), try hidden.areShown(in: name, entry) else { return refusal }
    return .stillShowing(path: path)
  }

  /// Removes the files that the job no longer makes, and those of any job that show a hidden book.
  private func removeEarlierFiles(
    from folder: OutputFolder, hidden: HiddenBooks, keepRule: KeepRule, recordingIn changes: inout FileChanges
  ) throws {
    for file in folder.earlierFiles {
      let path = folder.path(of: file.name)
      guard Files.exists(path) else {
        folder.unlist(file.name)
        continue
      }

      let isOutdated = try hidden.isMadeByThisJob(file.entry) && !keepRule.keeps(file.name)
      if isOutdated, try folder.remove(file.name) {
        changes.removed.append(path)
        continue
      }

      guard try hidden.areShown(in: file.name, file.entry) else { continue }
      if try folder.remove(file.name) {
        changes.withdrawn.append(path)
      } else {
        changes.blocked.append(.stillShowing(path: path))
      }
    }
  }
}
