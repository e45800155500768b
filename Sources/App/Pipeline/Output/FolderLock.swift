import Catalog
import Glibc
import Platform

/// Lets one job at a time write into a folder, for as long as this object lives.
///
/// It locks the folder itself, so no lock file is needed. A missing folder is made first, and removed again if nothing
/// was written into it: an export to `new/site` that fails leaves neither `new/site` nor `new` behind.
final class FolderLock {
  private let path: String
  /// The nearest folder that existed before the lock was taken. Only folders below it are removed.
  private let existingAncestor: String
  private let descriptor: Int32

  init(_ path: String, waitPolicy: WaitPolicy) throws {
    self.path = path
    existingAncestor = Path.nearestExisting(path)
    descriptor = try Self.lock(path, waitPolicy: waitPolicy)
  }

  deinit {
    Files.removeEmptyFolders(from: path, upTo: existingAncestor)
    close(descriptor)
  }

  /// Returns the descriptor that holds the lock.
  private static func lock(_ path: String, waitPolicy: WaitPolicy) throws -> Int32 {
    while true {
      if let descriptor = try attemptLock(path, waitPolicy: waitPolicy) { return descriptor }
    }
  }

  /// Returns nil if the job that held the folder has removed it meanwhile, so that it has to be made again.
  private static func attemptLock(_ path: String, waitPolicy: WaitPolicy) throws -> Int32? {
    try Files.makeFolder(path)
    let descriptor = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC)
    guard descriptor >= 0 else {
      guard errno == ENOENT else { throw FileError("write into", path) }
      return nil
    }

    guard waitForTurn(descriptor, path: path, waitPolicy: waitPolicy) else {
      close(descriptor)
      throw StageError("another export holds \(path). Try again when it is done, or wait longer with --wait SECONDS")
    }
    guard isFolder(descriptor, stillAt: path) else {
      close(descriptor)
      return nil
    }
    return descriptor
  }

  /// Returns false if another job still holds the folder when the wait is over.
  private static func waitForTurn(_ descriptor: Int32, path: String, waitPolicy: WaitPolicy) -> Bool {
    do {
      return try FileLock.take(descriptor, named: path, waiting: waitPolicy.seconds) {
        waitPolicy.reportWait(for: "another export", holding: path)
      }
    } catch {
      // Some network file systems cannot lock a folder. It is then up to the reader to run one job at a time.
      return true
    }
  }

  private static func isFolder(_ descriptor: Int32, stillAt path: String) -> Bool {
    var status = stat()
    guard fstat(descriptor, &status) == 0 else { return false }
    return Files.status(path)?.st_ino == status.st_ino
  }
}
