import Dispatch
import Synchronization

/// Runs `produce` on another thread while `consume` takes its items, in order, on this one.
///
/// At most `waiting` items wait at a time, so send batches. An error on either side stops both and is thrown here.
/// The two closures must share no mutable state.
package func streamUnchecked<Item>(
  waiting: Int = 8,
  from produce: (_ send: (Item) throws -> Void) throws -> Void,
  to consume: (Item) throws -> Void
) throws {
  try streamUnchecked(waiting: waiting, from: produce, takenBy: { next in while let item = next() { try consume(item) } })
}

/// The same, for a consumer that asks for each item. It may hand `next` on to one other thread.
///
/// `next` gives nil at the end, and also when the producer has failed. The consumer's result is then dropped.
package func streamUnchecked<Item, Value>(
  waiting: Int = 8,
  from produce: (_ send: (Item) throws -> Void) throws -> Void,
  takenBy consume: (_ next: () -> Item?) throws -> Value
) throws -> Value {
  let ring = RingBuffer<Item>(capacity: waiting)
  let isStopped = Atomic(false)
  var results: [Value] = []
  try inParallel {
    defer { ring.put(nil) }
    try produce { item in
      if isStopped.load(ordering: .relaxed) { throw CancellationError() }
      ring.put(.some(item))
    }
  } meanwhile: {
    var hasEnded = false
    func next() -> Item? {
      let item = hasEnded ? nil : ring.take()
      hasEnded = item == nil
      return item
    }
    // After an error the producer may be waiting for room, and has to wake to stop.
    defer {
      isStopped.store(true, ordering: .relaxed)
      while next() != nil {}
    }
    results.append(try consume(next))
  }
  return results[0]
}

/// A queue from one thread to one other, in which nil marks the end. The semaphores order every access to a slot.
private final class RingBuffer<Item> {
  private let capacity: Int
  private let slots: UnsafeMutablePointer<Item?>
  private let filled: DispatchSemaphore = DispatchSemaphore(value: 0)
  private let free: DispatchSemaphore = DispatchSemaphore(value: 0)
  private var sent: Int = 0
  private var taken: Int = 0

  init(capacity: Int) {
    self.capacity = capacity
    slots = .allocate(capacity: capacity)
    slots.initialize(repeating: nil, count: capacity)
    for _ in 0..<capacity { free.signal() }
  }

  deinit { slots.deinitialize(count: capacity).deallocate() }

  func take() -> Item? {
    filled.wait()
    defer {
      slots[taken % capacity] = nil
      taken += 1
      free.signal()
    }
    return slots[taken % capacity]
  }

  func put(_ item: Item?) {
    free.wait()
    slots[sent % capacity] = item
    sent += 1
    filled.signal()
  }
}
