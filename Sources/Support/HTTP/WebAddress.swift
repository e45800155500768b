import CCurl
import Platform

/// An http or https URL. libcurl parses it, so the host that is checked is the host that is contacted.
package struct WebAddress: Hashable, Sendable, CustomStringConvertible {
  /// A server. Trust and rate limits apply to each origin on its own.
  package struct Origin: Hashable, Sendable, CustomStringConvertible {
    package let scheme: String
    /// In lower case; an IPv6 address keeps its brackets.
    package let host: String
    package let port: Int

    package var isLoopback: Bool { host == "localhost" || IPAddress(host)?.isLoopback == true }

    /// The host, and the port unless it is the scheme's default.
    package var description: String {
      let defaultPort = scheme == "https" ? 443 : 80
      if port == defaultPort { return host }
      return "\(host):\(port)"
    }

    /// Whether the host is the domain or a name below it, as `covers.example.org` is below `example.org`.
    func isIn(domain: String) -> Bool { ("." + host).hasSuffix("." + domain) }
  }

  package let origin: Origin
  /// Percent-encoded, starting with a slash.
  package private(set) var path: String
  /// The `name=value` parts of the query, percent-encoded.
  private var query: [String]

  /// A user name, a password and a fragment are dropped.
  package init?(_ text: String) {
    guard !text.utf8.contains(0), let url = libcurl.url() else { return nil }
    defer { libcurl.url_cleanup(url) }
    guard libcurl.url_set(url, CURLUPART_URL, text, UInt32(CURLU_ALLOW_SPACE)) == CURLUE_OK else { return nil }

    func part(_ part: CURLUPart) -> String? {
      var value: UnsafeMutablePointer<CChar>?
      defer { libcurl.free(value) }
      _ = libcurl.url_get(url, part, &value, UInt32(CURLU_DEFAULT_PORT))
      guard let value else { return nil }
      return String(cString: value)
    }

    guard let scheme = part(CURLUPART_SCHEME), scheme == "http" || scheme == "https" else { return nil }
    guard let host = part(CURLUPART_HOST) else { return nil }
    guard let portText = part(CURLUPART_PORT), let port = Int(portText) else { return nil }
    origin = Origin(scheme: scheme, host: host.lowercased(), port: port)

    let givenPath = part(CURLUPART_PATH) ?? "/"
    path = givenPath.percentEncoded(keeping: Self.punctuation)

    let givenQuery = part(CURLUPART_QUERY) ?? ""
    let encodedQuery = givenQuery.percentEncoded(keeping: Self.punctuation)
    query = encodedQuery.split(separator: "&").map(String.init)
  }

  /// The whole URL, to be sent. Messages use `description`.
  package var text: String {
    if query.isEmpty { return description }
    return description + "?" + query.joined(separator: "&")
  }

  /// Without the query, which may hold a key.
  package var description: String { "\(origin.scheme)://\(origin)\(path)" }

  /// The address with more path, which must be percent-encoded already and start with a slash.
  package func appending(_ more: String) -> WebAddress {
    let base = path.hasSuffix("/") ? String(path.dropLast()) : path
    return replacingPath(base + more)
  }

  package func replacingPath(_ path: String) -> WebAddress {
    var address = self
    address.path = path
    return address
  }

  /// The address with these parameters in place of any that have their names.
  package func setting(_ parameters: KeyValuePairs<String, String>) -> WebAddress {
    var address = self
    for (name, value) in parameters {
      address.removeParameter(name)
      address.query.append(name + "=" + value.percentEncoded(keeping: ":,/"))
    }
    return address
  }

  /// The same path and query on another server, without these parameters.
  package func moved(to server: WebAddress, dropping names: [String]) -> WebAddress {
    var address = server.appending(path)
    address.query = query
    for name in names {
      address.removeParameter(name)
    }
    return address
  }

  /// A parameter's value, still percent-encoded.
  package func parameter(_ name: String) -> String? {
    guard let part = query.first(where: { $0.hasPrefix(name + "=") }) else { return nil }
    return String(part.dropFirst(name.count + 1))
  }

  private mutating func removeParameter(_ name: String) {
    query.removeAll { $0.hasPrefix(name + "=") }
  }

  /// The marks that have a meaning in a URL, and so are left as they were given.
  private static let punctuation: String = "%/?:@!$&'()*+,;=[]"
}
