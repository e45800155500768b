import CNettle

/// The SHA-256 hash of bytes that arrive in pieces, computed by Nettle.
package struct SHA256 {
  private static let digestSize: Int = 32

  private var context: sha256_ctx = sha256_ctx()

  package init() { nettle_sha256_init(&context) }

  package mutating func update(_ bytes: UnsafeRawBufferPointer) {
    nettle_sha256_update(&context, bytes.count, bytes.baseAddress?.assumingMemoryBound(to: UInt8.self))
  }

  package mutating func update(_ text: String) {
    var text = text
    text.withUTF8 { update(UnsafeRawBufferPointer($0)) }
  }

  /// The digest of all that was given so far, as 64 hexadecimal digits.
  package var hex: String {
    // Taking the digest resets a context, so it is taken from a copy.
    var context = context
    var digest = [UInt8](repeating: 0, count: Self.digestSize)
    nettle_sha256_digest(&context, Self.digestSize, &digest)

    let digitCount = 2 * Self.digestSize
    return String(unsafeUninitializedCapacity: digitCount) { buffer in
      buffer.withMemoryRebound(to: CChar.self) { digits in
        nettle_base16_encode_update(digits.baseAddress, Self.digestSize, digest)
      }
      return digitCount
    }
  }

  package static func hex(of bytes: [UInt8]) -> String {
    var hash = SHA256()
    bytes.withUnsafeBytes { hash.update($0) }
    return hash.hex
  }

  package static func hex(of text: String) -> String {
    var hash = SHA256()
    hash.update(text)
    return hash.hex
  }

  package static func hex(ofFile path: String) throws(FileError) -> String {
    var hash = SHA256()
    let stream = try ByteStream(.file(path), waitsForWriter: false)
    while let chunk = try stream.readChunk() {
      chunk.withUnsafeBytes { hash.update($0) }
    }
    return hash.hex
  }
}
