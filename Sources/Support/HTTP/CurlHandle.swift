import CCurl

/// libcurl's functions. The library is loaded on first use.
var libcurl: curl_functions { curl_library().pointee }

/// A libcurl handle with its open connections.
///
/// libcurl lets a handle move between threads as long as only one uses it at a time. `@unchecked Sendable` is sound
/// since `HTTPClient` takes the handle out of its locked pool for the length of a request.
final class CurlHandle: @unchecked Sendable {
  /// Where a request's socket may lead.
  enum Route: Equatable {
    /// Straight to the server, at any address.
    case anywhere
    /// Straight to the server, if its address is public.
    case publicOnly
    case proxy(String)
  }

  /// All that one request needs.
  struct Request {
    let address: WebAddress
    let route: Route
    let settings: HTTPClient.Settings
    let limits: HTTPClient.Limits
  }

  private static let mostOpenConnections: Int = 16
  private static let isLibraryReady: Bool = libcurl.global_init(Int(CURL_GLOBAL_SSL)) == CURLE_OK
  private let curl: UnsafeMutableRawPointer? = isLibraryReady ? libcurl.easy_init() : nil

  deinit { libcurl.easy_cleanup(curl) }

  /// One request and its reply, following no redirect.
  func get(_ request: Request, receive: HTTPClient.Receiver) throws -> HTTPClient.Reply {
    configure(for: request)
    try withoutActuallyEscaping(receive) { receive in
      try Transfer(request, on: curl, receive: receive).perform()
    }
    return HTTPClient.Reply(
      address: request.address,
      status: curl_get_number(curl, CURLINFO_RESPONSE_CODE),
      retryAfter: retryAfter,
      location: redirectLocation)
  }

  private var retryAfter: Duration? {
    let seconds = curl_get_offset(curl, CURLINFO_RETRY_AFTER)
    guard seconds > 0 else { return nil }
    return .seconds(seconds)
  }

  private var redirectLocation: String? {
    guard let url = curl_get_text(curl, CURLINFO_REDIRECT_URL) else { return nil }
    return String(cString: url)
  }

  private func configure(for request: Request) {
    // Setting both proxy options, even to nothing, keeps libcurl from reading the environment.
    let proxy =
      switch request.route {
      case .proxy(let proxy): proxy
      case .anywhere, .publicOnly: ""
      }
    curl_set_text(curl, CURLOPT_URL, request.address.text)
    curl_set_text(curl, CURLOPT_PROXY, proxy)
    curl_set_text(curl, CURLOPT_NOPROXY, "")
    // libcurl does not look at this variable by itself.
    if let certificates = request.settings.environment["SSL_CERT_FILE"] {
      curl_set_text(curl, CURLOPT_CAINFO, certificates)
    }
    curl_set_text(curl, CURLOPT_USERAGENT, request.settings.userAgent)
    // An empty list means every compression that libcurl knows.
    curl_set_text(curl, CURLOPT_ACCEPT_ENCODING, "")
    curl_set_number(curl, CURLOPT_NOSIGNAL, 1)
    curl_set_number(curl, CURLOPT_NOPROGRESS, 0)
    curl_set_quick_exit(curl)
    curl_set_number(curl, CURLOPT_MAXCONNECTS, Self.mostOpenConnections)
    curl_set_number(curl, CURLOPT_CONNECTTIMEOUT_MS, Int(request.settings.connectTime / .milliseconds(1)))
    curl_set_number(curl, CURLOPT_TIMEOUT_MS, Int(request.limits.time / .milliseconds(1)))
  }
}
