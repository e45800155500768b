import Glibc

/// A file that appears whole or not at all, and is left untouched if its content would not change.
///
/// Nothing is written while the bytes agree with the file that is there, so even its folder's time stays as it was.
package final class AtomicFile {
  package let path: String
  private let target: String
  private let mode: mode_t
  private let existing: stat?
  /// The file that is there, for as long as all bytes so far have agreed with it.
  private var original: Int32 = -1
  /// From the first byte that differs until the commit.
  private var temporary: Temporary?
  private var agreed: Int = 0
  /// The bytes written since the disk was last told of any.
  private var unsent: Int = 0

  /// `mode` applies to a new file; one that is replaced keeps its own.
  package init(path: String, mode: mode_t = 0o666) throws(FileError) {
    self.path = path
    self.mode = mode
    target = try Path.target(of: path)
    Temporary.removeLeftovers(in: Path.folder(of: target))
    existing = Files.status(target)
    if let existing, existing.st_mode & S_IFMT != S_IFREG {
      throw FileError("write", path, code: Files.isFolder(target) ? EISDIR : EINVAL)
    }
    original = open(target, O_RDONLY | O_CLOEXEC)
    if original < 0 { try startTemporary() }
  }

  deinit {
    if original >= 0 { close(original) }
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
    if original >= 0 {
      if agreesWithOriginal(bytes) { return agreed += bytes.count }
      try startTemporary()
    }
    let descriptor = temporary?.descriptor ?? -1
    try Files.write(bytes, to: descriptor, named: path)
    unsent += bytes.count
    guard unsent >= 1 << 20 else { return }
    // This starts the disk on them, so that the commit waits only for the last.
    posix_fadvise(descriptor, lseek(descriptor, 0, SEEK_CUR) - unsent, unsent, POSIX_FADV_DONTNEED)
    unsent = 0
  }

  /// Whether the bytes so far differ from the file that is there.
  package var wouldChange: Bool { original < 0 || existing?.st_size != agreed }

  /// Puts the file in place and tells whether it changed. A file that is never committed leaves nothing behind.
  ///
  /// Without `flushing` it does not wait for the disk, which suits thousands of files that can be made again.
  @discardableResult
  package func commit(flushing: Bool = true) throws(FileError) -> Bool {
    guard wouldChange else { return false }
    if original >= 0 { try startTemporary() }
    guard let temporary, !flushing || fsync(temporary.descriptor) == 0 || errno == EINVAL,
      rename(temporary.path, target) == 0
    else { throw FileError("write", path) }
    self.temporary = nil
    return true
  }

  private static let chunkSize: Int = 1 << 16

  private func agreesWithOriginal(_ bytes: UnsafeRawBufferPointer) -> Bool {
    guard let start = bytes.baseAddress else { return true }
    var theirs = [UInt8](repeating: 0, count: min(bytes.count, Self.chunkSize))
    return stride(from: 0, to: bytes.count, by: Self.chunkSize).allSatisfy { offset in
      let count = min(bytes.count - offset, Self.chunkSize)
      return pread(original, &theirs, count, agreed + offset) == count && memcmp(theirs, start + offset, count) == 0
    }
  }

  /// Opens the temporary file and gives it the bytes that agreed.
  private func startTemporary() throws(FileError) {
    temporary = try Temporary(fileIn: Path.folder(of: target), mode: mode, shownAs: path)
    let descriptor = temporary?.descriptor ?? -1
    if let existing { fchmod(descriptor, existing.st_mode & 0o777) }
    guard original >= 0 else { return }
    let buffer = UnsafeMutableRawBufferPointer.allocate(byteCount: Self.chunkSize, alignment: 16)
    defer {
      buffer.deallocate()
      close(original)
      original = -1
    }
    for offset in stride(from: 0, to: agreed, by: buffer.count) {
      let count = min(agreed - offset, buffer.count)
      guard pread(original, buffer.baseAddress, count, offset) == count else {
        throw FileError("read", path, code: EIO)
      }
      try Files.write(UnsafeRawBufferPointer(rebasing: buffer[..<count]), to: descriptor, named: path)
    }
  }
}
