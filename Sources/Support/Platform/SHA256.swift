import CNettle

package struct SHA256 {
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
    var context = context
    var digest = [UInt8](repeating: 0, count: 32)
    nettle_sha256_digest(&context, 32, &digest)
    return String(unsafeUninitializedCapacity: 64) { digits in
      digits.withMemoryRebound(to: CChar.self) { nettle_base16_encode_update($0.baseAddress, 32, digest) }
      return 64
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
    while case let chunk = try stream.readChunk(named: path), !chunk.isEmpty {
      chunk.withUnsafeBytes { hash.update($0) }
    }
    return hash.hex
  }
}
