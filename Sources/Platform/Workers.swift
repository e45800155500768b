import Dispatch
import Synchronization

extension Array where Element: Sendable {
  /// Runs `work`, which mostly waits, on several threads, while `consume` takes the results so far on this one.
  ///
  /// Elements are started in order. If `consume` throws, those under way are finished and no more are started.
  package func forEachOnThreads<Value: Sendable>(
    _ threads: Int, work: @escaping @Sendable (Element) -> Value, consume: ([(Element, Value)]) throws -> Void
  ) rethrows {
    let state = WorkerState<(Element, Value)>()
    let group = DispatchGroup()
    for _ in 0..<Swift.min(threads, count) {
      group.enter()
      startThread {
        defer { group.leave() }
        while case let index = state.next.add(1, ordering: .relaxed).oldValue, index < count {
          let result = (self[index], work(self[index]))
          state.results.withLock { $0.append(result) }
          state.filled.signal()
        }
      }
    }
    defer {
      state.next.store(count, ordering: .relaxed)
      group.wait()
    }
    for _ in indices {
      state.filled.wait()
      let results = state.results.withLock { results in
        defer { results = [] }
        return results
      }
      if !results.isEmpty { try consume(results) }
    }
  }
}

private final class WorkerState<Item: Sendable>: Sendable {
  let next: Atomic<Int> = Atomic(0)
  let results: Mutex<[Item]> = Mutex([])
  let filled: DispatchSemaphore = DispatchSemaphore(value: 0)
}
