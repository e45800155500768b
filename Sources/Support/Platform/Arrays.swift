extension Array {
  /// The elements in slices of `size`. The last slice may be shorter.
  package func batches(of size: Int) -> [ArraySlice<Element>] {
    stride(from: 0, to: count, by: size).map { start in
      let end = Swift.min(start + size, count)
      return self[start..<end]
    }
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
    let scored = map { (element: $0, score: score($0)) }
    let highest = scored.max { $0.score < $1.score }
    return highest?.element
  }
}
