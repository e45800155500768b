import Catalog
import Glibc
import Platform

/// Lets one job at a time write into a folder. It locks the folder itself, so that no file is needed for it.
///
/// It makes a missing folder, and takes it away again if nothing was written into it.
final class FolderLock {
  private let path: String
  /// The nearest folder that was there before.
  private let top: String
  private let descriptor: Int32

  init(_ path: String, waitPolicy: WaitPolicy) throws {
    self.path = path
    top = Path.nearestExisting(path)
    var locked: Int32?
    while locked == nil { locked = try Self.lock(path, waitPolicy: waitPolicy) }
    descriptor = locked ?? -1
  }

  deinit {
    Files.removeEmptyFolders(from: path, upTo: top)
    close(descriptor)
  }

  /// Nil if the job that held the folder has taken it away meanwhile.
  private static func lock(_ path: String, waitPolicy: WaitPolicy) throws -> Int32? {
    try Files.makeFolder(path)
    let descriptor = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC)
    guard descriptor >= 0 else {
      guard errno == ENOENT else { throw FileError("write into", path) }
      return nil
    }
    var isTaken = true
    do {
      isTaken = try FileLock.take(descriptor, named: path, waiting: waitPolicy.seconds) {
        waitPolicy.reportWait(for: "another export", holding: path)
      }
    } catch {
      // Some network file systems cannot lock a folder. One job at a time is then up to the reader.
    }
    var status = stat()
    if isTaken, fstat(descriptor, &status) == 0, Files.status(path)?.st_ino == status.st_ino { return descriptor }
    close(descriptor)
    guard isTaken else {
      throw StageError("another export holds \(path). Try again when it is done, or wait longer with --wait SECONDS")
    }
    return nil
  }
}
