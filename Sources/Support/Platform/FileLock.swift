import Glibc

/// Locks on open files and folders, which the system drops when the process ends.
package enum FileLock {
  private static let secondsBetweenAttempts: Double = 0.02
  private static let secondsBeforeNotice: Double = 0.5

  /// Waits up to `seconds` for the lock, and returns whether it got it. `onWait` is called once if that takes a while.
  package static func take(_ descriptor: Int32, named path: String, waiting seconds: Double, onWait: () -> Void)
    throws(FileError) -> Bool
  {
    var waited = 0.0
    while flock(descriptor, LOCK_EX | LOCK_NB) != 0 {
      guard errno == EWOULDBLOCK || errno == EINTR else { throw FileError("lock", path) }
      guard waited < seconds else { return false }

      let waitedAfterPause = waited + secondsBetweenAttempts
      if waited < secondsBeforeNotice, waitedAfterPause >= secondsBeforeNotice {
        onWait()
      }
      usleep(UInt32(secondsBetweenAttempts * 1_000_000))
      waited = waitedAfterPause
    }
    return true
  }
}
