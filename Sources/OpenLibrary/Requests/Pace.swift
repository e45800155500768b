/// When the next request to a server may go: a token bucket that a back-off can close for a while.
package struct Pace: Sendable {
  package typealias Instant = ContinuousClock.Instant

  private let interval: Duration
  private let burst: Int
  /// When the bucket will be full again.
  private var refilled: Instant?

  package init(interval: Duration, burst: Int = 1) {
    self.interval = interval
    self.burst = burst
  }

  /// Books a request if one may go now, and otherwise tells how long to wait before asking again.
  package mutating func admit(at now: Instant) -> Duration? {
    let due = max(refilled ?? now, now)
    let wait = now.duration(to: due) - interval * (burst - 1)
    guard wait <= .zero else { return wait }
    refilled = due + interval
    return nil
  }

  /// Admits nothing before `end`, and no burst straight after it.
  package mutating func hold(until end: Instant) {
    refilled = max(refilled ?? end, end + interval * (burst - 1))
  }
}
