extension Array {
  package func batches(of size: Int) -> [ArraySlice<Element>] {
    stride(from: 0, to: count, by: size).map { self[$0..<Swift.min($0 + size, count)] }
  }

  /// The first element with each key, in their order.
  @inlinable package func withoutRepeats<Key: Hashable>(by key: (Element) -> Key) -> [Element] {
    var seen: Set<Key> = []
    return filter { seen.insert(key($0)).inserted }
  }
}

extension Sequence {
  /// The first element with the highest score.
  package func best(by score: (Element) -> Double) -> Element? {
    map { ($0, score($0)) }.max { $0.1 < $1.1 }?.0
  }
}
