/// A canonical Huffman code as deflate defines it (RFC 1951, section 3.2.2).
struct HuffmanCode {
  struct Word {
    /// Reversed, since deflate writes a code's first bit lowest.
    let bits: UInt16
    let length: UInt16

    init(_ value: Int, length: Int) {
      bits = (0..<length).reduce(0) { $0 << 1 | UInt16(value >> $1 & 1) }
      self.length = UInt16(length)
    }
  }

  /// One a symbol, of length 0 for those that never occur.
  let words: [Word]

  /// At least two symbols must occur.
  init(frequencies: [Int], longest: Int) {
    let symbols = frequencies.indices.filter { frequencies[$0] > 0 }.sorted { frequencies[$0] < frequencies[$1] }
    // Counting the rarest symbols as more common than they are makes the tree shallower.
    var floor = max(1, frequencies.reduce(0, +) >> longest)
    var depths: [Int]
    repeat {
      depths = Self.depths(ofSorted: symbols.map { max(floor, frequencies[$0]) })
      floor *= 2
    } while depths.contains { $0 > longest }

    var lengths = [Int](repeating: 0, count: frequencies.count)
    var counts = [Int](repeating: 0, count: longest + 1)
    for (symbol, depth) in zip(symbols, depths) {
      lengths[symbol] = depth
      counts[depth] += 1
    }
    var next = [0]
    for length in 0..<longest { next.append((next[length] + counts[length]) << 1) }
    words = lengths.map { length in
      defer { next[length] += 1 }
      return Word(next[length], length: length)
    }
  }

  /// Joined nodes come out in rising order too, so the lightest node is at the front of one of two queues.
  private static func depths(ofSorted leaves: [Int]) -> [Int] {
    var weights = leaves
    var parents = [Int](repeating: 0, count: 2 * leaves.count - 1)
    var (leaf, joined) = (0, leaves.count)
    func takeLightest() -> Int {
      let takesLeaf = leaf < leaves.count && (joined == weights.count || weights[leaf] <= weights[joined])
      let node = takesLeaf ? leaf : joined
      if takesLeaf { leaf += 1 } else { joined += 1 }
      parents[node] = weights.count
      return weights[node]
    }
    while weights.count < parents.count {
      let weight = takeLightest() + takeLightest()
      weights.append(weight)
    }
    var depths = [Int](repeating: 0, count: parents.count)
    for node in parents.indices.dropLast().reversed() { depths[node] = depths[parents[node]] + 1 }
    return Array(depths.prefix(leaves.count))
  }
}
