/// How often a server may be asked. One host can have several allowances, as for its API and its covers.
package struct Allowance: Hashable, Sendable {
  package enum Use: Comparable, Sendable {
    case lookups, covers
    /// Any host that a file or the reader names. Its status 403 is final, where a provider's means "slow down".
    case other
  }

  package static let other: Allowance = Allowance(for: .other, interval: .milliseconds(200), burst: 50)

  package let use: Use
  let interval: Duration
  let burst: Int

  package init(for use: Use, interval: Duration, burst: Int = 1) {
    (self.use, self.interval, self.burst) = (use, interval, burst)
  }
}

/// When the next request to a server may go: a token bucket that a back-off can close for a while.
struct Pace: Sendable {
  typealias Instant = ContinuousClock.Instant

  let interval: Duration
  let burst: Int
  /// When the bucket will be full again.
  var refilled: Instant?

  /// Books a request if one may go now, and otherwise tells how long to wait before asking again.
  mutating func admit(at now: Instant) -> Duration? {
    let due = max(refilled ?? now, now)
    let wait = now.duration(to: due) - interval * (burst - 1)
    guard wait <= .zero else { return wait }
    refilled = due + interval
    return nil
  }

  /// Admits nothing before `end`, and no burst straight after it.
  mutating func hold(until end: Instant) {
    refilled = max(refilled ?? end, end + interval * (burst - 1))
  }
}
