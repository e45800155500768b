import Dispatch
import Synchronization

extension Array where Element: Sendable {
  /// Runs `work`, which mostly waits, on several threads, while `consume` takes the results so far on this one.
  ///
  /// For example, four threads download covers while this one stores those that have arrived. Elements are started in
  /// order. If `consume` throws, those under way are finished and no more are started.
  package func forEachOnThreads<Value: Sendable>(
    _ threads: Int, work: @Sendable (Element) -> Value, consume: ([(element: Element, value: Value)]) throws -> Void
  ) throws {
    let jobs = Jobs<Element, Value>(self)
    try withThreads(Swift.min(threads, count)) {
      while let element = jobs.start() {
        jobs.finish(element, with: work(element))
      }
    } meanwhile: {
      defer { jobs.startNoMore() }
      // Each job signals once, so there is one wait for each element.
      for _ in indices {
        let results = jobs.waitForResults()
        if !results.isEmpty { try consume(results) }
      }
    }
  }
}

/// Does `work` on each of `count` new threads, and `meanwhile` on this one.
private func withThreads(_ count: Int, each work: @Sendable () -> Void, meanwhile: () throws -> Void) throws {
  guard count > 0 else {
    try meanwhile()
    return
  }
  try inParallel(work) {
    try withThreads(count - 1, each: work, meanwhile: meanwhile)
  }
}

/// The elements that wait for a thread, and the results that wait for the consumer.
private final class Jobs<Element: Sendable, Value: Sendable>: Sendable {
  private let elements: [Element]
  private let nextIndex: Atomic<Int> = Atomic(0)
  private let results: Mutex<[(element: Element, value: Value)]> = Mutex([])
  private let finishedJobs: DispatchSemaphore = DispatchSemaphore(value: 0)

  init(_ elements: [Element]) { self.elements = elements }

  /// Takes the next element to work on. Nil if none is left.
  func start() -> Element? {
    let index = nextIndex.add(1, ordering: .relaxed).oldValue
    return index < elements.count ? elements[index] : nil
  }

  func startNoMore() { nextIndex.store(elements.count, ordering: .relaxed) }

  func finish(_ element: Element, with value: Value) {
    results.withLock { $0.append((element, value)) }
    finishedJobs.signal()
  }

  /// Waits for one job, and takes all results so far. So it is empty if an earlier call took that job's result.
  func waitForResults() -> [(element: Element, value: Value)] {
    finishedJobs.wait()
    return results.withLock { results in
      defer { results = [] }
      return results
    }
  }
}
