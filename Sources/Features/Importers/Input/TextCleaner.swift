import CUTF8Proc

/// Makes a stream of bytes valid UTF-8 with no NULs, in which every line ends in a line feed.
struct TextCleaner {
  /// How many bytes were read as Windows-1252.
  private(set) var legacyBytes: Int = 0
  /// How many characters beyond ASCII were valid UTF-8.
  private(set) var sequences: Int = 0

  private let isWindows1252: Bool
  /// The end of the last chunk, where it stopped within a character or a line end.
  private var pending: [UInt8] = []

  init(isWindows1252: Bool) { self.isWindows1252 = isWindows1252 }

  mutating func clean(_ chunk: [UInt8], isLast: Bool, into output: inout [UInt8]) {
    let input = pending.isEmpty ? chunk : pending + chunk
    pending = []
    input.withUnsafeBufferPointer { bytes in
      var (start, index) = (0, 0)
      while true {
        index = Self.endOfPlainText(in: bytes, from: index)
        let length = index < bytes.count ? keptLength(in: bytes, at: index) : nil
        if let length, length > 0 {
          index += length
          sequences += 1
          continue
        }
        output.append(contentsOf: UnsafeBufferPointer(rebasing: bytes[start..<index]))
        guard index < bytes.count, length != nil || isLast else { return pending = Array(bytes[index...]) }
        replace(bytes[index], before: index + 1 < bytes.count ? bytes[index + 1] : nil, in: &output)
        index += 1
        start = index
      }
    }
  }

  /// 0 for a byte that must be replaced; nil if that depends on the next chunk.
  private func keptLength(in bytes: UnsafeBufferPointer<UInt8>, at index: Int) -> Int? {
    if bytes[index] == 13 { return index + 1 < bytes.count ? 0 : nil }
    guard bytes[index] >= 0x80, !isWindows1252 else { return 0 }
    var scalar: Int32 = 0
    let length = utf8proc_iterate(bytes.baseAddress?.advanced(by: index), bytes.count - index, &scalar)
    return length > 0 ? length : bytes.count - index < 4 ? nil : 0
  }

  private mutating func replace(_ byte: UInt8, before next: UInt8?, in output: inout [UInt8]) {
    if byte == 13, next != 10 { output.append(10) }
    guard byte >= 0x80 else { return }
    output += Encoding.windows1252Scalar(byte).utf8
    legacyBytes += 1
  }

  /// The next NUL, carriage return, DOS end-of-file mark or non-ASCII byte.
  private static func endOfPlainText(in bytes: UnsafeBufferPointer<UInt8>, from start: Int) -> Int {
    var index = start
    while index < bytes.count {
      if index + 8 <= bytes.count {
        // Skips eight printable ASCII bytes at once: any other sets a top bit, as it is or less 32.
        let word = UnsafeRawBufferPointer(bytes).loadUnaligned(fromByteOffset: index, as: UInt64.self)
        let marks = (word | (word &- 0x2020_2020_2020_2020)) & 0x8080_8080_8080_8080
        index += marks.littleEndian.trailingZeroBitCount / 8
        if marks == 0 { continue }
      }
      let byte = bytes[index]
      if byte == 0 || byte == 13 || byte == 26 || byte >= 0x80 { break }
      index += 1
    }
    return index
  }
}
