/// Records grouped by hashes, so that only those which share a hash need to be compared.
///
/// A block is the records that have one key. If records 0 and 2 are added under the hash of one title, and record 1
/// under that of another, `forEachShared` visits just the block of 0 and 2.
struct Blocks {
  /// One record under one key.
  struct Entry {
    let key: UInt64
    /// Stored small, since there are several entries for every record.
    fileprivate let storedRecord: Int32
    /// Any value that the caller wants to have back.
    let tag: UInt8

    var record: Int { Int(storedRecord) }
  }

  private var entries: [Entry] = []

  /// 2^64 divided by the golden ratio. Multiplying by it spreads keys evenly over the high bits.
  private static var hashMultiplier: UInt64 { 0x9E37_79B9_7F4A_7C15 }

  mutating func add(_ record: Int, under key: UInt64, tag: UInt8 = 0) {
    entries.append(Entry(key: key, storedRecord: Int32(truncatingIfNeeded: record), tag: tag))
  }

  /// Visits each key that was used more than once, with its entries in the order of their records.
  func forEachShared(_ visit: (ArraySlice<Entry>) -> Void) {
    let sorted = entriesThatMayBeShared().sorted { one, other in
      (one.key, one.storedRecord, one.tag) < (other.key, other.storedRecord, other.tag)
    }

    var start = 0
    for index in sorted.indices {
      let isLastOfBlock = index + 1 == sorted.count || sorted[index + 1].key != sorted[index].key
      guard isLastOfBlock else { continue }
      if index > start {
        visit(sorted[start...index])
      }
      start = index + 1
    }
  }

  /// Drops most of the entries whose key is used once. Those are the majority, and counting is cheaper than sorting.
  private func entriesThatMayBeShared() -> [Entry] {
    // With at least eight counters for each entry, few keys fall on the same one.
    let bitsInCount = Int.bitWidth - entries.count.leadingZeroBitCount
    let bits = UInt64(bitsInCount + 3)
    func counter(for entry: Entry) -> Int { Int((entry.key &* Self.hashMultiplier) >> (64 - bits)) }

    var counts = [UInt8](repeating: 0, count: 1 << Int(bits))
    for entry in entries where counts[counter(for: entry)] < 2 {
      counts[counter(for: entry)] += 1
    }
    return entries.filter { counts[counter(for: $0)] > 1 }
  }
}
