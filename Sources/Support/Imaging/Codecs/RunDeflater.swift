/// Deflate (RFC 1951) with Huffman codes and runs of one byte, but no search for other repeats.
///
/// Deflate writes a byte either as a literal or as part of a copy of earlier bytes. The only copies here are from one
/// byte back, which repeat that byte. A 5, twenty zeros and a 9 become these symbols, each written as its Huffman word:
///
///     literal 5, literal 0, copy 19 bytes from 1 back, literal 9, end of block
///
/// Filtered photographs have few other repeats. This is zlib's `Z_RLE` strategy, done several times as fast by looking
/// for runs eight bytes at a time and writing four words at once.
enum RunDeflater {
  /// An empty block that ends a stream.
  static let lastBlock: [UInt8] = [0x03, 0x00]

  /// Four words and the seven bits that may be pending fit in 64.
  private static let longestWord: Int = 14
  private static let shortestRun: Int = 3
  private static let longestRun: Int = 258

  // The symbols 0 to 255 are the literals. After them come the end of the block and the lengths of copies.
  private static let literalCount: Int = 256
  private static let endOfBlock: Int = 256
  private static let firstLengthSymbol: Int = 257
  private static let symbolCount: Int = 286

  /// How a run's length is written (section 3.2.5): a symbol for a range of lengths, and extra bits for the place in
  /// it. The symbol 265 stands for 11 and 12, so 12 is that symbol and the one extra bit 1.
  private struct LengthCode {
    let symbol: Int
    let extraBits: UInt64
    let extraBitCount: UInt64

    init(length: Int) {
      guard length < longestRun else {
        symbol = symbolCount - 1
        extraBits = 0
        extraBitCount = 0
        return
      }

      // The highest three bits of the excess choose the symbol, and the rest are extra bits.
      let excess = max(0, length - shortestRun)
      let significantBits = Int.bitWidth - excess.leadingZeroBitCount
      let bitCount = max(0, significantBits - 3)
      let symbolsPerBitCount = 4
      symbol = firstLengthSymbol + symbolsPerBitCount * bitCount + (excess >> bitCount)
      extraBits = UInt64(excess % (1 << bitCount))
      extraBitCount = UInt64(bitCount)
    }
  }

  /// The code of each length, by that length.
  private static let lengthCodes: [LengthCode] = (0...longestRun).map(LengthCode.init)

  /// One block that ends on a byte boundary, so that blocks made apart can be joined. `count` must not be 0.
  static func deflate(_ bytes: UnsafePointer<UInt8>, count: Int) -> [UInt8] {
    let runs = runs(in: bytes, count: count)
    let frequencies = symbolFrequencies(in: bytes, count: count, runs: runs)
    let code = HuffmanCode(frequencies: frequencies, longest: longestWord)

    // No byte's word takes more than two bytes, and the block's header and end fit in the rest.
    let output = UnsafeMutableRawPointer.allocate(byteCount: count * 2 + 512, alignment: 8)
    defer { output.deallocate() }
    var writer = BitWriter(next: output)
    writeHeader(for: code, to: &writer)

    code.words.withUnsafeBufferPointer { words in
      var position = 0
      for run in runs {
        writer.write(literals: bytes + position, count: run.lowerBound - position, words: words)
        let length = lengthCodes[run.count]
        writer.write(words[length.symbol])
        // The extra bits, then a zero bit for the distance 1.
        writer.write(length.extraBits, count: length.extraBitCount + 1)
        position = run.upperBound
      }
      writer.write(literals: bytes + position, count: count - position, words: words)
      writer.write(words[endOfBlock])
    }
    writer.endWithEmptyStoredBlock()
    return Array(UnsafeRawBufferPointer(start: output, count: writer.next - output))
  }

  /// Finds stretches of eight bytes or more that repeat the byte before them.
  private static func runs(in bytes: UnsafePointer<UInt8>, count: Int) -> [Range<Int>] {
    let step = MemoryLayout<UInt64>.size

    /// Whether each of the eight bytes from `index` on is the same as the one before it.
    func isRepeated(at index: Int) -> Bool {
      let raw = UnsafeRawPointer(bytes + index)
      return raw.loadUnaligned(as: UInt64.self) == (raw - 1).loadUnaligned(as: UInt64.self)
    }

    var runs: [Range<Int>] = []
    var index = 1
    var earliestStart = 1
    while index &+ step <= count {
      guard isRepeated(at: index) else {
        index &+= step
        continue
      }

      // Extend the run backwards, leaving one byte before it to be repeated.
      var start = index
      while start > earliestStart, bytes[start &- 2] == bytes[index] {
        start &-= 1
      }

      // Extend it forwards, eight bytes at a time and then singly.
      let limit = min(count, start &+ longestRun)
      while index &+ step <= limit, isRepeated(at: index) {
        index &+= step
      }
      while index < limit, bytes[index] == bytes[start] {
        index &+= 1
      }

      runs.append(start..<index)
      earliestStart = index
    }
    return runs
  }

