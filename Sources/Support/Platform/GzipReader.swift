import CZlib

/// The content of a stream that may be gzipped. Any other stream is passed through.
///
/// A gzipped stream may be several gzip files joined, as `cat a.gz b.gz` makes. The format calls each one a member.
package final class GzipReader {
  /// Why the gzip data cannot be unpacked.
  package struct Damage: Error, CustomStringConvertible {
    package let description: String
  }

  private static let signature: [UInt8] = [0x1F, 0x8B]

  /// The bytes as they are stored.
  package let stored: ByteStream
  package let isGzipped: Bool
  /// zlib keeps a pointer back to this, so it must not move.
  private let stream: UnsafeMutablePointer<z_stream> = .allocate(capacity: 1)
  /// Stored bytes that have been read but not yet used.
  private var input: ArraySlice<UInt8>
  private var isBetweenMembers: Bool = false
  private var damage: Damage?

  package init(_ origin: ByteStream.Origin) throws {
    stored = try ByteStream(origin)
    input = try stored.nextChunk()[...]
    isGzipped = input.starts(with: Self.signature)

    stream.initialize(to: z_stream())
    let gzipOnly = MAX_WBITS + 16
    guard inflateInit2_(stream, gzipOnly, ZLIB_VERSION, Int32(MemoryLayout<z_stream>.size)) == Z_OK else {
      throw Damage(description: "zlib could not start")
    }
  }

  deinit {
    inflateEnd(stream)
    stream.deallocate()
  }

  /// How many of the stored bytes the chunks so far came from.
  package var bytesUsed: Int { stored.packedSize(of: stored.position - input.count) }

  /// Empty at the end. A chunk is short only if it is the last, or the last before damage, which the next call throws.
  package func nextChunk() throws -> [UInt8] {
    if isGzipped { return try nextUnpackedChunk() }
    if input.isEmpty { return try stored.nextChunk() }

    // The first chunk was read already, to look for the signature.
    let firstChunk = Array(input)
    input = []
    return firstChunk
  }

  private func nextUnpackedChunk() throws -> [UInt8] {
    let chunk = try [UInt8](unsafeUninitializedCapacity: ByteStream.chunkSize) { buffer, filled in
      while filled < ByteStream.chunkSize, damage == nil {
        if input.isEmpty {
          input = try stored.nextChunk()[...]
        }
        if isBetweenMembers {
          guard !input.isEmpty else { break }
          // Tape and block devices pad a file with zeros.
          input = input.drop { $0 == 0 }
          if input.isEmpty { continue }
        }
        let room = UnsafeMutableBufferPointer(rebasing: buffer[filled..<ByteStream.chunkSize])
        filled += unpack(into: room)
      }
    }
    if chunk.isEmpty, let damage { throw damage }
    return chunk
  }

  /// Unpacks as much of the input as fits, and returns how many bytes that made.
  private func unpack(into output: UnsafeMutableBufferPointer<UInt8>) -> Int {
    let code = input.withUnsafeBufferPointer { [stream] input in
      stream.pointee.next_in = UnsafeMutablePointer(mutating: input.baseAddress)
      stream.pointee.avail_in = UInt32(input.count)
      stream.pointee.next_out = output.baseAddress
      stream.pointee.avail_out = UInt32(output.count)
      return inflate(stream, Z_NO_FLUSH)
    }
    input = input.suffix(Int(stream.pointee.avail_in))
    isBetweenMembers = code == Z_STREAM_END

    switch code {
    case Z_OK:
      break
    case Z_STREAM_END:
      inflateReset(stream)
    case Z_BUF_ERROR:
      damage = Damage(description: "the gzip data stops early; was the download cut short?")
    default:
      damage = Damage(description: "the gzip data is damaged (\(reason(for: code)))")
    }
    return output.count - Int(stream.pointee.avail_out)
  }

  private func reason(for code: Int32) -> String {
    guard let message = stream.pointee.msg else { return "code \(code)" }
    return String(cString: message)
  }
}
