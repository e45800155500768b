import CZlib

/// The content of a gzip stream, which may be several streams joined.
final class Gunzip: ChunkSource {
  static let signature: [UInt8] = [0x1F, 0x8B]

  private let source: any ChunkSource
  /// zlib keeps a pointer back to this, so it must not move.
  private let stream: UnsafeMutablePointer<z_stream> = .allocate(capacity: 1)
  private var input: [UInt8]
  private var used: Int = 0
  private var isBetweenMembers: Bool = false
  private var totalIn: Int = 0
  private var totalOut: Int = 0

  init(_ source: any ChunkSource, firstChunk: [UInt8]) throws {
    self.source = source
    input = firstChunk
    stream.initialize(to: z_stream())
    let gzipOnly = MAX_WBITS + 16
    guard inflateInit2_(stream, gzipOnly, ZLIB_VERSION, Int32(MemoryLayout<z_stream>.size)) == Z_OK else {
      throw Refusal("zlib could not start")
    }
  }

  deinit {
    inflateEnd(stream)
    stream.deallocate()
  }

  func nextChunk() throws -> [UInt8] {
    var output = [UInt8](repeating: 0, count: Limits.chunkBytes)
    var filled = 0
    while filled < output.count {
      if used == input.count { (input, used) = (try source.nextChunk(), 0) }
      if isBetweenMembers {
        guard !input.isEmpty else { break }
        // Tape and block devices pad a file with zeros.
        used = input[used...].firstIndex { $0 != 0 } ?? input.count
        if used == input.count { continue }
      }
      filled += try unpack(into: &output, from: filled)
    }
    totalOut += filled
    guard totalOut <= Limits.gzipAllowance || totalOut / Limits.gzipExpansion <= totalIn else {
      throw Refusal("the gzip data expands more than \(Limits.gzipExpansion) times, which no list of books does")
    }
    output.removeLast(output.count - filled)
    return output
  }

  private func unpack(into output: inout [UInt8], from start: Int) throws -> Int {
    let (available, room) = (input.count - used, output.count - start)
    let code = input.withUnsafeMutableBufferPointer { [stream, used] input in
      output.withUnsafeMutableBufferPointer { output in
        stream.pointee.next_in = input.baseAddress?.advanced(by: used)
        stream.pointee.avail_in = UInt32(available)
        stream.pointee.next_out = output.baseAddress?.advanced(by: start)
        stream.pointee.avail_out = UInt32(room)
        return inflate(stream, Z_NO_FLUSH)
      }
    }
    guard code != Z_BUF_ERROR else { throw Refusal("the gzip data stops early; was the download cut short?") }
    guard code == Z_OK || code == Z_STREAM_END else {
      throw Refusal("the gzip data is damaged (\(stream.pointee.msg.map { String(cString: $0) } ?? "code \(code)"))")
    }
    let (taken, made) = (available - Int(stream.pointee.avail_in), room - Int(stream.pointee.avail_out))
    used += taken
    totalIn += taken
    isBetweenMembers = code == Z_STREAM_END
    if isBetweenMembers { inflateReset(stream) }
    return made
  }
}
