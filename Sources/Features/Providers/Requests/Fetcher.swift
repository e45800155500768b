import Glibc
import HTTP
import Synchronization

/// Fetches politely: paces each server, backs off and retries, and leaves alone a server that keeps failing.
///
/// Several threads may use it at once.
package final class Fetcher: Sendable {
  package let settings: NetworkSettings
  private let client: HTTPClient
  private let servers: Mutex<[Server: ServerState]> = Mutex([:])
  private let hasBeenAnswered: Atomic<Bool> = Atomic(false)

  private struct Server: Hashable {
    let origin: WebAddress.Origin
    let allowance: Allowance

    /// This server, or the other one that it redirected to.
    func or(_ address: WebAddress) -> Server {
      address.origin == origin ? self : Server(origin: address.origin, allowance: .other)
    }
  }

  private struct ServerState {
    var pace: Pace
    /// Grows with each request that is given up, and is cleared by any that succeeds.
    var strikes: Int = 0
    var abandonedFor: FetchError?
  }

  private static let mostStrikes: Int = 5
  private static let longestWait: Duration = .seconds(120)

  package init(_ settings: NetworkSettings) {
    self.settings = settings
    client = HTTPClient(settings.http)
  }

  /// The whole body. One that `isSound` refuses is asked for again, as after a server error.
  ///
  /// With `isForbiddenFinal`, status 403 from a provider is a refusal rather than a sign to slow down. With
  /// `hasKey`, a refusal means that the key is bad or its quota spent, so the server is not asked again.
  package func body(
    of address: WebAddress, within allowance: Allowance, limit: Int = 16 << 20, isForbiddenFinal: Bool = false,
    hasKey: Bool = false,
    isSound: ([UInt8]) -> Bool = { _ in true }
  ) throws(FetchError) -> [UInt8] {
    let server = Server(origin: address.origin, allowance: allowance)
    var attempt = 1
    while true {
      var body: [UInt8] = []
      let failure: FailedAttempt
      do {
        let reply = try send(address, to: server, limits: .init(bytes: limit, time: .seconds(90))) { body += $0 }
        let isGood = reply.status == 200 && isSound(body)
        if isGood || reply.status == 404 { update(server.or(reply.address)) { $0.strikes = 0 } }
        if isGood { return body }
        let isThrottling = server.or(reply.address).allowance.use != .other && !isForbiddenFinal
        failure = FailedAttempt(reply, forbiddenMeansSlowDown: isThrottling, hasKey: hasKey)
      } catch {
        failure = FailedAttempt(error, at: address, isOnline: isOnline)
      }
      try backOff(from: server.or(failure.error.address), after: failure, attempt: attempt)
      attempt += 1
    }
  }

  /// Streams one large file, without retrying.
  package func download(_ address: WebAddress, limit: Int, receive: HTTPClient.Receiver) throws {
    let server = Server(origin: address.origin, allowance: .other)
    let reply = try send(address, to: server, limits: .init(bytes: limit, time: .seconds(3600)), receive: receive)
    guard reply.status == 200 else { throw FetchError.status(reply.status, from: reply.address) }
  }

  /// Why a server could not be reached, if no server has replied at all.
  package var lackOfNetwork: FetchError? { unreachable.first }

  private var isOnline: Bool { hasBeenAnswered.load(ordering: .relaxed) }

  /// Providers come first. Empty once any server has replied.
  private var unreachable: [FetchError] {
    guard !isOnline else { return [] }
    return servers.withLock { $0.sorted { $0.key.allowance.use < $1.key.allowance.use } }
      .compactMap(\.value.abandonedFor).filter(\.isUnreachable)
  }

  private func send(
    _ address: WebAddress, to server: Server, limits: HTTPClient.Limits, receive: HTTPClient.Receiver
  ) throws -> HTTPClient.Reply {
    var isRedirected = false
    let reply = try client.get(
      address, limits: limits,
      willSend: { next in
        if isRedirected { hasBeenAnswered.store(true, ordering: .relaxed) }
        isRedirected = true
        try waitForTurn(at: server.or(next), next)
      }, receive: receive)
    hasBeenAnswered.store(true, ordering: .relaxed)
    return reply
  }

  private func waitForTurn(at server: Server, _ address: WebAddress) throws(FetchError) {
    while true {
      if settings.http.isCancelled() { throw .transport(HTTPError(address, .cancelled)) }
      if let reason = update(server, { $0.abandonedFor }) ?? outage { throw reason }
      guard let wait = update(server, { $0.pace.admit(at: .now) }) else { return }
      usleep(UInt32(min(wait, .milliseconds(100)) / .microseconds(1)) + 1)
    }
  }

  /// When several servers are out of reach and none has answered, trying more would only take time.
  private var outage: FetchError? { unreachable.count >= 2 ? lackOfNetwork : nil }

  /// Closes the server for a while, or throws if the request should not be made again.
  private func backOff(from server: Server, after failure: FailedAttempt, attempt: Int) throws(FetchError) {
    guard failure.strikes > 0 else { throw failure.error }
    let asked = failure.retryAfter ?? .zero
    let shouldRetry = update(server) { state in
      // Once a request has been given up, the next ones get one try each until the server recovers.
      let shouldRetry = attempt < failure.attempts && state.strikes == 0 && asked <= Self.longestWait
      let wait = scaled(.seconds(shouldRetry ? 1 << attempt : 2), for: server)
      state.pace.hold(until: .now + max(wait, min(asked, Self.longestWait)))
      if !shouldRetry { state.strikes += asked > Self.longestWait ? Self.mostStrikes : failure.strikes }
      if state.strikes >= Self.mostStrikes { state.abandonedFor = state.abandonedFor ?? failure.error }
      return shouldRetry
    }
    if !shouldRetry { throw failure.error }
  }

  private func update<Value>(_ server: Server, _ change: (inout ServerState) -> Value) -> Value where Value: Sendable {
    let pace = Pace(interval: scaled(server.allowance.interval, for: server), burst: server.allowance.burst)
    return servers.withLock { change(&$0[server, default: ServerState(pace: pace)]) }
  }

  private func scaled(_ wait: Duration, for server: Server) -> Duration {
    server.origin.isLoopback ? wait / settings.localSpeedup : wait
  }
}
