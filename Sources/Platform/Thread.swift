import Dispatch
import Glibc

/// Starts `body` at once, on a thread of its own.
///
/// Work that another thread waits for must not go to Dispatch: its pool has a thread for each CPU, and takes a second to
/// notice that they are all waiting.
func startThread(_ body: @escaping @Sendable () -> Void) {
  let box = Unmanaged.passRetained(ThreadBody(run: body))
  var thread = pthread_t()
  let code = pthread_create(
    &thread, nil,
    { box in
      if let box { Unmanaged<ThreadBody>.fromOpaque(box).takeRetainedValue().run() }
      return nil
    }, box.toOpaque())
  guard code == 0 else { return DispatchQueue.global().async(execute: box.takeRetainedValue().run) }
  pthread_detach(thread)
}

private final class ThreadBody {
  let run: @Sendable () -> Void

  init(run: @escaping @Sendable () -> Void) { self.run = run }
}
