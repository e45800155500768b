import Dispatch

/// Does `work` on another thread and `meanwhile` on this one. The two closures must share no mutable state.
package func beside<Value, Failure>(
  _ work: () throws(Failure) -> Value, meanwhile: () throws(Failure) -> Void
) throws(Failure) -> Value {
  let errand = Errand<Value, Failure>()
  let own = withoutActuallyEscaping(work) { work in
    errand.work = work
    startThread { errand.run() }
    defer { errand.done.wait() }
    return Result(catching: meanwhile)
  }
  try own.get()
  return try errand.results[0].get()
}

/// The semaphore orders every access.
private final class Errand<Value, Failure: Error>: @unchecked Sendable {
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
