import Platform

/// The folder of an earlier day, from which `--keep` removes a job's files and nothing else.
///
/// Say `shelf/2026-03-01` holds a site and a photo that the reader put there. The site is removed and the photo stays.
struct OldFolder {
  let library: Library
  let path: String
  let job: FolderJob

  /// Whether the folder has any file of the job.
  func hasFilesOfJob() throws -> Bool {
    guard Files.isFolder(path) else { return false }
    let folder = try library.open(path, for: job)
    return try !filesOfJob(in: folder).isEmpty
  }

  func removeFilesOfJob() throws {
    guard Files.isFolder(path) else { return }
    let lock = try FolderLock(path, waitPolicy: library.catalog.waitPolicy)
    defer { withExtendedLifetime(lock) {} }

    let folder = try library.open(path, for: job)
    for file in try filesOfJob(in: folder) {
      let wasRemoved = try folder.remove(file.name)
      if !wasRemoved {
        // A file that the reader has changed stays, and is theirs from now on.
        folder.unlist(file.name)
      }
    }

    try folder.saveManifest()
    try UnlistedFiles(in: folder).removeLists()
  }

  private func filesOfJob(in folder: OutputFolder) throws -> [ListedFile] {
    if job.isSite {
      try UnlistedFiles(in: folder).adoptSite()
    }
    guard job.run != nil else { return folder.earlierFiles(ofJob: job.name) }

    // A run is made of several jobs. Its files are all those that are listed without a catalog.
    try UnlistedFiles(in: folder).adoptExportsOfRun()
    return folder.earlierFiles.filter { $0.entry.maker.catalog == nil }
  }
}
