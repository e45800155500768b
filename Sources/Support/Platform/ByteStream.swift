import Glibc

/// The bytes of a file, a pipe, an array or a member of an archive, a chunk at a time.
package final class ByteStream {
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
  private var descriptor: Int32 = STDIN_FILENO
  private var size: Int = 0
  private var hasEnded: Bool = false
  private var unpacker: ZipArchive.Reader?

  /// Without `waitsForWriter`, a named pipe that nobody writes to reads as empty.
  init(_ origin: Origin, waitsForWriter: Bool = true) throws(FileError) {
    self.origin = origin
    if case .file(let path) = origin {
      descriptor = open(path, O_RDONLY | O_CLOEXEC | (waitsForWriter ? 0 : O_NONBLOCK))
      guard descriptor >= 0, fcntl(descriptor, F_SETFL, 0) == 0 else { throw FileError("read", path) }
    }
    var status = stat()
    if case .memory(let bytes) = origin {
      size = bytes.count
    } else if case .member(let member) = origin {
      size = member.size
    } else if fstat(descriptor, &status) == 0, status.st_mode & S_IFMT == S_IFREG {
      size = Int(status.st_size)
    }
  }

  deinit {
    if case .file = origin, descriptor >= 0 { close(descriptor) }
  }

  /// From 0 to 1. Nil for a pipe, whose size is not known.
  package var progress: Double? { size > 0 ? min(1, Double(position) / Double(size)) : nil }

  /// A full chunk unless it is the last. Empty at the end.
  func nextChunk() throws -> [UInt8] {
    let chunk =
      switch origin {
      case .memory(let bytes): Array(bytes[position...].prefix(Self.chunkSize))
      case .file(let path): try readChunk(named: path)
      case .standardInput: try readChunk(named: "standard input")
      case .member(let member): try unpackChunk(of: member)
      }
    position += chunk.count
    return chunk
  }

  /// How many bytes on disk stand for these many of the stream.
  func packedSize(of count: Int) -> Int {
    guard case .member(let member) = origin, size > 0 else { return count }
    return Int(Double(count) / Double(size) * Double(member.packedSize))
  }

  private func unpackChunk(of member: ZipArchive.Member) throws -> [UInt8] {
    let reader = try unpacker ?? ZipArchive.Reader(member)
    unpacker = reader
    return try [UInt8](unsafeUninitializedCapacity: Self.chunkSize) { buffer, count in
      count = try reader.read(
        into: UnsafeMutableRawBufferPointer(rebasing: UnsafeMutableRawBufferPointer(buffer).prefix(Self.chunkSize)))
    }
  }

  /// For a file or a pipe.
  func readChunk(named name: String) throws(FileError) -> [UInt8] {
    guard !hasEnded else { return [] }
    var failure: FileError?
    let chunk = [UInt8](unsafeUninitializedCapacity: Self.chunkSize) { buffer, count in
      while count < Self.chunkSize, !hasEnded, failure == nil, let start = buffer.baseAddress {
        let added = read(descriptor, start + count, Self.chunkSize - count)
        if added < 0, errno != EINTR { failure = FileError("read", name) }
        hasEnded = added == 0
        count += max(added, 0)
      }
    }
    if let failure { throw failure }
    return chunk
  }
}
