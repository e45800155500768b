import Glibc

/// The bytes of a file, a pipe, an array or a member of an archive, a chunk at a time.
package final class ByteStream {
  /// Where the bytes come from.
  package enum Origin: Sendable {
    case file(String)
    case standardInput
    case memory([UInt8])
    case member(ZipArchive.Member)
  }

  package static let chunkSize: Int = 256 << 10

  /// How many bytes have been read.
  package private(set) var position: Int = 0
  private let origin: Origin
  /// Used only for a file or standard input.
  private var descriptor: Int32 = STDIN_FILENO
  /// Zero if it is not known.
  private var size: Int = 0
  private var hasEnded: Bool = false
  private var unpacker: ZipArchive.Reader?

  /// Without `waitsForWriter`, a named pipe that nobody writes to reads as empty.
  init(_ origin: Origin, waitsForWriter: Bool = true) throws(FileError) {
    self.origin = origin
    switch origin {
    case .file(let path):
      let waitFlag = waitsForWriter ? 0 : O_NONBLOCK
      descriptor = open(path, O_RDONLY | O_CLOEXEC | waitFlag)
      // The flag is only for opening, and is cleared so that reads wait for their bytes.
      guard descriptor >= 0, fcntl(descriptor, F_SETFL, 0) == 0 else { throw FileError("read", path) }
      size = Self.sizeOfRegularFile(descriptor)
    case .standardInput:
      size = Self.sizeOfRegularFile(descriptor)
    case .memory(let bytes):
      size = bytes.count
    case .member(let member):
      size = member.size
    }
  }

  deinit {
    if case .file = origin, descriptor >= 0 {
      close(descriptor)
    }
  }

  /// From 0 to 1. Nil for a pipe, whose size is not known.
  package var progress: Double? {
    guard size > 0 else { return nil }
    return min(1, Double(position) / Double(size))
  }

  /// A full chunk unless it is the last. Empty at the end.
  func nextChunk() throws -> [UInt8] {
    let chunk =
      switch origin {
      case .memory(let bytes): Array(bytes[position...].prefix(Self.chunkSize))
      case .file, .standardInput: try readChunk() ?? []
      case .member(let member): try unpackChunk(of: member)
      }
    position += chunk.count
    return chunk
  }

  /// How many bytes on disk correspond to `count` bytes of the stream. For a member of an archive it is an estimate.
  func packedSize(of count: Int) -> Int {
    guard case .member(let member) = origin, size > 0 else { return count }
    return Int(Double(count) / Double(size) * Double(member.packedSize))
  }

  /// The next chunk of a file or of standard input. Nil at the end.
  func readChunk() throws(FileError) -> [UInt8]? {
    guard !hasEnded else { return nil }
    var failureCode: Int32?
    let chunk = [UInt8](unsafeUninitializedCapacity: Self.chunkSize) { buffer, count in
      guard let start = buffer.baseAddress else { return }
      while count < Self.chunkSize, !hasEnded, failureCode == nil {
        let added = read(descriptor, start + count, Self.chunkSize - count)
        if added > 0 {
          count += added
        } else if added == 0 {
          hasEnded = true
        } else if errno != EINTR {
          failureCode = errno
        }
      }
    }

    if let failureCode { throw FileError("read", name, code: failureCode) }
    return chunk.isEmpty ? nil : chunk
  }

  /// The rest of a file or of standard input, which is refused if it holds more than `limit` bytes.
  func readToEnd(expectedSize: Int, limit: Int) throws(FileError) -> [UInt8] {
    var bytes: [UInt8] = []
    bytes.reserveCapacity(expectedSize)
    while let chunk = try readChunk() {
      guard chunk.count <= limit - bytes.count else { throw FileError("read", name, code: EFBIG) }
      bytes.append(contentsOf: chunk)
    }
    return bytes
  }

  /// What errors call the file or standard input.
  private var name: String {
    guard case .file(let path) = origin else { return "standard input" }
    return path
  }

  private func unpackChunk(of member: ZipArchive.Member) throws -> [UInt8] {
    let reader = try unpacker ?? ZipArchive.Reader(member)
    unpacker = reader
    return try [UInt8](unsafeUninitializedCapacity: Self.chunkSize) { buffer, count in
      let chunk = UnsafeMutableRawBufferPointer(buffer).prefix(Self.chunkSize)
      count = try reader.read(into: UnsafeMutableRawBufferPointer(rebasing: chunk))
    }
  }

  /// Zero for anything but a regular file.
  private static func sizeOfRegularFile(_ descriptor: Int32) -> Int {
    var status = stat()
    guard fstat(descriptor, &status) == 0, status.isRegularFile else { return 0 }
    return Int(status.st_size)
  }
}
