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
  private static let mostAttempts: Int = 8
  /// On a file system without locks, what has not changed for this long is taken for a leftover.
  private static let secondsUntilAbandoned: Int = 3600
  private static let clearedFolders: Mutex<Set<String>> = Mutex([])

  /// A private folder. Errors name `shownPath`.
  package convenience init(folderIn parent: String, shownAs shownPath: String) throws(FileError) {
    try self.init(in: parent, shownAs: shownPath) { path in
      guard mkdir(path, 0o700) == 0 else { return -1 }
      return open(path, O_RDONLY | O_CLOEXEC)
    }
  }

  /// A file that is open for writing. It stays only if it is renamed.
  convenience init(fileIn folder: String, mode: mode_t, shownAs shownPath: String) throws(FileError) {
    try self.init(in: folder, shownAs: shownPath) { path in
      open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode)
    }
  }

  /// `make` creates the file or folder and returns its descriptor, or returns -1 with `errno` set.
  private init(in folder: String, shownAs shownPath: String, make: (String) -> Int32) throws(FileError) {
    Self.removeLeftovers(in: folder)

    // Until it is locked, another process may take it for a leftover and remove it. Then a new one is made.
    for _ in 0..<Self.mostAttempts {
      let path = Path.join(folder, Self.randomName())
      let descriptor = make(path)
      if descriptor >= 0 {
        flock(descriptor, LOCK_EX)
        if Files.exists(path) {
          self.path = path
          self.descriptor = descriptor
          return
        }
      }

      let code = errno
      close(descriptor)
      guard code == ENOENT else { throw FileError("write", shownPath, code: code) }
    }
    throw FileError("write", shownPath, code: ENOENT)
  }

  deinit {
    Self.remove(path)
    close(descriptor)
  }

  /// Removes what killed processes left in a folder. A process looks into each folder once.
  package static func removeLeftovers(in folder: String) {
    let isFirstVisit = clearedFolders.withLock { $0.insert(folder).inserted }
    guard isFirstVisit, let names = try? Files.names(in: folder, startingWith: prefix) else { return }
    for name in names where name.hasSuffix(suffix) {
      removeIfAbandoned(Path.join(folder, name))
    }
  }

  private static func randomName() -> String {
    let number = UInt64.random(in: 0 ... .max)
    return prefix + String(number, radix: 36) + suffix
  }

  /// Of what other users own, only regular files are removed.
  private static func removeIfAbandoned(_ path: String) {
    let descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK)
    guard descriptor >= 0 else { return }
    defer { close(descriptor) }

    var status = stat()
    guard fstat(descriptor, &status) == 0 else { return }
    guard status.st_uid == geteuid() || Files.isRegular(path) else { return }

    let isOld = status.st_mtim.tv_sec < time(nil) - secondsUntilAbandoned
    if flock(descriptor, LOCK_EX | LOCK_NB) == 0 {
      remove(path)
    } else if errno != EWOULDBLOCK, isOld {
      // The file system has no locks, so age has to do as proof.
      remove(path)
    }
  }

  /// Removes a file, or a folder with all that it holds. A link is removed, never followed.
  private static func remove(_ path: String) {
    let isFolder = unlink(path) != 0 && errno == EISDIR
    guard isFolder else { return }

    let names = (try? Files.names(in: path)) ?? []
    for name in names {
      remove(Path.join(path, name))
    }
    rmdir(path)
  }
}
