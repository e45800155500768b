import Dispatch
import Synchronization

/// Runs `produce` on another thread while `consume` takes its items, in order, on this one.
///
/// At most `waiting` items wait at a time, so send batches. An error on either side stops both and is thrown here.
/// The two closures must share no mutable state.
package func convey<Item>(
  waiting: Int = 8,
  from produce: (_ send: (Item) throws -> Void) throws -> Void,
  to consume: (Item) throws -> Void
) throws {
  try withoutActuallyEscaping(produce) { produce in
    let ring = RingBuffer<Item>(produce, capacity: waiting)
    startThread { ring.run() }
    var failure: (any Error)?
    // After a failure the ring is still emptied, so that the producer can wake and stop.
    while let item = ring.take() {
      guard failure == nil else { continue }
      do {
        try consume(item)
      } catch {
        failure = error
        ring.isStopped.store(true, ordering: .relaxed)
      }
    }
    if let error = failure ?? ring.failure { throw error }
  }
}

/// A ring of slots. The semaphores order every access to a slot, and to `failure`.
private final class RingBuffer<Item>: @unchecked Sendable {
  typealias Producer = ((Item) throws -> Void) throws -> Void
  private struct Stopped: Error {}

  let isStopped: Atomic<Bool> = Atomic(false)
  private(set) var failure: (any Error)?
  private var produce: Producer?
  private let capacity: Int
  private let slots: UnsafeMutablePointer<Item?>
  private let filled: DispatchSemaphore = DispatchSemaphore(value: 0)
  private let free: DispatchSemaphore = DispatchSemaphore(value: 0)
  private var sent: Int = 0
  private var taken: Int = 0

  init(_ produce: @escaping Producer, capacity: Int) {
    self.capacity = capacity
    self.produce = produce
    slots = .allocate(capacity: capacity)
    slots.initialize(repeating: nil, count: capacity)
    for _ in 0..<capacity { free.signal() }
  }

  deinit { slots.deinitialize(count: capacity).deallocate() }

  func run() {
    runProducer()
    // The closure must be released before `convey` can return.
    produce = nil
    put(nil)
  }

  func take() -> Item? {
    filled.wait()
    defer {
      slots[taken % capacity] = nil
      taken += 1
      free.signal()
    }
    return slots[taken % capacity]
  }

  @inline(never)
  private func runProducer() {
    do {
      try produce? { item in
        if isStopped.load(ordering: .relaxed) { throw Stopped() }
        put(.some(item))
      }
    } catch {
      failure = error
    }
  }

  private func put(_ item: Item?) {
    free.wait()
    slots[sent % capacity] = item
    sent += 1
    filled.signal()
  }
}
