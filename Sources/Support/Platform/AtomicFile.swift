import Glibc

/// A file that appears whole or not at all, and is left untouched if its content would not change.
///
/// New bytes are compared with the existing file, and nothing is written while they match, so even the folder's
/// modification time stays the same. From the first difference on they go to a temporary file, which `commit` renames.
///
///     let file = try AtomicFile(path: "books.csv")
///     try file.write(header)
///     try file.write(rows)
///     let hasChanged = try file.commit()
package final class AtomicFile {
  private static let chunkSize: Int = 1 << 16
  /// The disk is asked to start writing whenever this many bytes have gathered.
  private static let writeBackSize: Int = 1 << 20

  package let path: String
  /// The file to replace, with links followed.
  private let target: String
  private let mode: mode_t
  private let existing: stat?
  /// A descriptor of the existing file, for as long as all new bytes have matched it.
  private var original: Int32?
  /// Exists from the first byte that differs until the commit.
  private var temporary: Temporary?
  /// How many bytes at the start match the existing file.
  private var matchedCount: Int = 0
  private var bytesSinceWriteBack: Int = 0

  /// `mode` applies to a new file; one that is replaced keeps its own.
  package init(path: String, mode: mode_t = 0o666) throws(FileError) {
    self.path = path
    self.mode = mode
    target = try Path.target(of: path)
    Temporary.removeLeftovers(in: Path.folder(of: target))

    existing = Files.status(target)
    if let existing, !existing.isRegularFile {
      let code = Files.isFolder(target) ? EISDIR : EINVAL
      throw FileError("write", path, code: code)
    }

    let descriptor = open(target, O_RDONLY | O_CLOEXEC)
    if descriptor >= 0 {
      original = descriptor
    } else {
      try startTemporary()
    }
  }

  deinit {
    if let original {
      close(original)
    }
  }

  /// Writes a whole file and returns whether it changed.
  @discardableResult
  package static func write(_ bytes: [UInt8], to path: String, mode: mode_t = 0o666) throws(FileError) -> Bool {
    let file = try AtomicFile(path: path, mode: mode)
    try file.write(bytes)
    return try file.commit()
  }

  package func write(_ bytes: [UInt8]) throws(FileError) {
    // `withUnsafeBytes` would lose the error's type, so the error passes through it in a `Result`.
    let result = bytes.withUnsafeBytes { buffer in
      Result { () throws(FileError) in try write(buffer) }
    }
    try result.get()
  }

  package func write(_ bytes: UnsafeRawBufferPointer) throws(FileError) {
    if let original {
      if nextBytes(of: original, match: bytes) {
        matchedCount += bytes.count
        return
      }
      try startTemporary()
    }

    try Files.write(bytes, to: temporaryDescriptor, named: path)
    bytesSinceWriteBack += bytes.count
    if bytesSinceWriteBack >= Self.writeBackSize {
      startWriteBack()
    }
  }

  /// Whether the bytes so far differ from the existing file.
  package var wouldChange: Bool { original == nil || existing?.st_size != matchedCount }

  /// Puts the file in place and returns whether it changed. A file that is never committed leaves nothing behind.
  ///
  /// Without `flushing` it does not wait for the disk, which suits thousands of files that can be made again.
  @discardableResult
  package func commit(flushing: Bool = true) throws(FileError) -> Bool {
    guard wouldChange else { return false }
    if original != nil {
      // The new content is the start of the old, so nothing has been written yet.
      try startTemporary()
    }

    guard let temporary else { throw FileError("write", path) }
    if flushing {
      try Files.flush(descriptor: temporary.descriptor, named: path)
    }
    guard rename(temporary.path, target) == 0 else { throw FileError("write", path) }
    self.temporary = nil
    return true
  }

  /// After the commit this is not a valid descriptor, so a late write fails.
  private var temporaryDescriptor: Int32 { temporary?.descriptor ?? -1 }

  /// Whether the existing file continues with `bytes` after the part that has matched so far.
  private func nextBytes(of original: Int32, match bytes: UnsafeRawBufferPointer) -> Bool {
    guard let start = bytes.baseAddress else { return true }
    var oldBytes = [UInt8](repeating: 0, count: min(bytes.count, Self.chunkSize))
    for offset in stride(from: 0, to: bytes.count, by: Self.chunkSize) {
      let count = min(bytes.count - offset, Self.chunkSize)
      guard pread(original, &oldBytes, count, matchedCount + offset) == count else { return false }
      guard memcmp(oldBytes, start + offset, count) == 0 else { return false }
    }
    return true
  }

  /// Opens the temporary file, copies the bytes that matched into it, and closes the existing file.
  private func startTemporary() throws(FileError) {
    temporary = try Temporary(fileIn: Path.folder(of: target), mode: mode, shownAs: path)
    if let existing {
      let permissions = existing.st_mode & 0o777
      fchmod(temporaryDescriptor, permissions)
    }

    guard let original else { return }
    defer {
      close(original)
      self.original = nil
    }
    try copyMatchedBytes(from: original)
  }

  private func copyMatchedBytes(from original: Int32) throws(FileError) {
    let buffer = UnsafeMutableRawBufferPointer.allocate(byteCount: Self.chunkSize, alignment: 16)
    defer { buffer.deallocate() }

    for offset in stride(from: 0, to: matchedCount, by: buffer.count) {
      let count = min(matchedCount - offset, buffer.count)
      guard pread(original, buffer.baseAddress, count, offset) == count else {
        throw FileError("read", path, code: EIO)
      }
      let chunk = UnsafeRawBufferPointer(rebasing: buffer[..<count])
      try Files.write(chunk, to: temporaryDescriptor, named: path)
    }
  }

  /// Asks the disk to start writing the latest bytes, so that the commit has to wait only for the last ones.
  private func startWriteBack() {
    let end = lseek(temporaryDescriptor, 0, SEEK_CUR)
    posix_fadvise(temporaryDescriptor, end - bytesSinceWriteBack, bytesSinceWriteBack, POSIX_FADV_DONTNEED)
    bytesSinceWriteBack = 0
  }
}
