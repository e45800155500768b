import Platform

/// The folder of an earlier day, of which `--keep` removes a job's files and nothing else.
struct OldFolder {
  let library: Library
  let path: String
  /// A run has made all that its folders' manifests list for others.
  let job: FolderJob

  func files() throws -> [String] { Files.isFolder(path) ? try files(in: library.open(path, for: job)) : [] }

  func empty() throws {
    guard Files.isFolder(path) else { return }
    let lock = try FolderLock(path, waitPolicy: library.catalog.waitPolicy)
    defer { withExtendedLifetime(lock) {} }
    let folder = try library.open(path, for: job)
    for name in try files(in: folder) {
      // One that the reader has changed stays, and is theirs from now on.
      if try !folder.remove(name) { folder.list(name, as: nil) }
    }
    try folder.saveManifest()
    try UnlistedFiles(in: folder).removeLists()
  }

  private func files(in folder: OutputFolder) throws -> [String] {
    if job.isSite { try UnlistedFiles(in: folder).adoptSite() }
    if job.run != nil { try UnlistedFiles(in: folder).adoptExportsOfRun() }
    let own = folder.earlierFiles.filter { _, entry in
      job.run == nil ? entry.maker.job == job.name : entry.maker.catalog == nil
    }
    return own.map(\.name)
  }
}
