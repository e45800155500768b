import Synchronization

/// Makes GET requests over connections that it keeps open. Several threads may use it at once.
///
/// A server that is not trusted must have a public address. That is checked on each socket as it is opened, so it
/// holds after redirects and whatever a name resolves to.
package final class HTTPClient: Sendable {
  /// What holds for all of a client's requests.
  package struct Settings: Sendable {
    package var userAgent: String
    /// Servers that the user named, which may be anywhere.
    package var trusted: Set<WebAddress.Origin> = []
    /// Domains that are known to be public, so that behind a proxy their names need not be resolved here.
    package var publicDomains: [String] = []
    /// The environment variables, which may name proxies.
    package var environment: [String: String] = [:]
    package var connectTime: Duration = .seconds(5)
    /// How long a server may send nothing.
    package var stallTime: Duration = .seconds(15)
    package var isCancelled: @Sendable () -> Bool = { false }

    package init(userAgent: String) { self.userAgent = userAgent }
  }

  /// How large one reply may be, and how long it may take.
  package struct Limits: Sendable {
    /// Counted after decompression.
    package var bytes: Int
    package var time: Duration

    package init(bytes: Int, time: Duration) {
      self.bytes = bytes
      self.time = time
    }
  }

  /// What a server answered, apart from the body.
  package struct Reply: Sendable {
    /// The address that answered, after redirects.
    package let address: WebAddress
    package let status: Int
    package let retryAfter: Duration?
    /// Where a redirect leads.
    let location: String?
  }

  /// Takes a piece of a body, which is valid only during the call.
  package typealias Receiver = (UnsafeRawBufferPointer) throws -> Void

  private static let mostRedirects: Int = 8
  private let settings: Settings
  private let idleHandles: Mutex<[CurlHandle]> = Mutex([])

  package init(_ settings: Settings) { self.settings = settings }

  /// Follows redirects, and hands the body of a reply with status 200 to `receive` piece by piece.
  ///
  /// `willSend` is called before each request, redirected ones included, and may wait or throw.
  package func get(
    _ start: WebAddress, limits: Limits, willSend: (WebAddress) throws -> Void = { _ in }, receive: Receiver
  ) throws -> Reply {
    let handle = idleHandles.withLock { $0.popLast() } ?? CurlHandle()
    defer { idleHandles.withLock { $0.append(handle) } }

    var visited: [WebAddress] = []
    var address = start
    while visited.count <= Self.mostRedirects, !visited.contains(address) {
      visited.append(address)
      let route = try route(to: address)
      let request = CurlHandle.Request(address: address, route: route, settings: settings, limits: limits)
      try willSend(address)
      let reply = try handle.get(request, receive: receive)

      guard let location = reply.location else { return reply }
      guard let next = WebAddress(location) else { throw HTTPError(address, .redirectOutsideWeb) }
      address = next
    }
    throw HTTPError(start, .redirectLoop)
  }

  private func route(to address: WebAddress) throws(HTTPError) -> CurlHandle.Route {
    let isTrusted = settings.trusted.contains(address.origin)
    guard let proxy = Proxy.chosen(for: address.origin, in: settings.environment) else {
      return isTrusted ? .anywhere : .publicOnly
    }

    let isKnownToBePublic = settings.publicDomains.contains { address.origin.isIn(domain: $0) }
    if !isTrusted, !isKnownToBePublic {
      // The socket will lead to the proxy, so the name is resolved and checked here instead.
      try requirePublicHost(of: address)
    }
    return .proxy(proxy)
  }

  private func requirePublicHost(of address: WebAddress) throws(HTTPError) {
    let host = address.origin.host
    let hostAddresses =
      if let literal = IPAddress(host) {
        [literal]
      } else {
        IPAddress.resolve(host)
      }

    guard !hostAddresses.isEmpty else { throw HTTPError(address, .unreachable("its address cannot be checked")) }
    if let privateAddress = hostAddresses.first(where: { !$0.isPublic }) {
      throw HTTPError(address, .privateAddress(privateAddress))
    }
  }
}
