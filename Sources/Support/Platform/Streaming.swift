import Dispatch
import Synchronization

/// Runs `produce` on another thread while `consume` takes its items, in order, on this one.
///
///     try streamUnchecked { send in
///       try catalog.forEachBatch(send)
///     } to: { books in
///       try file.write(encode(books))
///     }
///
/// At most `waiting` items wait at a time, so send batches. An error on either side stops both and is thrown here.
/// As with `inParallelUnchecked`, the compiler cannot check that the two closures share no mutable state.
package func streamUnchecked<Item>(
  waiting: Int = 8,
  from produce: (_ send: (Item) throws -> Void) throws -> Void,
  to consume: (Item) throws -> Void
) throws {
  try streamUnchecked(
    waiting: waiting,
    from: produce,
    takenBy: { next in
      while let item = next() {
        try consume(item)
      }
    })
}

/// The same, for a consumer that asks for each item. It may hand `next` on to one other thread.
///
/// `next` gives nil at the end, and also when the producer has failed. The consumer's result is then dropped.
package func streamUnchecked<Item, Value>(
  waiting: Int = 8,
  from produce: (_ send: (Item) throws -> Void) throws -> Void,
  takenBy consume: (_ next: () -> Item?) throws -> Value
) throws -> Value {
  let queue = BoundedQueue<Item>(capacity: waiting)
  // This gets exactly one element, unless an error is thrown.
  var results: [Value] = []
  try inParallelUnchecked {
    defer { queue.finish() }
    try produce(queue.send)
  } meanwhile: {
    defer { queue.cancel() }
    results.append(try consume(queue.next))
  }
  return results[0]
}

/// A queue from one producer to one consumer, in which each waits for the other when it is full or empty.
///
/// The items lie in a ring of slots, and nil marks the end. The semaphores order every access to a slot.
private final class BoundedQueue<Item> {
  private let capacity: Int
  private let slots: UnsafeMutablePointer<Item?>
  private let filledSlots: DispatchSemaphore = DispatchSemaphore(value: 0)
  private let freeSlots: DispatchSemaphore = DispatchSemaphore(value: 0)
  private let isCancelled: Atomic<Bool> = Atomic(false)
  /// Only the producer uses this.
  private var sentCount: Int = 0
  /// Only the consumer uses these.
  private var takenCount: Int = 0
  private var hasEnded: Bool = false

  init(capacity: Int) {
    self.capacity = capacity
    slots = .allocate(capacity: capacity)
    slots.initialize(repeating: nil, count: capacity)
    // Dispatch traps if a semaphore ends below the value that it started with.
    for _ in 0..<capacity {
      freeSlots.signal()
    }
  }

  deinit { slots.deinitialize(count: capacity).deallocate() }

  // MARK: The producer's side

  /// Throws once the consumer has stopped.
  func send(_ item: Item) throws {
    if isCancelled.load(ordering: .relaxed) { throw CancellationError() }
    put(.some(item))
  }

  func finish() { put(nil) }

  private func put(_ item: Item?) {
    freeSlots.wait()
    slots[sentCount % capacity] = item
    sentCount += 1
    filledSlots.signal()
  }

  // MARK: The consumer's side

  func next() -> Item? {
    guard !hasEnded else { return nil }
    filledSlots.wait()
    let slot = takenCount % capacity
    let item = slots[slot]
    slots[slot] = nil
    takenCount += 1
    freeSlots.signal()

    hasEnded = item == nil
    return item
  }

  /// Stops the producer. It may be waiting for room, so the queue is emptied to wake it.
  func cancel() {
    isCancelled.store(true, ordering: .relaxed)
    while next() != nil {}
  }
}
