import Synchronization

/// Lets one thread at a time measure or draw text.
///
/// Cairo keeps ten font files open for the whole program. When one thread opens an eleventh, cairo may close a file that
/// another thread has just begun to read, and the program crashes. So each call of Pango that can reach a font's file
/// goes through here. The lock cannot be taken twice.
enum FontLock {
  private static let mutex: Mutex<Void> = Mutex(())

  static func holding<Value>(_ body: () -> sending Value) -> Value {
    mutex.withLock { _ in body() }
  }
}
