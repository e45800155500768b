import Dispatch

/// Does `work` on another thread and `meanwhile` on this one. The two closures must share no mutable state.
package func beside<Value, Failure>(
  _ work: () throws(Failure) -> Value, meanwhile: () throws(Failure) -> Void
) throws(Failure) -> Value {
  let background = BackgroundWork<Value, Failure>()
  let own = withoutActuallyEscaping(work) { work in
    background.work = work
    startThread { background.run() }
    defer { background.done.wait() }
    return Result(catching: meanwhile)
  }
  try own.get()
  return try background.results[0].get()
}

/// The semaphore orders every access.
private final class BackgroundWork<Value, Failure: Error>: @unchecked Sendable {
  let done: DispatchSemaphore = DispatchSemaphore(value: 0)
  var work: (() throws(Failure) -> Value)?
  private(set) var results: [Result<Value, Failure>] = []

  func run() {
    perform()
    // The closure must be released before `beside` can return.
    work = nil
    done.signal()
  }

  @inline(never)
  private func perform() {
    if let work { results = [Result(catching: work)] }
  }
}
