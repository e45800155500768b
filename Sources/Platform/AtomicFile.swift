import Glibc

/// A file that appears whole or not at all, and is left untouched if its content would not change.
package final class AtomicFile {
  package let path: String
  private let target: String
  private let temporary: String
  private var descriptor: Int32
  private var size: Int = 0

  /// `mode` applies to a new file; one that is replaced keeps its own.
  package init(path: String, mode: mode_t = 0o666) throws(FileError) {
    self.path = path
    target = Path.absolute(path)
    let existing = Files.status(target)
    if let existing, existing.st_mode & S_IFMT != S_IFREG {
      throw FileError("write", path, code: Files.isFolder(target) ? EISDIR : EINVAL)
    }
    temporary = Self.temporaryPath(beside: target)
    descriptor = open(temporary, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, mode)
    guard descriptor >= 0 else { throw FileError("write", path) }
    if let existing { fchmod(descriptor, existing.st_mode & 0o777) }
  }

  deinit {
    guard descriptor >= 0 else { return }
    close(descriptor)
    unlink(temporary)
  }

  /// Writes a whole file and tells whether it changed.
  @discardableResult
  package static func write(_ bytes: [UInt8], to path: String, mode: mode_t = 0o666) throws(FileError) -> Bool {
    let file = try AtomicFile(path: path, mode: mode)
    try file.write(bytes)
    return try file.commit()
  }

  package func write(_ bytes: [UInt8]) throws(FileError) {
    try bytes.withUnsafeBytes { bytes in Result { () throws(FileError) in try write(bytes) } }.get()
  }

  package func write(_ bytes: UnsafeRawBufferPointer) throws(FileError) {
    try Files.write(bytes, to: descriptor, named: path)
    size += bytes.count
  }

  /// Puts the file in place and tells whether it changed. A file that is never committed leaves nothing behind.
  @discardableResult
  package func commit() throws(FileError) -> Bool {
    if matchesTarget() { return false }
    guard fsync(descriptor) == 0 || errno == EINVAL, rename(temporary, target) == 0 else {
      throw FileError("write", path)
    }
    close(descriptor)
    descriptor = -1
    return true
  }

  /// A hidden, unused name in the same folder, so that renaming it is atomic.
  package static func temporaryPath(beside path: String) -> String {
    Path.join(Path.folder(of: path), "\(prefix)\(String(UInt64.random(in: 0 ... .max), radix: 36)).tmp")
  }

  /// Removes the temporary files that a killed process left in a folder over an hour ago.
  package static func removeLeftovers(in folder: String) {
    for name in (try? Files.names(in: folder)) ?? [] where name.hasPrefix(prefix) && name.hasSuffix(".tmp") {
      let path = Path.join(folder, name)
      if let status = Files.status(path), status.st_mtim.tv_sec < time(nil) - 3600 { unlink(path) }
    }
  }

  private static let prefix: String = ".shelfie-"

  private func matchesTarget() -> Bool {
    guard let existing = Files.status(target), existing.st_size == size else { return false }
    var ours: [UInt8] = []
    var offset = 0
    var isSame = true
    let read: Void? = try? Files.readChunks(target) { chunk in
      guard isSame else { return }
      if ours.count != chunk.count { ours = [UInt8](repeating: 0, count: chunk.count) }
      isSame = pread(descriptor, &ours, chunk.count, offset) == chunk.count
      if isSame, let theirs = chunk.baseAddress { isSame = memcmp(ours, theirs, chunk.count) == 0 }
      offset += chunk.count
    }
    return read != nil && isSame
  }
}
