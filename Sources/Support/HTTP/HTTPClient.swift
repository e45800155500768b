import Synchronization

/// Makes GET requests over connections that it keeps open. Several threads may use it at once.
///
/// A server that is not trusted must have a public address. That is checked on each socket as it is opened, so it
/// holds after redirects and whatever a name resolves to.
package final class HTTPClient: Sendable {
  package struct Settings: Sendable {
    package var userAgent: String
    /// Servers that the user named, which may be anywhere.
    package var trusted: Set<WebAddress.Origin> = []
    /// Domains that are known to be public, so that behind a proxy their names need not be resolved here.
    package var publicDomains: [String] = []
    /// Where proxies are named.
    package var environment: [String: String] = [:]
    package var connectTime: Duration = .seconds(5)
    /// How long a server may send nothing.
    package var stallTime: Duration = .seconds(15)
    package var isCancelled: @Sendable () -> Bool = { false }

    package init(userAgent: String) { self.userAgent = userAgent }
  }

  package struct Limits: Sendable {
    /// Counted after decompression.
    package var bytes: Int
    package var time: Duration

    package init(bytes: Int, time: Duration) {
      self.bytes = bytes
      self.time = time
    }
  }

  package struct Reply: Sendable {
    /// Who answered, after redirects.
    package let address: WebAddress
    package let status: Int
    package let retryAfter: Duration?
    let location: String?
  }

  package typealias Receiver = (UnsafeRawBufferPointer) throws -> Void

  private static let mostRedirects: Int = 8
  private let settings: Settings
  private let idle: Mutex<[CurlHandle]> = Mutex([])

  package init(_ settings: Settings) { self.settings = settings }

  /// Follows redirects, and hands the body of a reply with status 200 to `receive` piece by piece.
  ///
  /// `willSend` is called before each request, redirected ones included, and may wait or throw.
  package func get(
    _ start: WebAddress, limits: Limits, willSend: (WebAddress) throws -> Void = { _ in }, receive: Receiver
  ) throws -> Reply {
    let handle = idle.withLock { $0.popLast() } ?? CurlHandle()
    defer { idle.withLock { $0.append(handle) } }
    var visited: [WebAddress] = []
    var address = start
    while visited.count <= Self.mostRedirects, !visited.contains(address) {
      visited.append(address)
      let request = CurlHandle.Request(
        address: address, route: try route(to: address), settings: settings, limits: limits)
      try willSend(address)
      let reply = try handle.get(request, receive: receive)
      guard let location = reply.location else { return reply }
      guard let next = WebAddress(location) else { throw HTTPError(address, .redirectOutsideWeb) }
      address = next
    }
    throw HTTPError(start, .redirectLoop)
  }

  private func route(to address: WebAddress) throws(HTTPError) -> CurlHandle.Route {
    let proxy = Proxy.chosen(for: address.origin, in: settings.environment)
    guard !settings.trusted.contains(address.origin) else { return proxy.map { .proxy($0) } ?? .anywhere }
    guard let proxy else { return .publicOnly }
    if settings.publicDomains.contains(where: { ("." + address.origin.host).hasSuffix("." + $0) }) {
      return .proxy(proxy)
    }
    // The socket will lead to the proxy, so the name is resolved and checked here instead.
    let numbers = IPAddress(address.origin.host).map { [$0] } ?? IPAddress.resolve(address.origin.host)
    guard !numbers.isEmpty else { throw HTTPError(address, .unreachable("its address cannot be checked")) }
    if let number = numbers.first(where: { !$0.isPublic }) { throw HTTPError(address, .privateAddress(number)) }
    return .proxy(proxy)
  }
}
