import Glibc
import Synchronization

/// Lets a long job save its work before Ctrl-C or a request to terminate ends the process.
package enum Interruption {
  private typealias Handler = @convention(c) (Int32) -> Void

  private static let signals: [Int32] = [SIGINT, SIGTERM, SIGHUP]
  /// The number of the signal that is being held back, or 0.
  private static let caught: Atomic<Int32> = Atomic(0)

  /// Work inside `deferring` should finish soon once this is true.
  package static var isPending: Bool { caught.load(ordering: .relaxed) != 0 }

  /// Holds back the signal until `body` has returned. A second signal is not held back.
  package static func deferring<Value>(_ body: () throws -> Value) rethrows -> Value {
    let previousHandlers = signals.map(holdBack)
    defer {
      for (number, handler) in zip(signals, previousHandlers) {
        signal(number, handler)
      }
      if isPending {
        raise(caught.exchange(0, ordering: .relaxed))
      }
    }
    return try body()
  }

  /// Installs a handler that only notes the signal. Returns the previous handler, which is nil for the default one.
  private static func holdBack(_ number: Int32) -> Handler? {
    let previous = signal(number) { received in
      Interruption.caught.store(received, ordering: .relaxed)
      signal(received, SIG_DFL)
    }
    // A signal that was being ignored, as under nohup, stays ignored.
    if previous != nil {
      signal(number, previous)
    }
    return previous
  }
}
