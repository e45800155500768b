import CZlib

/// The content of a stream that may be gzipped, perhaps as several gzip files joined. Any other is passed through.
package final class GzipReader {
  package struct Damage: Error, CustomStringConvertible {
    package let description: String
  }

  /// The bytes as they are stored.
  package let stored: ByteStream
  package let isGzipped: Bool
  /// zlib keeps a pointer back to this, so it must not move.
  private let stream: UnsafeMutablePointer<z_stream> = .allocate(capacity: 1)
  private var input: ArraySlice<UInt8>
  private var isBetweenMembers: Bool = false
  private var damage: Damage?

  package init(_ origin: ByteStream.Origin) throws {
    stored = try ByteStream(origin)
    input = try stored.nextChunk()[...]
    isGzipped = input.starts(with: [0x1F, 0x8B])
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
    guard isGzipped else {
      defer { input = [] }
      return input.isEmpty ? try stored.nextChunk() : Array(input)
    }
    let chunk = try [UInt8](unsafeUninitializedCapacity: ByteStream.chunkSize) { buffer, filled in
      while filled < ByteStream.chunkSize, damage == nil {
        if input.isEmpty { input = try stored.nextChunk()[...] }
        if isBetweenMembers {
          guard !input.isEmpty else { break }
          // Tape and block devices pad a file with zeros.
          input = input.drop { $0 == 0 }
          if input.isEmpty { continue }
        }
        filled += unpack(into: UnsafeMutableBufferPointer(rebasing: buffer[filled..<ByteStream.chunkSize]))
      }
    }
    if chunk.isEmpty, let damage { throw damage }
    return chunk
  }

  /// Returns how many bytes it made.
  private func unpack(into output: UnsafeMutableBufferPointer<UInt8>) -> Int {
    let code = input.withUnsafeBufferPointer { [stream] input in
      stream.pointee.next_in = UnsafeMutablePointer(mutating: input.baseAddress)
      stream.pointee.avail_in = UInt32(input.count)
      (stream.pointee.next_out, stream.pointee.avail_out) = (output.baseAddress, UInt32(output.count))
      return inflate(stream, Z_NO_FLUSH)
    }
    input = input.suffix(Int(stream.pointee.avail_in))
    isBetweenMembers = code == Z_STREAM_END
    if code == Z_BUF_ERROR {
      damage = Damage(description: "the gzip data stops early; was the download cut short?")
    } else if code != Z_OK, code != Z_STREAM_END {
      let reason = stream.pointee.msg.map { String(cString: $0) } ?? "code \(code)"
      damage = Damage(description: "the gzip data is damaged (\(reason))")
    }
    if isBetweenMembers { inflateReset(stream) }
    return output.count - Int(stream.pointee.avail_out)
  }
}
