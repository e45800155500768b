import Books
import Catalog
import Platform

/// One kind of output that fills a folder.
struct FolderJob {
  /// What the manifest calls it. Jobs with different names share a folder without removing each other's files.
  let name: String
  let audience: Audience
  /// Those of `--not-tag`.
  let excludedTags: [String]
  let run: RunScope?
  /// A folder has one site, so its job carries on from whichever catalog wrote it.
  var isSite: Bool = false
}

/// What holds for every result of one `run`.
struct RunScope {
  /// The books that it publishes. Any other is hidden, in the files of other jobs too.
  var published: Filter
  let seesNotes: Bool
  /// The files that it has just imported.
  let inputs: [String]
}

/// Which of the files that a job made before are to stay, although it has not made them this time.
typealias KeepRule = (_ name: String) throws -> Bool

extension Library {
  /// Has `body` write a job's files into a folder, from one snapshot and while no other job does. Then it tidies up:
  ///
  /// - A file of this job that `body` did not make goes, unless the rule that `body` returns keeps it.
  /// - A file of any job for others goes if it shows a book that is now hidden or gone. A card is painted again instead.
  /// - A file that the reader has changed always stays.
  func fill(_ path: String, by job: FolderJob, _ body: (OutputFolder) throws -> KeepRule) throws -> FileChanges {
    try refuseToOverwriteData(at: path)
    let lock = try FolderLock(path, waitPolicy: catalog.waitPolicy)
    defer { withExtendedLifetime(lock) {} }
    return try reading {
      let folder = try open(path, for: job)
      let keeps = try body(folder)
      var changes = folder.takeChanges()
      let hidden = HiddenBooks(self, to: job, in: folder)
      changes.repainted = try EarlierCards(library: self, folder: folder, hidden: hidden).repaint()
      changes.blocked += folder.takeChanges().blocked
      changes.blocked = try changes.blocked.map { try sharpened($0, in: folder, hidden: hidden) }
      try tidy(folder, hidden: hidden, keeping: keeps, into: &changes)
      try folder.saveManifest()
      try UnlistedFiles(in: folder).removeLists()
      return changes
    }
  }

  /// What the manifests of this catalog's own folders call it. It is too short to confirm a guess at the path.
  var manifestName: String { String(Catalog.hash(ofPath: path).prefix(5)) }

  /// Call it with the folder locked.
  func open(_ path: String, for job: FolderJob) throws -> OutputFolder {
    let isAnyCatalogs = job.isSite || job.run != nil
    let maker = Maker(job: job.name, catalog: isAnyCatalogs ? nil : manifestName, audience: job.audience)
    let inputs = Set(try catalog.inputs().keys)
    let folder = try OutputFolder(path, maker: maker, knownInputs: inputs, presentInputs: job.run?.inputs ?? [])
    Temporary.removeLeftovers(in: path)
    if !folder.hadManifest { try UnlistedFiles(in: folder).adoptPicturesAndLists() }
    return folder
  }

  /// A changed file that could not be written again may go on showing a hidden book, which the reader must be told.
  private func sharpened(_ refusal: OverwriteRefusal, in folder: OutputFolder, hidden: HiddenBooks) throws
    -> OverwriteRefusal
  {
    guard case .changed(let path) = refusal else { return refusal }
    let name = String(path.dropFirst(folder.path(of: "x").count - 1))
    guard let entry = folder.entry(named: name), try hidden.areShown(in: name, entry) else { return refusal }
    return .stillShowing(path: path)
  }

  private func tidy(
    _ folder: OutputFolder, hidden: HiddenBooks, keeping keeps: KeepRule, into changes: inout FileChanges
  )
    throws
  {
    for (name, entry) in folder.earlierFiles {
      let path = folder.path(of: name)
      guard Files.exists(path) else {
        folder.list(name, as: nil)
        continue
      }
      let isOutdated = try hidden.isOwn(entry) && !keeps(name)
      if isOutdated, try folder.remove(name) {
        changes.removed.append(path)
      } else if try hidden.areShown(in: name, entry) {
        if try folder.remove(name) {
          changes.withdrawn.append(path)
        } else {
          changes.blocked.append(.stillShowing(path: path))
        }
      }
    }
  }
}
