import Glibc

/// Does `work` on another thread and `meanwhile` on this one. The two closures must share no mutable state.
///
/// The thread is its own and not Dispatch's, whose pool has one for each CPU, and takes a second to notice that they are
/// all waiting. If both closures throw, the error is that of `meanwhile`.
package func beside<Value, Failure>(
  _ work: () throws(Failure) -> Value, meanwhile: () throws(Failure) -> Void
) throws(Failure) -> Value {
  var results: [Result<Value, Failure>] = []
  var own: Result<Void, Failure> = .success(())
  runOnNewThread({ results = [Result(catching: work)] }, meanwhile: { own = Result(catching: meanwhile) })
  try own.get()
  return try results[0].get()
}

private func runOnNewThread(_ work: () -> Void, meanwhile: () -> Void) {
  let start: @convention(c) (UnsafeMutableRawPointer?) -> UnsafeMutableRawPointer? = { work in
    work?.load(as: (() -> Void).self)()
    return nil
  }
  withoutActuallyEscaping(work) { work in
    withUnsafePointer(to: work) { work in
      var thread = pthread_t()
      // It fails only while the system is out of threads.
      while pthread_create(&thread, nil, start, UnsafeMutableRawPointer(mutating: work)) != 0 { usleep(10_000) }
      meanwhile()
      pthread_join(thread, nil)
    }
  }
}
