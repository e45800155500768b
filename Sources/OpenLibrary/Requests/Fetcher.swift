import Glibc
import HTTP
import Synchronization

/// Fetches politely: paces each server, backs off and retries, and leaves alone a server that keeps failing.
///
/// Several threads may use it at once.
package final class Fetcher: Sendable {
  package let settings: NetworkSettings
  private let client: HTTPClient
  private let servers: Mutex<[Server: Standing]> = Mutex([:])
  private let hasBeenAnswered: Atomic<Bool> = Atomic(false)

  /// The API and the covers have their own allowances, even when one host serves both.
  package enum Service: Sendable {
    case api, covers, coversByISBN, other
  }

  private struct Server: Hashable {
    let origin: WebAddress.Origin
    let service: Service

    /// This server, or the other one that it redirected to.
    func or(_ address: WebAddress) -> Server {
      address.origin == origin ? self : Server(origin: address.origin, service: .other)
    }
  }

  private struct Standing {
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
  /// Open Library answers 403 to a client that should slow down. Elsewhere it is final.
  package func body(
    of address: WebAddress, from service: Service, limit: Int = 16 << 20, isForbiddenFinal: Bool = false,
    isSound: ([UInt8]) -> Bool = { _ in true }
  ) throws(FetchError) -> [UInt8] {
    let server = Server(origin: address.origin, service: service)
    var attempt = 1
    while true {
      var body: [UInt8] = []
      let setback: Setback
      do {
        let reply = try send(address, to: server, limits: .init(bytes: limit, time: .seconds(90))) { body += $0 }
        let isGood = reply.status == 200 && isSound(body)
        if isGood || reply.status == 404 { update(server.or(reply.address)) { $0.strikes = 0 } }
        if isGood { return body }
        let isThrottling = server.or(reply.address).service != .other && !isForbiddenFinal
        setback = Setback(reply, forbiddenMeansSlowDown: isThrottling)
      } catch {
        setback = Setback(error, at: address, isOnline: isOnline)
      }
      try backOff(from: server.or(setback.error.address), after: setback, attempt: attempt)
      attempt += 1
    }
  }

  /// Streams one large file, without retrying.
  package func download(_ address: WebAddress, limit: Int, receive: HTTPClient.Receiver) throws {
    let server = Server(origin: address.origin, service: .other)
    let reply = try send(address, to: server, limits: .init(bytes: limit, time: .seconds(3600)), receive: receive)
    guard reply.status == 200 else { throw FetchError.status(reply.status, from: reply.address) }
  }

  /// Why a server could not be reached, if no server has replied at all.
  package var lackOfNetwork: FetchError? { unreachable.first }

  private var isOnline: Bool { hasBeenAnswered.load(ordering: .relaxed) }

  /// Open Library comes first. Empty once any server has replied.
  private var unreachable: [FetchError] {
    guard !isOnline else { return [] }
    return servers.withLock { $0.sorted { $0.key.service == .api && $1.key.service != .api } }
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
  private func backOff(from server: Server, after setback: Setback, attempt: Int) throws(FetchError) {
    guard setback.strikes > 0 else { throw setback.error }
    let asked = setback.retryAfter ?? .zero
    let shouldRetry = update(server) { standing in
      // Once a request has been given up, the next ones get one try each until the server recovers.
      let shouldRetry = attempt < setback.attempts && standing.strikes == 0 && asked <= Self.longestWait
      let wait = scaled(.seconds(shouldRetry ? 1 << attempt : 2), for: server)
      standing.pace.hold(until: .now + max(wait, min(asked, Self.longestWait)))
      if !shouldRetry { standing.strikes += asked > Self.longestWait ? Self.mostStrikes : setback.strikes }
      if standing.strikes >= Self.mostStrikes { standing.abandonedFor = standing.abandonedFor ?? setback.error }
      return shouldRetry
    }
    if !shouldRetry { throw setback.error }
  }

  private func update<Value>(_ server: Server, _ change: (inout Standing) -> Value) -> Value where Value: Sendable {
    servers.withLock { change(&$0[server, default: Standing(pace: pace(for: server))]) }
  }

  private func pace(for server: Server) -> Pace {
    let (interval, burst): (Duration, Int) =
      switch server.service {
      case .api: (settings.requestInterval, 1)
      // Together under 400 covers in any minute, and under 100 by ISBN in any five minutes.
      case .covers: (.milliseconds(225), 100)
      case .coversByISBN: (.seconds(3.4), 10)
      case .other: (.milliseconds(200), 50)
      }
    return Pace(interval: scaled(interval, for: server), burst: burst)
  }

  private func scaled(_ wait: Duration, for server: Server) -> Duration {
    server.origin.isLoopback ? wait / settings.localSpeedup : wait
  }
}
