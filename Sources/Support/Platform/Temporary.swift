import Glibc
import Synchronization

/// A hidden file or folder that goes away with its owner.
///
/// Its owner holds a lock on it, which the system drops when the process ends. So one without a lock was left by a
/// process that was killed, and the next that works in the folder removes it.
package final class Temporary {
  package let path: String
  let descriptor: Int32

  private static let prefix: String = ".shelfie-"
  private static let suffix: String = ".tmp"
  private static let clearedFolders: Mutex<Set<String>> = Mutex([])

  /// A private folder. Errors name `shownPath`.
  package convenience init(folderIn parent: String, shownAs shownPath: String) throws(FileError) {
    try self.init(in: parent, shownAs: shownPath) { mkdir($0, 0o700) == 0 ? open($0, O_RDONLY | O_CLOEXEC) : -1 }
  }

  /// A file that is open for writing. It stays only if it is renamed.
  convenience init(fileIn folder: String, mode: mode_t, shownAs shownPath: String) throws(FileError) {
    try self.init(in: folder, shownAs: shownPath) { open($0, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode) }
  }

  private init(in folder: String, shownAs shownPath: String, make: (String) -> Int32) throws(FileError) {
    Self.removeLeftovers(in: folder)
    var code = ENOENT
    // Until it is locked, another process may take it for a leftover and remove it.
    for _ in 0..<8 where code == ENOENT {
      let path = Path.join(folder, Self.prefix + String(UInt64.random(in: 0 ... .max), radix: 36) + Self.suffix)
      let descriptor = make(path)
      if descriptor >= 0 { flock(descriptor, LOCK_EX) }
      if descriptor >= 0, Files.exists(path) {
        (self.path, self.descriptor) = (path, descriptor)
        return
      }
      code = errno
      close(descriptor)
    }
    throw FileError("write", shownPath, code: code)
  }

  deinit {
    Self.remove(path)
    close(descriptor)
  }

  /// Removes what killed processes left in a folder. A process looks into each folder once.
  package static func removeLeftovers(in folder: String) {
    guard clearedFolders.withLock({ $0.insert(folder).inserted }) else { return }
    for name in (try? Files.names(in: folder, startingWith: prefix)) ?? [] where name.hasSuffix(suffix) {
      let path = Path.join(folder, name)
      let descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK)
      guard descriptor >= 0 else { continue }
      defer { close(descriptor) }
      var status = stat()
      guard fstat(descriptor, &status) == 0, status.st_uid == geteuid() || Files.isRegular(path) else { continue }
      // On a file system without locks, an hour's rest has to do as proof.
      let isOld = status.st_mtim.tv_sec < time(nil) - 3600
      if flock(descriptor, LOCK_EX | LOCK_NB) == 0 || (errno != EWOULDBLOCK && isOld) { remove(path) }
    }
  }

  /// A link is removed, never followed.
  private static func remove(_ path: String) {
    guard unlink(path) != 0, errno == EISDIR else { return }
    for name in (try? Files.names(in: path)) ?? [] { remove(Path.join(path, name)) }
    rmdir(path)
  }
}
