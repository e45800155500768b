import Glibc

/// File operations whose errors name the file and the cause.
package enum Files {
  package static func status(_ path: String) -> stat? {
    var status = stat()
    return stat(path, &status) == 0 ? status : nil
  }

  package static func exists(_ path: String) -> Bool { status(path) != nil }
  package static func isRegular(_ path: String) -> Bool { status(path).map { $0.st_mode & S_IFMT == S_IFREG } ?? false }
  package static func isFolder(_ path: String) -> Bool { status(path).map { $0.st_mode & S_IFMT == S_IFDIR } ?? false }

  package static func isLink(_ path: String) -> Bool {
    var status = stat()
    return lstat(path, &status) == 0 && status.st_mode & S_IFMT == S_IFLNK
  }

  /// The whole file, which is refused if it holds more than `limit` bytes.
  package static func read(_ path: String, limit: Int) throws(FileError) -> [UInt8] {
    let size = Int(status(path)?.st_size ?? 0)
    guard size <= limit else { throw FileError("read", path, code: EFBIG) }
    return try read(try ByteStream(.file(path), waitsForWriter: false), named: path, expecting: size, limit: limit)
  }

  package static func readStandardInput(limit: Int) throws(FileError) -> [UInt8] {
    try read(try ByteStream(.standardInput), named: "standard input", expecting: 0, limit: limit)
  }

  private static func read(_ stream: ByteStream, named path: String, expecting size: Int, limit: Int) throws(FileError)
    -> [UInt8]
  {
    var bytes: [UInt8] = []
    bytes.reserveCapacity(size)
    while case let chunk = try stream.readChunk(named: path), !chunk.isEmpty {
      guard chunk.count <= limit - bytes.count else { throw FileError("read", path, code: EFBIG) }
      bytes.append(contentsOf: chunk)
    }
    return bytes
  }

  /// Reads a file a line at a time. A last line without its line break is left out, as one that was cut short.
  package static func forEachLine(of path: String, _ body: (ArraySlice<UInt8>) throws -> Void) throws {
    let stream = try ByteStream(.file(path), waitsForWriter: false)
    var pending: [UInt8] = []
    while case let chunk = try stream.readChunk(named: path), !chunk.isEmpty {
      guard let end = chunk.lastIndex(of: UInt8(ascii: "\n")) else {
        pending += chunk
        guard pending.count <= longestLine else { throw FileError("read", path, code: EFBIG) }
        continue
      }
      pending += chunk[..<end]
      try pending.split(separator: UInt8(ascii: "\n")).forEach(body)
      pending = Array(chunk[(end + 1)...])
    }
  }

  private static let longestLine: Int = 256 << 20

  /// The first and the last `count` bytes of a file. Nil unless it is an ordinary one that can be read.
  package static func readEnds(of path: String, count: Int) -> (start: [UInt8], end: [UInt8])? {
    guard isRegular(path), case let descriptor = open(path, O_RDONLY | O_CLOEXEC), descriptor >= 0 else { return nil }
    defer { close(descriptor) }
    func bytes(at offset: Int) -> [UInt8] {
      [UInt8](unsafeUninitializedCapacity: count) { $1 = max(0, pread(descriptor, $0.baseAddress, count, offset)) }
    }
    return (bytes(at: 0), bytes(at: max(0, lseek(descriptor, 0, SEEK_END) - count)))
  }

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
    if parent != path, !exists(parent) { try makeFolder(parent, mode: mode) }
    guard mkdir(path, mode) != 0 else { return }
    let code = errno
    if !isFolder(path) { throw FileError("make the folder", path, code: code) }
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
    var names: [String] = []
    while let entry = readdir(stream) {
      // The entry may be shorter than its type, so the name is read in place.
      let start = UnsafeRawPointer(entry) + (MemoryLayout<dirent>.offset(of: \.d_name) ?? 0)
      guard strncmp(start.assumingMemoryBound(to: CChar.self), prefix, prefix.utf8.count) == 0 else { continue }
      let name = String(cString: start.assumingMemoryBound(to: CChar.self))
      if name != ".", name != ".." { names.append(name) }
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
    while Path.isInside(folder, folder: top), rmdir(folder) == 0 { folder = Path.folder(of: folder) }
  }

  /// Makes a file's bytes, or a folder's names, survive a power cut.
  package static func flush(_ path: String) throws(FileError) {
    let descriptor = open(path, O_RDONLY | O_CLOEXEC)
    guard descriptor >= 0 else { throw FileError("write", path) }
    defer { close(descriptor) }
    if fsync(descriptor) != 0, errno != EINVAL { throw FileError("write", path) }
  }
}
