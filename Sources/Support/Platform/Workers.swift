import Dispatch
import Synchronization

extension Array where Element: Sendable {
  /// Runs `work`, which mostly waits, on several threads, while `consume` takes the results so far on this one.
  ///
  /// Elements are started in order. If `consume` throws, those under way are finished and no more are started.
  package func forEachOnThreads<Value: Sendable>(
    _ threads: Int, work: @Sendable (Element) -> Value, consume: ([(Element, Value)]) throws -> Void
  ) throws {
    let next = Atomic(0)
    let finished = Finished<(Element, Value)>()
    let hasFinished = DispatchSemaphore(value: 0)
    func takeElements() {
      while case let index = next.add(1, ordering: .relaxed).oldValue, index < count {
        let result = (self[index], work(self[index]))
        finished.results.withLock { $0.append(result) }
        hasFinished.signal()
      }
    }
    func consumeResults(starting threads: Int) throws {
      guard threads == 0 else { return try inParallel(takeElements) { try consumeResults(starting: threads - 1) } }
      defer { next.store(count, ordering: .relaxed) }
      for _ in indices {
        hasFinished.wait()
        let results = finished.results.withLock { results in
          defer { results = [] }
          return results
        }
        if !results.isEmpty { try consume(results) }
      }
    }
    try consumeResults(starting: Swift.min(threads, count))
  }
}

/// Swift 6.0 crashes on a local `Mutex` of a generic type.
private final class Finished<Result: Sendable>: Sendable {
  let results: Mutex<[Result]> = Mutex([])
}
