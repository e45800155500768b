import Glibc

/// File operations whose errors name the file and the cause.
package enum Files {
  /// In bytes. `forEachLine` refuses a file with a longer line.
  private static let longestLine: Int = 256 << 20

  /// What the system knows of a file, with links followed. Nil if there is no such file, or it is out of reach.
  package static func status(_ path: String) -> stat? {
    var status = stat()
    guard stat(path, &status) == 0 else { return nil }
    return status
  }

  package static func exists(_ path: String) -> Bool { status(path) != nil }
  package static func isRegular(_ path: String) -> Bool { status(path)?.fileType == S_IFREG }
  package static func isFolder(_ path: String) -> Bool { status(path)?.fileType == S_IFDIR }

  package static func isLink(_ path: String) -> Bool { statusOfLink(path)?.fileType == S_IFLNK }

  /// Like `status`, but a link is not followed.
  package static func statusOfLink(_ path: String) -> stat? {
    var status = stat()
    guard lstat(path, &status) == 0 else { return nil }
    return status
  }

  /// The whole file, which is refused if it holds more than `limit` bytes.
  package static func read(_ path: String, limit: Int) throws(FileError) -> [UInt8] {
    let size = Int(status(path)?.st_size ?? 0)
    guard size <= limit else { throw FileError("read", path, code: EFBIG) }
    let stream = try ByteStream(.file(path), waitsForWriter: false)
    return try stream.readToEnd(expectedSize: size, limit: limit)
  }

  /// All of standard input, which is refused if it holds more than `limit` bytes.
  package static func readStandardInput(limit: Int) throws(FileError) -> [UInt8] {
    let stream = try ByteStream(.standardInput)
    return try stream.readToEnd(expectedSize: 0, limit: limit)
  }

  /// Reads a file a line at a time, skipping empty lines.
  ///
  /// A last line without its line break is left out, as one that was cut short.
  package static func forEachLine(of path: String, _ body: (ArraySlice<UInt8>) throws -> Void) throws {
    let lineFeed = UInt8(ascii: "\n")
    let stream = try ByteStream(.file(path), waitsForWriter: false)
    var pending: [UInt8] = []

    while let chunk = try stream.readChunk() {
      guard let lastLineEnd = chunk.lastIndex(of: lineFeed) else {
        pending += chunk
        guard pending.count <= longestLine else { throw FileError("read", path, code: EFBIG) }
        continue
      }
      pending += chunk[..<lastLineEnd]
      for line in pending.split(separator: lineFeed) {
        try body(line)
      }
      pending = Array(chunk[(lastLineEnd + 1)...])
    }
  }

  /// The first and the last `count` bytes of a file. Nil unless it is an ordinary one that can be read.
  package static func readEnds(of path: String, count: Int) -> (start: [UInt8], end: [UInt8])? {
    guard isRegular(path) else { return nil }
    let descriptor = open(path, O_RDONLY | O_CLOEXEC)
    guard descriptor >= 0 else { return nil }
    defer { close(descriptor) }

    func bytes(at offset: Int) -> [UInt8] {
      [UInt8](unsafeUninitializedCapacity: count) { buffer, filled in
        filled = max(0, pread(descriptor, buffer.baseAddress, count, offset))
      }
    }

    let start = bytes(at: 0)
    let size = lseek(descriptor, 0, SEEK_END)
    let end = bytes(at: max(0, size - count))
    return (start, end)
  }

  /// Writes all the bytes, however many calls that takes. Errors name `path`.
  package static func write(_ bytes: UnsafeRawBufferPointer, to descriptor: Int32, named path: String) throws(FileError)
  {
    guard let start = bytes.baseAddress else { return }
    var written = 0
    while written < bytes.count {
      let count = Glibc.write(descriptor, start + written, bytes.count - written)
      if count < 0, errno == EINTR { continue }
      if count < 0, errno == EAGAIN {
        // Whoever started the program may have left a pipe in non-blocking mode.
        var pipe = pollfd(fd: descriptor, events: Int16(POLLOUT), revents: 0)
        poll(&pipe, 1, -1)
        continue
      }
      guard count > 0 else { throw FileError("write", path) }
      written += count
    }
  }

  /// Makes the folder and any missing folders above it.
  package static func makeFolder(_ path: String, mode: mode_t = 0o777) throws(FileError) {
    guard !isFolder(path) else { return }
    let parent = Path.folder(of: path)
    if parent != path, !exists(parent) {
      try makeFolder(parent, mode: mode)
    }

    if mkdir(path, mode) == 0 { return }
    let code = errno
    // Another process may have made the folder in the meantime.
    guard isFolder(path) else { throw FileError("make the folder", path, code: code) }
  }

  /// Makes an empty file that only its owner can read, in place of any that is there.
  package static func makePrivateFile(_ path: String) throws(FileError) {
    try remove(path)
    let descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0o600)
    guard descriptor >= 0 else { throw FileError("write", path) }
    close(descriptor)
  }

  /// The names in a folder, sorted.
  package static func names(in folder: String, startingWith prefix: String = "") throws(FileError) -> [String] {
    guard let stream = opendir(folder) else { throw FileError("list", folder) }
    defer { closedir(stream) }

    let nameOffset = MemoryLayout<dirent>.offset(of: \.d_name) ?? 0
    var names: [String] = []
    while let entry = readdir(stream) {
      // The entry may be shorter than its type, so the name is read in place.
      let characters = (UnsafeRawPointer(entry) + nameOffset).assumingMemoryBound(to: CChar.self)
      guard strncmp(characters, prefix, prefix.utf8.count) == 0 else { continue }

      let name = String(cString: characters)
      if name != ".", name != ".." {
        names.append(name)
      }
    }
    return names.sorted()
  }

  /// Removes a file. One that is already gone is no error.
  package static func remove(_ path: String) throws(FileError) {
    if unlink(path) != 0, errno != ENOENT { throw FileError("remove", path) }
  }

  /// Removes `folder` and those above it while they are empty, stopping short of `top`.
  package static func removeEmptyFolders(from folder: String, upTo top: String) {
    var folder = folder
    while Path.isInside(folder, folder: top), rmdir(folder) == 0 {
      folder = Path.folder(of: folder)
    }
  }

  /// Makes a file's bytes, or a folder's names, survive a power cut.
  package static func flush(_ path: String) throws(FileError) {
    let descriptor = open(path, O_RDONLY | O_CLOEXEC)
    guard descriptor >= 0 else { throw FileError("write", path) }
    defer { close(descriptor) }
    try flush(descriptor: descriptor, named: path)
  }

  /// A file that cannot be flushed at all, which the system reports as `EINVAL`, is no error.
  static func flush(descriptor: Int32, named path: String) throws(FileError) {
    if fsync(descriptor) != 0, errno != EINVAL { throw FileError("write", path) }
  }
}

extension stat {
  /// Such as `S_IFREG` or `S_IFDIR`.
  fileprivate var fileType: mode_t { st_mode & S_IFMT }

  package var isRegularFile: Bool { fileType == S_IFREG }

  /// Since 1970.
  package var modificationTime: Duration { .seconds(st_mtim.tv_sec) + .nanoseconds(st_mtim.tv_nsec) }
}
