import Glibc

/// Does `work` on another thread and `meanwhile` on this one, and returns the result of `work` once both are done.
///
///     let index = inParallel {
///       makeIndex(of: books)
///     } meanwhile: {
///       clusters = findClusters(among: books)
///     }
///
/// The compiler checks that `work` shares no mutable state. If both closures throw, the error is that of `meanwhile`.
package func inParallel<Value: Sendable, Failure>(
  _ work: @Sendable () throws(Failure) -> Value, meanwhile: () throws(Failure) -> Void
) throws(Failure) -> Value {
  try inParallelUnchecked(work, meanwhile: meanwhile)
}

/// `inParallel` for work that borrows something which is not `Sendable`, such as a database connection.
///
/// Swift can give such an object to another thread for good, but cannot lend it for the length of a call. So the caller
/// must see to it that the two closures share no mutable state, and says in a comment what each one owns.
/// `make test-threads` checks that under the thread sanitizer, and docs/performance.md has what it gains.
package func inParallelUnchecked<Value, Failure>(
  _ work: () throws(Failure) -> Value, meanwhile: () throws(Failure) -> Void
) throws(Failure) -> Value {
  // This gets exactly one element.
  var workResults: [Result<Value, Failure>] = []
  var meanwhileResult: Result<Void, Failure> = .success(())
  runOnNewThread {
    workResults.append(Result(catching: work))
  } meanwhile: {
    meanwhileResult = Result(catching: meanwhile)
  }
  try meanwhileResult.get()
  return try workResults[0].get()
}

/// The thread is not from Dispatch, whose pool has one for each CPU and takes a second to notice that all are waiting.
private func runOnNewThread(_ work: () -> Void, meanwhile: () -> Void) {
  let callClosure: @convention(c) (UnsafeMutableRawPointer?) -> UnsafeMutableRawPointer? = { closure in
    closure?.load(as: (() -> Void).self)()
    return nil
  }
  // The thread is joined before this returns, so the closure does not escape.
  withoutActuallyEscaping(work) { work in
    withUnsafePointer(to: work) { closure in
      var thread = pthread_t()
      // It fails only while the system is out of threads.
      while pthread_create(&thread, nil, callClosure, UnsafeMutableRawPointer(mutating: closure)) != 0 {
        usleep(10_000)
      }
      meanwhile()
      pthread_join(thread, nil)
    }
  }
}
