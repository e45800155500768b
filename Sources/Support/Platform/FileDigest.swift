/// A file's size and a hash of its bytes, which together show whether it has changed.
package struct FileDigest: Hashable, Sendable {
  /// Computes a digest from bytes that arrive in pieces.
  package struct Builder {
    private var hash: SHA256 = SHA256()
    private var size: Int = 0

    package init() {}

    package mutating func add(_ bytes: [UInt8]) {
      bytes.withUnsafeBytes { hash.update($0) }
      size += bytes.count
    }

    package var digest: FileDigest {
      let leadingBits = UInt64(hash.hex.prefix(16), radix: 16) ?? 0
      return FileDigest(size: size, hash: leadingBits)
    }
  }

  package let size: Int
  /// The first 64 bits of the SHA-256 hash.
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
    while let chunk = try stream.readChunk() {
      builder.add(chunk)
    }
    self = builder.digest
  }

  /// Whether the path is an ordinary file with just these bytes.
  package func fits(_ path: String) -> Bool {
    guard matchesSize(of: path), let actual = try? FileDigest(ofFile: path) else { return false }
    return actual == self
  }

  /// The quick part of `fits`, which reads nothing.
  package func matchesSize(of path: String) -> Bool {
    guard let status = Files.status(path) else { return false }
    return status.isRegularFile && status.st_size == size
  }
}
