import CCurl
import Glibc

var libcurl: curl_functions { curl_library().pointee }

/// A libcurl handle with its open connections. `HTTPClient` lends it to one thread at a time.
final class CurlHandle: @unchecked Sendable {
  enum Route: Equatable {
    case anywhere
    case publicOnly
    case proxy(String)
  }

  struct Request {
    let address: WebAddress
    let route: Route
    let settings: HTTPClient.Settings
    let limits: HTTPClient.Limits
  }

  private static let isLibraryReady: Bool = libcurl.global_init(Int(CURL_GLOBAL_SSL)) == CURLE_OK
  private let curl: UnsafeMutableRawPointer? = isLibraryReady ? libcurl.easy_init() : nil

  deinit { libcurl.easy_cleanup(curl) }

  /// One request and its reply, following no redirect.
  func get(_ request: Request, receive: HTTPClient.Receiver) throws -> HTTPClient.Reply {
    configure(for: request)
    try withoutActuallyEscaping(receive) { try Transfer(request, on: curl, receive: $0).perform() }
    let wait = curl_get_offset(curl, CURLINFO_RETRY_AFTER)
    return HTTPClient.Reply(
      address: request.address, status: curl_get_number(curl, CURLINFO_RESPONSE_CODE),
      retryAfter: wait > 0 ? .seconds(wait) : nil,
      location: curl_get_text(curl, CURLINFO_REDIRECT_URL).map { String(cString: $0) })
  }

  private func configure(for request: Request) {
    let proxy = if case .proxy(let proxy) = request.route { proxy } else { "" }
    curl_set_text(curl, CURLOPT_URL, request.address.text)
    curl_set_text(curl, CURLOPT_PROXY, proxy)
    curl_set_text(curl, CURLOPT_NOPROXY, "")
    curl_set_text(curl, CURLOPT_USERAGENT, request.settings.userAgent)
    curl_set_text(curl, CURLOPT_ACCEPT_ENCODING, "")
    curl_set_number(curl, CURLOPT_NOSIGNAL, 1)
    curl_set_number(curl, CURLOPT_NOPROGRESS, 0)
    curl_set_quick_exit(curl)
    curl_set_number(curl, CURLOPT_MAXCONNECTS, 16)
    curl_set_number(curl, CURLOPT_CONNECTTIMEOUT_MS, Int(request.settings.connectTime / .milliseconds(1)))
    curl_set_number(curl, CURLOPT_TIMEOUT_MS, Int(request.limits.time / .milliseconds(1)))
  }
}

/// What libcurl's callbacks share during one request.
private final class Transfer {
  private let curl: UnsafeMutableRawPointer?
  private let request: CurlHandle.Request
  private let receive: HTTPClient.Receiver
  private var size: Int = 0
  private var lastHeard: ContinuousClock.Instant = .now
  private var refused: IPAddress?
  private var failure: (any Error)?

  init(_ request: CurlHandle.Request, on curl: UnsafeMutableRawPointer?, receive: @escaping HTTPClient.Receiver) {
    self.request = request
    self.curl = curl
    self.receive = receive
  }

  func perform() throws {
    curl_set_callbacks(
      curl, Unmanaged.passUnretained(self).toOpaque(),
      { bytes, _, count, context in Transfer.of(context)?.take(UnsafeRawBufferPointer(start: bytes, count: count)) ?? 0
      },
      { context, _, _, _, _ in Transfer.of(context)?.shouldGoOn() == true ? 0 : 1 },
      { context, _, target in target.flatMap { Transfer.of(context)?.openSocket(to: $0) } ?? -1 })
    let code = withExtendedLifetime(self) { libcurl.easy_perform(curl) }
    // Closing a connection later must not call back into this object.
    curl_set_callbacks(curl, nil, nil, nil, nil)
    if code != CURLE_OK { throw failure ?? HTTPError(request.address, cause(of: code)) }
  }

  private static func of(_ context: UnsafeMutableRawPointer?) -> Transfer? {
    context.map { Unmanaged<Transfer>.fromOpaque($0).takeUnretainedValue() }
  }

  private var wasSent: Bool { curl_get_number(curl, CURLINFO_REQUEST_SIZE) > 0 }

  private func cause(of code: CURLcode) -> HTTPError.Cause {
    if code == CURLE_COULDNT_CONNECT, let refused { return .privateAddress(refused) }
    let reason = libcurl.easy_strerror(code).map { String(cString: $0) } ?? ""
    guard wasSent else { return .unreachable(reason.prefix(1).lowercased() + reason.dropFirst()) }
    return code == CURLE_OPERATION_TIMEDOUT ? .timedOut : .broken(reason.prefix(1).lowercased() + reason.dropFirst())
  }

  private func take(_ bytes: UnsafeRawBufferPointer) -> Int {
    lastHeard = .now
    size += bytes.count
    do {
      guard max(size, Int(curl_get_offset(curl, CURLINFO_CONTENT_LENGTH_DOWNLOAD_T))) <= request.limits.bytes else {
        throw HTTPError(request.address, .tooLarge(limit: request.limits.bytes))
      }
      if curl_get_number(curl, CURLINFO_RESPONSE_CODE) == 200 { try receive(bytes) }
      return bytes.count
    } catch {
      failure = error
      return 0
    }
  }

  private func shouldGoOn() -> Bool {
    if request.settings.isCancelled() {
      failure = HTTPError(request.address, .cancelled)
    } else if wasSent, lastHeard.duration(to: .now) > request.settings.stallTime {
      failure = HTTPError(request.address, .timedOut)
    }
    return failure == nil
  }

  private func openSocket(to target: UnsafeMutablePointer<curl_sockaddr>) -> Int32 {
    if request.route == .publicOnly {
      // The address runs past the end of its declared type, so it is read in place.
      let number = target.pointer(to: \.addr).flatMap { IPAddress(socket: $0) }
      guard number?.isPublic == true else {
        refused = number
        return -1
      }
    }
    return socket(
      target.pointee.family, target.pointee.socktype | Int32(SOCK_CLOEXEC.rawValue), target.pointee.protocol)
  }
}
