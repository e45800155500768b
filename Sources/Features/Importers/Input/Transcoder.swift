import Glibc

/// Converts a stream in a named encoding to UTF-8, through iconv.
final class Transcoder {
  private let converter: iconv_t
  private let encoding: String
  private var pending: [UInt8] = []

  init?(from encoding: String) {
    guard !encoding.isEmpty, let converter = iconv_open("UTF-8", encoding), Int(bitPattern: converter) != -1 else {
      return nil
    }
    self.converter = converter
    self.encoding = encoding.uppercased()
  }

  deinit { iconv_close(converter) }

  /// An empty chunk marks the end. What cannot be converted becomes U+FFFD.
  func convert(_ chunk: [UInt8]) throws -> [UInt8] {
    guard !chunk.isEmpty || pending.isEmpty else { throw Refusal("the file stops within a character of \(encoding)") }
    pending += chunk
    var output: [UInt8] = []
    var used = 0
    while used < pending.count {
      let code = convert(from: &used, to: &output)
      if code == EINVAL { break }
      if code == EILSEQ {
        output += "\u{FFFD}".utf8
        used += encoding.hasPrefix("UTF-16") ? 2 : encoding.hasPrefix("UTF-32") ? 4 : 1
      }
    }
    pending.removeFirst(min(used, pending.count))
    return output
  }

  /// Returns what stopped iconv, or 0.
  private func convert(from used: inout Int, to output: inout [UInt8]) -> Int32 {
    withUnsafeTemporaryAllocation(of: CChar.self, capacity: 1024) { room in
      pending.withUnsafeMutableBytes { [converter] input in
        var source = input.baseAddress?.advanced(by: used).assumingMemoryBound(to: CChar.self)
        var target = room.baseAddress
        var (left, free) = (input.count - used, room.count)
        let code = iconv(converter, &source, &left, &target, &free) == -1 ? errno : 0
        used = input.count - left
        output += UnsafeRawBufferPointer(start: room.baseAddress, count: room.count - free)
        return code
      }
    }
  }
}
