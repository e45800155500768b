import Glibc
import Synchronization

/// Lets a long job put its work away before Ctrl-C or a request to terminate ends the process.
package enum Interruption {
  private static let caught: Atomic<Int32> = Atomic(0)

  /// Work inside `deferring` should wind up once this is true.
  package static var isPending: Bool { caught.load(ordering: .relaxed) != 0 }

  /// Holds back the signal until `body` has returned. A second signal is not held back.
  package static func deferring<Value>(_ body: () throws -> Value) rethrows -> Value {
    let previous = [SIGINT, SIGTERM, SIGHUP].map { number in
      let handler = signal(number) { number in
        Interruption.caught.store(number, ordering: .relaxed)
        signal(number, SIG_DFL)
      }
      // A signal that was being ignored, as under nohup, stays so.
      if handler != nil { signal(number, handler) }
      return (number, handler)
    }
    defer {
      for (number, handler) in previous { signal(number, handler) }
      if isPending { raise(caught.exchange(0, ordering: .relaxed)) }
    }
    return try body()
  }
}
