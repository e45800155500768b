import Glibc
import HTTP
import Synchronization

/// Fetches politely: paces each server, backs off and retries, and leaves alone a server that keeps failing.
///
/// A request that gets status 502 is made again after 2, 4 and 8 seconds, and then given up, which is one strike against
/// the server. Later requests get one try each. A success clears the strikes, and at five the server is abandoned for
/// the rest of the run. `FailedAttempt` has the attempts and strikes for each sort of failure.
///
/// Several threads may use it at once.
package final class Fetcher: Sendable {
  /// Which failures are worth waiting for.
  package enum Patience: Sendable {
    case full
    /// A time-out ends the request, and does not count against the server.
    case notForTimeouts
    /// A server error ends the request, and holds up no other. The caller may try again later.
    case notForServerErrors
  }

  /// What is paced and abandoned as one: a host under one allowance.
  private struct Server: Hashable {
    let origin: WebAddress.Origin
    let allowance: Allowance

    /// This server if the address is its own, and otherwise the one that it redirected to.
    func following(_ address: WebAddress) -> Server {
      if address.origin == origin { return self }
      return Server(origin: address.origin, allowance: .other)
    }
  }

  /// How soon a server may be asked again, and how badly it has been failing.
  private struct ServerState {
    var pace: Pace
    /// Grows with each request that is given up, and is cleared by any that succeeds.
    var strikes: Int = 0
    /// The failure after which the server is asked no more. Every later request fails with it.
    var abandonedFor: FetchError?

    mutating func addStrikes(_ count: Int, for error: FetchError) {
      strikes += count
      if strikes >= Fetcher.mostStrikes, abandonedFor == nil {
        abandonedFor = error
      }
    }
  }

  /// A server with this many strikes is abandoned.
  static let mostStrikes: Int = 5
  /// A server that asks for a longer wait is abandoned.
  private static let longestWait: Duration = .seconds(120)
  private static let waitAfterGivingUp: Duration = .seconds(2)
  /// A waiting request wakes this often, to see whether the job was cancelled or the server abandoned.
  private static let longestSleep: Duration = .milliseconds(100)
  private static let requestTime: Duration = .seconds(90)
  private static let downloadTime: Duration = .seconds(3600)
  /// When this many servers are out of reach and none has answered, trying more would only take time.
  private static let unreachableServersInOutage: Int = 2

  package let settings: NetworkSettings
  private let client: HTTPClient
  private let servers: Mutex<[Server: ServerState]> = Mutex([:])
  private let hasBeenAnswered: Atomic<Bool> = Atomic(false)

  package init(_ settings: NetworkSettings) {
    self.settings = settings
    client = HTTPClient(settings.http)
  }

  /// The whole body. One that `isValid` refuses is asked for again, as after a server error.
  ///
  /// With `isForbiddenFinal`, status 403 from a provider is a refusal rather than a sign to slow down. With
  /// `hasKey`, a refusal means that the key is bad or its quota spent, so the server is not asked again.
  package func body(
    of address: WebAddress, within allowance: Allowance, limit: Int = 16 << 20, isForbiddenFinal: Bool = false,
    hasKey: Bool = false, patience: Patience = .full, isValid: ([UInt8]) -> Bool = { _ in true }
  ) throws(FetchError) -> [UInt8] {
    let server = Server(origin: address.origin, allowance: allowance)
    let limits = HTTPClient.Limits(bytes: limit, time: Self.requestTime)

    var attempt = 1
    while true {
      let failure: FailedAttempt
      do {
        var body: [UInt8] = []
        let reply = try send(address, to: server, limits: limits) { body += $0 }
        let responder = server.following(reply.address)

        if reply.status == 200, isValid(body) {
          clearStrikes(of: responder)
          return body
        }
        // "Not found" is the answer of a server that works.
        if reply.status == 404 { clearStrikes(of: responder) }

        let forbiddenMeansSlowDown = responder.allowance.use != .other && !isForbiddenFinal
        let lacksContact = responder.allowance.use != .other && !settings.givesContact
        failure = FailedAttempt(
          reply, forbiddenMeansSlowDown: forbiddenMeansSlowDown, hasKey: hasKey, lacksContact: lacksContact)
      } catch {
        failure = FailedAttempt(error, at: address, isOnline: isOnline)
      }

      let responder = server.following(failure.error.address)
      if patience == .notForTimeouts, failure.policy == .timeout { throw failure.error }
      if patience == .notForServerErrors, failure.policy == .serverError, failure.retryAfter == nil {
        withState(of: responder) { $0.addStrikes(failure.policy.strikes, for: failure.error) }
        throw failure.error
      }

      try backOff(from: responder, after: failure, attempt: attempt)
      attempt += 1
    }
  }

  /// Streams one large file, without retrying.
  package func download(_ address: WebAddress, limit: Int, receive: HTTPClient.Receiver) throws {
    let server = Server(origin: address.origin, allowance: .other)
    let limits = HTTPClient.Limits(bytes: limit, time: Self.downloadTime)

    let reply = try send(address, to: server, limits: limits, receive: receive)
    guard reply.status == 200 else { throw FetchError.status(reply.status, from: reply.address) }
  }

  /// Gives the servers of covers a fresh start, unless they were out of reach or asked to be left alone.
  package func forgiveServerErrors() {
    servers.withLock { states in
      for (server, state) in states where server.allowance.use != .lookups {
        guard state.abandonedFor?.mayPassSoon != false else { continue }
        states[server] = ServerState(pace: state.pace)
      }
    }
  }

  // MARK: Whether there is a network

  /// Why a server could not be reached, if no server has replied at all.
  package var offlineError: FetchError? { unreachableErrors.first }

  private var isOnline: Bool { hasBeenAnswered.load(ordering: .relaxed) }

  /// One for each server that was abandoned as out of reach, providers first. Empty once any server has replied.
  private var unreachableErrors: [FetchError] {
    guard !isOnline else { return [] }

    let providersFirst = servers.withLock { states in
      states.sorted { one, other in one.key.allowance.use < other.key.allowance.use }
    }
    return providersFirst.compactMap(\.value.abandonedFor).filter(\.isUnreachable)
  }

  /// Why no server is worth trying, if so many are out of reach.
  private var outage: FetchError? {
    guard unreachableErrors.count >= Self.unreachableServersInOutage else { return nil }
    return offlineError
  }

  // MARK: Pacing

  /// Makes one attempt. The request and each redirect that it leads to wait for their turn.
  private func send(
    _ address: WebAddress, to server: Server, limits: HTTPClient.Limits, receive: HTTPClient.Receiver
  ) throws -> HTTPClient.Reply {
    var isRedirected = false
    let reply = try client.get(
      address, limits: limits,
      willSend: { next in
        if isRedirected { hasBeenAnswered.store(true, ordering: .relaxed) }
        isRedirected = true
        try waitForTurn(at: server.following(next), toAsk: next)
      },
      receive: receive)

    hasBeenAnswered.store(true, ordering: .relaxed)
    return reply
  }

  private func waitForTurn(at server: Server, toAsk address: WebAddress) throws(FetchError) {
    while true {
      if settings.http.isCancelled() { throw .transport(HTTPError(address, .cancelled)) }
      if let reason = withState(of: server, { $0.abandonedFor }) { throw reason }
      if let outage { throw outage }

      guard let wait = withState(of: server, { $0.pace.admit(at: .now) }) else { return }
      let microseconds = min(wait, Self.longestSleep) / .microseconds(1)
      usleep(UInt32(microseconds) + 1)
    }
  }

  /// Holds back requests to the server for a while, and throws if the request should not be made again.
  private func backOff(from server: Server, after failure: FailedAttempt, attempt: Int) throws(FetchError) {
    let policy = failure.policy
    guard policy.strikes > 0 else { throw failure.error }

    let askedWait = failure.retryAfter ?? .zero
    let asksTooMuch = askedWait > Self.longestWait

    let shouldRetry = withState(of: server) { state in
      // Once a request has been given up, the next ones get one try each until the server recovers.
      let shouldRetry = attempt < policy.attempts && state.strikes == 0 && !asksTooMuch

      let doublingWait = Duration.seconds(1 << attempt)
      let ownWait: Duration = shouldRetry ? doublingWait : Self.waitAfterGivingUp
      let wait = max(scaled(ownWait, for: server), min(askedWait, Self.longestWait))
      state.pace.hold(until: .now + wait)

      if !shouldRetry {
        state.addStrikes(asksTooMuch ? Self.mostStrikes : policy.strikes, for: failure.error)
      }
      return shouldRetry
    }
    if !shouldRetry { throw failure.error }
  }

  private func clearStrikes(of server: Server) {
    withState(of: server) { $0.strikes = 0 }
  }

  /// Runs `body` under the lock. A server's state is made when it is first needed.
  private func withState<Value: Sendable>(of server: Server, _ body: (inout ServerState) -> Value) -> Value {
    let interval = scaled(server.allowance.interval, for: server)
    let fresh = ServerState(pace: Pace(interval: interval, burst: server.allowance.burst))
    return servers.withLock { states in body(&states[server, default: fresh]) }
  }

  /// Waits for a server on this machine are shortened by `localSpeedup`.
  private func scaled(_ wait: Duration, for server: Server) -> Duration {
    guard server.origin.isLoopback else { return wait }
    return wait / settings.localSpeedup
  }
}
