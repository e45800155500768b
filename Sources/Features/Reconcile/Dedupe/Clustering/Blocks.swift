/// Records filed under hashes, so that only those which share one are compared.
struct Blocks {
  struct Entry {
    let key: UInt64
    let record: Int32
    /// The caller's own.
    let tag: UInt8
  }

  private var entries: [Entry] = []

  mutating func file(_ record: Int, under key: UInt64, tag: UInt8 = 0) {
    entries.append(Entry(key: key, record: Int32(truncatingIfNeeded: record), tag: tag))
  }

  /// Visits each key that was used more than once, with its entries in the order of their records.
  func forEachShared(_ visit: (ArraySlice<Entry>) -> Void) {
    let shared = withoutMostSingles().sorted { ($0.key, $0.record, $0.tag) < ($1.key, $1.record, $1.tag) }
    var start = 0
    for end in shared.indices where end + 1 == shared.count || shared[end + 1].key != shared[end].key {
      if end > start { visit(shared[start...end]) }
      start = end + 1
    }
  }

  /// Most keys are used once, and counting them off is far cheaper than sorting them.
  private func withoutMostSingles() -> [Entry] {
    let bits = UInt64(Int.bitWidth - entries.count.leadingZeroBitCount + 3)
    var counts = [UInt8](repeating: 0, count: 1 << Int(bits))
    func slot(_ entry: Entry) -> Int { Int((entry.key &* 0x9E37_79B9_7F4A_7C15) >> (64 - bits)) }
    for entry in entries where counts[slot(entry)] < 2 { counts[slot(entry)] += 1 }
    return entries.filter { counts[slot($0)] > 1 }
  }
}
