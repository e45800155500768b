import Glibc

/// Converts a stream in a named encoding to UTF-8, through iconv.
final class Transcoder {
  private let converter: iconv_t
  private let encoding: String
  /// The start of a character whose end is in the next chunk.
  private var pending: [UInt8] = []

  /// Nil if iconv does not know the name.
  init?(from encoding: String) {
    guard !encoding.isEmpty, let converter = iconv_open("UTF-8", encoding) else { return nil }
    guard Int(bitPattern: converter) != -1 else { return nil }
    self.converter = converter
    self.encoding = encoding.uppercased()
  }

  deinit { iconv_close(converter) }

  /// An empty chunk marks the end. What cannot be converted becomes U+FFFD.
  func convert(_ chunk: [UInt8]) throws -> [UInt8] {
    if chunk.isEmpty, !pending.isEmpty { throw Refusal("the file stops within a character of \(encoding)") }
    pending += chunk
    var output: [UInt8] = []
    var used = 0
    while used < pending.count {
      let code = convert(from: &used, to: &output)
      let endsWithinCharacter = code == EINVAL
      if endsWithinCharacter { break }
      if code == EILSEQ {
        output += "\u{FFFD}".utf8
        used += codeUnitSize
      }
    }
    pending.removeFirst(min(used, pending.count))
    return output
  }

  /// How many bytes to skip at one that is invalid.
  private var codeUnitSize: Int {
    if encoding.hasPrefix("UTF-16") { return 2 }
    if encoding.hasPrefix("UTF-32") { return 4 }
    return 1
  }

  /// Converts as much as fits in a small buffer. Returns the error code that stopped iconv, or 0.
  private func convert(from used: inout Int, to output: inout [UInt8]) -> Int32 {
    withUnsafeTemporaryAllocation(of: CChar.self, capacity: 1024) { buffer in
      pending.withUnsafeMutableBytes { [converter] input in
        var source = input.baseAddress?.advanced(by: used).assumingMemoryBound(to: CChar.self)
        var sourceLeft = input.count - used
        var target = buffer.baseAddress
        var targetLeft = buffer.count
        let hasFailed = iconv(converter, &source, &sourceLeft, &target, &targetLeft) == -1
        let code = hasFailed ? errno : 0

        used = input.count - sourceLeft
        output += UnsafeRawBufferPointer(start: buffer.baseAddress, count: buffer.count - targetLeft)
        return code
      }
    }
  }
}
