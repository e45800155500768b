import Glibc
import Platform

/// Where the bytes to import come from.
package struct ImportInput: Sendable {
  fileprivate enum Origin {
    case file(String)
    case standardInput
    case memory([UInt8])
  }

  /// What messages call it.
  package var name: String
  fileprivate let origin: Origin

  /// "-" is standard input.
  package init(path: String) {
    name = path == "-" ? "standard input" : path
    origin = path == "-" ? .standardInput : .file(path)
  }

  package init(bytes: [UInt8], name: String) {
    self.name = name
    origin = .memory(bytes)
  }
}

protocol ChunkSource: AnyObject {
  /// A full chunk unless it is the last. Empty at the end.
  func nextChunk() throws -> [UInt8]
}

/// An input's bytes as they are stored.
final class StoredBytes: ChunkSource {
  private let input: ImportInput
  private var descriptor: Int32 = STDIN_FILENO
  private var size: Int = 0
  private var position: Int = 0
  private var hasEnded: Bool = false

  init(_ input: ImportInput) throws {
    self.input = input
    if case .memory(let bytes) = input.origin {
      size = bytes.count
      return
    }
    if case .file(let path) = input.origin {
      descriptor = open(path, O_RDONLY | O_CLOEXEC)
      guard descriptor >= 0 else { throw FileError("read", path) }
    }
    var status = stat()
    if fstat(descriptor, &status) == 0, status.st_mode & S_IFMT == S_IFREG { size = Int(status.st_size) }
  }

  deinit {
    if case .file = input.origin, descriptor >= 0 { close(descriptor) }
  }

  /// Nil for a pipe, whose size is not known.
  var progress: Double? { size > 0 ? min(1, Double(position) / Double(size)) : nil }

  func nextChunk() throws -> [UInt8] {
    let chunk: [UInt8]
    if case .memory(let bytes) = input.origin {
      chunk = Array(bytes[position...].prefix(Limits.chunkBytes))
    } else {
      chunk = try [UInt8](unsafeUninitializedCapacity: Limits.chunkBytes) { buffer, count in
        while count < Limits.chunkBytes, !hasEnded, let start = buffer.baseAddress {
          let added = read(descriptor, start + count, Limits.chunkBytes - count)
          if added < 0, errno != EINTR { throw FileError("read", input.name) }
          hasEnded = added == 0
          count += max(added, 0)
        }
      }
    }
    position += chunk.count
    return chunk
  }
}
