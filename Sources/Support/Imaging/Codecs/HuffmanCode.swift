/// A canonical Huffman code as deflate defines it (RFC 1951, section 3.2.2).
///
/// Each symbol gets a word of bits, and commoner symbols get shorter words. "Canonical" means that the lengths alone
/// decide the words, so a file has to store only those: words count upwards, the shorter ones first, and those of one
/// length in the order of their symbols. The frequencies `[5, 1, 0, 2]` give these:
///
///     symbol  0  1   2     3
///     word    0  10  none  11
struct HuffmanCode {
  /// The bits that stand for one symbol.
  struct Word {
    /// Reversed, since deflate writes a word's first bit lowest.
    let bits: UInt16
    let length: UInt16

    init(_ value: Int, length: Int) {
      var reversed: UInt16 = 0
      for position in 0..<length {
        let bit = (value >> position) & 1
        reversed = reversed << 1 | UInt16(bit)
      }
      bits = reversed
      self.length = UInt16(length)
    }
  }

  /// The word of each symbol. A symbol that never occurs has one of length 0.
  let words: [Word]

  /// No word gets more than `longest` bits. At least two symbols must occur.
  init(frequencies: [Int], longest: Int) {
    let lengths = Self.wordLengths(frequencies: frequencies, longest: longest)
    words = Self.canonicalWords(lengths: lengths, longest: longest)
  }

  /// The length of each symbol's word, which is its depth in the Huffman tree.
  private static func wordLengths(frequencies: [Int], longest: Int) -> [Int] {
    let usedSymbols = frequencies.indices.filter { frequencies[$0] > 0 }
    let rarestFirst = usedSymbols.sorted { frequencies[$0] < frequencies[$1] }

    // Counting the rarest symbols as more common than they are makes the tree shallower.
    var leastWeight = max(1, frequencies.reduce(0, +) >> longest)
    var depths: [Int]
    repeat {
      let weights = rarestFirst.map { max(leastWeight, frequencies[$0]) }
      depths = leafDepths(sortedWeights: weights)
      leastWeight *= 2
    } while depths.contains { $0 > longest }

    var lengths = [Int](repeating: 0, count: frequencies.count)
    for (symbol, depth) in zip(rarestFirst, depths) {
      lengths[symbol] = depth
    }
    return lengths
  }

  private static func canonicalWords(lengths: [Int], longest: Int) -> [Word] {
    var countOfLength = [Int](repeating: 0, count: longest + 1)
    for length in lengths where length > 0 {
      countOfLength[length] += 1
    }

    // The first word of each length follows the last word of the length before, with a zero appended.
    var nextValueOfLength = [0]
    for length in 0..<longest {
      let afterLast = nextValueOfLength[length] + countOfLength[length]
      nextValueOfLength.append(afterLast << 1)
    }

    return lengths.map { length in
      let word = Word(nextValueOfLength[length], length: length)
      nextValueOfLength[length] += 1
      return word
    }
  }

  /// Builds the tree by joining the two lightest nodes until one is left, and returns the depth of each leaf.
  ///
  /// Nodes are numbered with the leaves first, and then the joined nodes as they are made. Both kinds are in rising
  /// order of weight, so the lightest node is always the next leaf or the next joined node.
  private static func leafDepths(sortedWeights: [Int]) -> [Int] {
    let leafCount = sortedWeights.count
    let nodeCount = 2 * leafCount - 1
    var weights = sortedWeights
    var parents = [Int](repeating: 0, count: nodeCount)
    var nextLeaf = 0
    var nextJoined = leafCount

    func isLeafLightest() -> Bool {
      guard nextLeaf < leafCount else { return false }
      guard nextJoined < weights.count else { return true }
      return weights[nextLeaf] <= weights[nextJoined]
    }

    func takeLightest() -> Int {
      if isLeafLightest() {
        nextLeaf += 1
        return nextLeaf - 1
      }
      nextJoined += 1
      return nextJoined - 1
    }

    for parent in leafCount..<nodeCount {
      let first = takeLightest()
      let second = takeLightest()
      parents[first] = parent
      parents[second] = parent
      weights.append(weights[first] + weights[second])
    }

    // The root is the last node, and every other node comes before its parent.
    var depths = [Int](repeating: 0, count: nodeCount)
    for node in (0..<(nodeCount - 1)).reversed() {
      depths[node] = depths[parents[node]] + 1
    }
    return Array(depths.prefix(leafCount))
  }
}
