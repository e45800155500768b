import Glibc

/// Locks on open files and folders, which the system drops when the process ends.
package enum FileLock {
  private static let pause: Double = 0.02
  private static let quietWait: Double = 0.5

  /// Waits up to `seconds` for the lock, and tells whether it came. `onWait` is called once if that takes a while.
  package static func take(_ descriptor: Int32, named path: String, waiting seconds: Double, onWait: () -> Void)
    throws(FileError) -> Bool
  {
    var waited = 0.0
    while flock(descriptor, LOCK_EX | LOCK_NB) != 0 {
      guard errno == EWOULDBLOCK || errno == EINTR else { throw FileError("lock", path) }
      guard waited < seconds else { return false }
      if waited < quietWait, waited + pause >= quietWait { onWait() }
      usleep(UInt32(pause * 1_000_000))
      waited += pause
    }
    return true
  }
}
