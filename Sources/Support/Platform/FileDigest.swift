/// A file's size and a hash of its bytes, which together tell whether it has changed.
package struct FileDigest: Hashable, Sendable {
  /// Takes the bytes as they are written.
  package struct Builder {
    private var hash: SHA256 = SHA256()
    private var size: Int = 0

    package init() {}

    package mutating func add(_ bytes: [UInt8]) {
      bytes.withUnsafeBytes { hash.update($0) }
      size += bytes.count
    }

    package var digest: FileDigest { FileDigest(size: size, hash: UInt64(hash.hex.prefix(16), radix: 16) ?? 0) }
  }

  package let size: Int
  package let hash: UInt64

  package init(size: Int, hash: UInt64) {
    self.size = size
    self.hash = hash
  }

  package init(of bytes: [UInt8]) {
    var builder = Builder()
    builder.add(bytes)
    self = builder.digest
  }

  package init(ofFile path: String) throws(FileError) {
    var builder = Builder()
    let stream = try ByteStream(.file(path), waitsForWriter: false)
    while case let chunk = try stream.readChunk(named: path), !chunk.isEmpty {
      builder.add(chunk)
    }
    self = builder.digest
  }

  /// Whether the path is an ordinary file with just these bytes.
  package func fits(_ path: String) -> Bool { fitsSize(of: path) && self == (try? FileDigest(ofFile: path)) }

  /// The quick part of `fits`, which reads nothing.
  package func fitsSize(of path: String) -> Bool { Files.isRegular(path) && Files.status(path)?.st_size == size }
}
