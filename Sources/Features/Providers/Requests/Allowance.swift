/// How often a server may be asked. One host can have several allowances, as for its API and its covers.
package struct Allowance: Hashable, Sendable {
  /// What the requests are for.
  package enum Use: Comparable, Sendable {
    case lookups, covers
    /// Any host that a file or the reader names. Its status 403 is final, where a provider's means "slow down".
    case other
  }

  package static let other: Allowance = Allowance(for: .other, interval: .milliseconds(200), burst: 50)

  package let use: Use
  /// The time between requests, in the long run.
  let interval: Duration
  /// How many requests may go at once after a pause.
  let burst: Int

  package init(for use: Use, interval: Duration, burst: Int = 1) {
    self.use = use
    self.interval = interval
    self.burst = burst
  }
}
