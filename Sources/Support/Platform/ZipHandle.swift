import CMinizip
import Glibc

/// A zip archive that minizip has open. It has one reading position, so each reader opens its own.
final class ZipHandle {
  /// Where an archive's bytes are.
  enum Storage: Sendable {
    case file(String)
    case memory([UInt8])
  }

  let file: unzFile
  /// Keeps the bytes of an archive in memory alive. An array's storage stays in place while it is held and not changed.
  private let storage: Storage

  init(_ storage: Storage) throws {
    self.storage = storage
    var functions = zlib_filefunc64_def()
    fill_fopen64_filefunc(&functions)

    let opened =
      switch storage {
      case .file(let path): unzOpen2_64(path, &functions)
      case .memory(let bytes): Self.open(bytes, with: &functions)
      }
    guard let opened else { throw ZipArchive.unreadable }
    file = opened
  }

  deinit { unzClose(file) }

  /// minizip hands its "path" to the function that opens the file. Here that path is a pointer to the buffer, and the
  /// function opens the buffer as a stream.
  private static func open(_ bytes: [UInt8], with functions: inout zlib_filefunc64_def) -> unzFile? {
    functions.zopen64_file = { _, path, _ in
      guard let buffer = path?.load(as: UnsafeRawBufferPointer.self) else { return nil }
      let start = UnsafeMutableRawPointer(mutating: buffer.baseAddress)
      return UnsafeMutableRawPointer(fmemopen(start, buffer.count, "r"))
    }
    let buffer = bytes.withUnsafeBytes { $0 }
    return withUnsafePointer(to: buffer) { unzOpen2_64($0, &functions) }
  }
}
