/// When the next request to a server may go: a token bucket that a back-off can close for a while.
///
/// With an interval of one second and a burst of three, three requests go at once, and then one each second.
struct Pace: Sendable {
  typealias Instant = ContinuousClock.Instant

  let interval: Duration
  let burst: Int
  /// When the bucket will be full again.
  var refilled: Instant?

  /// A request may go this long before the bucket is full, which is when it holds one token.
  private var headStart: Duration { interval * (burst - 1) }

  /// Counts a request if one may go now, and otherwise returns how long to wait before asking again.
  mutating func admit(at now: Instant) -> Duration? {
    let full = max(refilled ?? now, now)
    let wait = now.duration(to: full) - headStart
    guard wait <= .zero else { return wait }

    refilled = full + interval
    return nil
  }

  /// Admits nothing before `end`, and no burst straight after it.
  mutating func hold(until end: Instant) {
    refilled = max(refilled ?? end, end + headStart)
  }
}
