/// Deflate (RFC 1951) with Huffman codes and runs of one byte, but no search for other repeats.
///
/// Filtered photographs have few other repeats. This is zlib's `Z_RLE` strategy, done several times as fast by looking
/// for runs eight bytes at a time and writing four codes at once.
enum RunDeflater {
  /// An empty block that ends a stream.
  static let lastBlock: [UInt8] = [0x03, 0x00]

  /// One block that ends on a byte boundary, so that blocks made apart can be joined. `count` must not be 0.
  static func deflate(_ bytes: UnsafePointer<UInt8>, count: Int) -> [UInt8] {
    let runs = runs(in: bytes, count: count)
    let code = HuffmanCode(frequencies: frequencies(in: bytes, count: count, runs: runs), longest: longestCode)
    let output = UnsafeMutableRawPointer.allocate(byteCount: count * 2 + 512, alignment: 8)
    defer { output.deallocate() }
    var writer = BitWriter(next: output)
    writeHeader(for: code, to: &writer)
    code.words.withUnsafeBufferPointer { words in
      var position = 0
      for run in runs {
        writer.write(literals: bytes + position, count: run.lowerBound - position, words: words)
        let length = lengths[run.count]
        writer.write(words[length.symbol])
        // The extra bits, then a zero bit for the distance 1.
        writer.write(length.extra, count: length.extraBits + 1)
        position = run.upperBound
      }
      writer.write(literals: bytes + position, count: count - position, words: words)
      writer.write(words[endOfBlock])
    }
    writer.endWithEmptyStoredBlock()
    return Array(UnsafeRawBufferPointer(start: output, count: writer.next - output))
  }

  /// Four codes and the seven bits that may be waiting fit in 64.
  private static let longestCode: Int = 14
  private static let longestRun: Int = 258
  private static let endOfBlock: Int = 256
  private static let symbolCount: Int = 286

  /// How each run length is written (section 3.2.5).
  private static let lengths: [(symbol: Int, extra: UInt64, extraBits: UInt64)] = (0...longestRun).map { length in
    guard length < longestRun else { return (285, 0, 0) }
    let excess = max(0, length - 3)
    let bits = max(0, Int.bitWidth - excess.leadingZeroBitCount - 3)
    return (257 + 4 * bits + excess >> bits, UInt64(excess & (1 << bits - 1)), UInt64(bits))
  }

  /// Stretches of eight bytes or more that repeat the byte before them.
  private static func runs(in bytes: UnsafePointer<UInt8>, count: Int) -> [Range<Int>] {
    func repeats(at index: Int) -> Bool {
      let raw = UnsafeRawPointer(bytes + index)
      return raw.loadUnaligned(as: UInt64.self) == (raw - 1).loadUnaligned(as: UInt64.self)
    }
    var runs: [Range<Int>] = []
    var (index, floor) = (1, 1)
    while index &+ 8 <= count {
      guard repeats(at: index) else {
        index &+= 8
        continue
      }
      var start = index
      while start > floor, bytes[start &- 2] == bytes[index] { start &-= 1 }
      let limit = min(count, start &+ longestRun)
      while index &+ 8 <= limit, repeats(at: index) { index &+= 8 }
      while index < limit, bytes[index] == bytes[start] { index &+= 1 }
      runs.append(start..<index)
      floor = index
    }
    return runs
  }

  private static func frequencies(in bytes: UnsafePointer<UInt8>, count: Int, runs: [Range<Int>]) -> [Int] {
    var totals = [Int](repeating: 0, count: symbolCount)
    // Four tallies, since raising one counter twice in a row makes the processor wait.
    let tallies = UnsafeMutablePointer<UInt32>.allocate(capacity: 1024)
    defer { tallies.deallocate() }
    tallies.initialize(repeating: 0, count: 1024)
    var index = 0
    for run in runs + [count..<count] {
      while index &+ 4 <= run.lowerBound {
        for lane in 0..<4 { tallies[lane &* 256 &+ Int(bytes[index &+ lane])] &+= 1 }
        index &+= 4
      }
      for rest in index..<run.lowerBound { tallies[Int(bytes[rest])] &+= 1 }
      totals[run.isEmpty ? endOfBlock : lengths[run.count].symbol] += 1
      index = run.upperBound
    }
    for slot in 0..<1024 { totals[slot & 255] += Int(tallies[slot]) }
    return totals
  }

  /// Section 3.2.7, with every code length written plainly in four bits.
  private static func writeHeader(for code: HuffmanCode, to writer: inout BitWriter) {
    let distanceLengths = [1, 1]
    writer.write(0b100, count: 3)
    writer.write(UInt64(symbolCount - 257), count: 5)
    writer.write(UInt64(distanceLengths.count - 1), count: 5)
    writer.write(19 - 4, count: 4)
    for index in 0..<19 { writer.write(index < 3 ? 0 : 4, count: 3) }
    for length in code.words.map({ Int($0.length) }) + distanceLengths {
      writer.write(HuffmanCode.Word(length, length: 4))
    }
  }
}

/// Packs bits from the low end. It stores eight bytes at a time, so the buffer needs that much to spare.
private struct BitWriter {
  var next: UnsafeMutableRawPointer
  var bits: UInt64 = 0
  var used: UInt64 = 0

  mutating func write(_ word: HuffmanCode.Word) { write(UInt64(word.bits), count: UInt64(word.length)) }

  @inline(__always)
  mutating func write(_ value: UInt64, count: UInt64) {
    bits |= value &<< used
    used &+= count
    next.storeBytes(of: bits.littleEndian, as: UInt64.self)
    next += Int(truncatingIfNeeded: used >> 3)
    bits &>>= used & 56
    used &= 7
  }

  @inline(__always)
  mutating func write(literals: UnsafePointer<UInt8>, count: Int, words: UnsafeBufferPointer<HuffmanCode.Word>) {
    var index = 0
    while index &+ 4 <= count {
      var (value, length): (UInt64, UInt64) = (0, 0)
      for lane in 0..<4 {
        let word = words[Int(literals[index &+ lane])]
        value |= UInt64(word.bits) &<< length
        length &+= UInt64(word.length)
      }
      write(value, count: length)
      index &+= 4
    }
    for rest in index..<count { write(words[Int(literals[rest])]) }
  }

  mutating func endWithEmptyStoredBlock() {
    write(0, count: 3)
    write(0, count: (8 - used) & 7)
    write(0xFFFF_0000, count: 32)
  }
}