  /// How often the block will use each symbol.
  private static func symbolFrequencies(in bytes: UnsafePointer<UInt8>, count: Int, runs: [Range<Int>]) -> [Int] {
    // Literals are counted in four lanes in turn, since raising one counter twice in a row makes the processor wait.
    let laneCount = 4
    let counterCount = laneCount * literalCount
    let counters = UnsafeMutablePointer<UInt32>.allocate(capacity: counterCount)
    defer { counters.deallocate() }
    counters.initialize(repeating: 0, count: counterCount)

    func countLiterals(from start: Int, to end: Int) {
      var index = start
      while index &+ laneCount <= end {
        for lane in 0..<laneCount {
          counters[lane &* literalCount &+ Int(bytes[index &+ lane])] &+= 1
        }
        index &+= laneCount
      }
      for rest in index..<end {
        counters[Int(bytes[rest])] &+= 1
      }
    }

    var frequencies = [Int](repeating: 0, count: symbolCount)
    var position = 0
    for run in runs {
      countLiterals(from: position, to: run.lowerBound)
      frequencies[lengthCodes[run.count].symbol] += 1
      position = run.upperBound
    }
    countLiterals(from: position, to: count)
    frequencies[endOfBlock] += 1

    for counter in 0..<counterCount {
      frequencies[counter % literalCount] += Int(counters[counter])
    }
    return frequencies
  }

  /// Writes the block's type and the lengths of its words (section 3.2.7).
  private static func writeHeader(for code: HuffmanCode, to writer: inout BitWriter) {
    // From the lowest bit: this is not the last block, and it is of type 2, which brings its own Huffman codes.
    writer.write(0b10_0, count: 3)

    // The lengths of the words are themselves written in a code of 19 symbols. Only the distance 1 is used, but a
    // complete code needs two words.
    let headerSymbolCount = 19
    let distanceWordLengths = [1, 1]

    // The size of each of the three codes, less the least that it may be.
    writer.write(UInt64(symbolCount - firstLengthSymbol), count: 5)
    writer.write(UInt64(distanceWordLengths.count - 1), count: 5)
    writer.write(UInt64(headerSymbolCount - 4), count: 4)

    // The header's first three symbols abbreviate repeats, and get no words. The other sixteen are the lengths 0 to 15.
    // With four bits each, the word for a length is that length.
    let repeatSymbolCount = 3
    let bitsPerLength = 4
    for _ in 0..<repeatSymbolCount {
      writer.write(0, count: 3)
    }
    for _ in repeatSymbolCount..<headerSymbolCount {
      writer.write(UInt64(bitsPerLength), count: 3)
    }

    let wordLengths = code.words.map { Int($0.length) }
    for length in wordLengths + distanceWordLengths {
      writer.write(HuffmanCode.Word(length, length: bitsPerLength))
    }
  }
}

/// Packs bits into bytes from the low end. It stores eight bytes at a time, so the buffer needs that much extra room.
private struct BitWriter {
  /// The first byte that is not complete.
  var next: UnsafeMutableRawPointer
  /// The bits of that byte so far.
  var pendingBits: UInt64 = 0
  var pendingCount: UInt64 = 0

  mutating func write(_ word: HuffmanCode.Word) {
    write(UInt64(word.bits), count: UInt64(word.length))
  }

  /// Writes a value of `count` bits, which must be at most 56.
  @inline(__always)
  mutating func write(_ value: UInt64, count: UInt64) {
    pendingBits |= value &<< pendingCount
    pendingCount &+= count
    next.storeBytes(of: pendingBits.littleEndian, as: UInt64.self)

    let completeBytes = pendingCount / 8
    next += Int(truncatingIfNeeded: completeBytes)
    pendingBits &>>= completeBytes &* 8
    pendingCount %= 8
  }

  /// Writes the word of each byte, four to a store.
  @inline(__always)
  mutating func write(literals: UnsafePointer<UInt8>, count: Int, words: UnsafeBufferPointer<HuffmanCode.Word>) {
    var index = 0
    while index &+ 4 <= count {
      var value: UInt64 = 0
      var length: UInt64 = 0
      for lane in 0..<4 {
        let word = words[Int(literals[index &+ lane])]
        value |= UInt64(word.bits) &<< length
        length &+= UInt64(word.length)
      }
      write(value, count: length)
      index &+= 4
    }
    for rest in index..<count {
      write(words[Int(literals[rest])])
    }
  }

  /// Reaches a byte boundary by way of a stored block, the only kind that is padded to one (section 3.2.4).
  mutating func endWithEmptyStoredBlock() {
    let storedBlockType: UInt64 = 0
    write(storedBlockType, count: 3)

    let paddingCount = (8 - pendingCount) % 8
    write(0, count: paddingCount)

    let zeroLengthAndItsComplement: UInt64 = 0xFFFF_0000
    write(zeroLengthAndItsComplement, count: 32)
  }
}
