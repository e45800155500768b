import Dispatch

extension RandomAccessCollection where Self: Sendable, Index == Int {
  /// `map` on all cores. The results keep their order.
  package func concurrentMap<Value: Sendable>(_ transform: @Sendable (Element) -> Value) -> [Value] {
    [Value](unsafeUninitializedCapacity: count) { buffer, initialized in
      // Each iteration writes a slot of its own.
      nonisolated(unsafe) let slots = buffer
      DispatchQueue.concurrentPerform(iterations: count) { offset in
        slots.initializeElement(at: offset, to: transform(self[startIndex + offset]))
      }
      initialized = count
    }
  }
}
