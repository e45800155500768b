import Dispatch

extension RandomAccessCollection where Self: Sendable, Index == Int {
  /// `map` on all cores. The results keep their order.
  package func concurrentMap<Value: Sendable>(_ transform: @Sendable (Element) -> Value) -> [Value] {
    [Value](unsafeUninitializedCapacity: count) { buffer, initialized in
      // Sharing the buffer is sound: each iteration writes only its own slot, and all end before the array is read.
      nonisolated(unsafe) let slots = buffer
      DispatchQueue.concurrentPerform(iterations: count) { offset in
        let value = transform(self[startIndex + offset])
        slots.initializeElement(at: offset, to: value)
      }
      initialized = count
    }
  }
}
