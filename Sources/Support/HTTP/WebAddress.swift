import CCurl
import Platform

/// An http or https URL. libcurl parses it, so the host that is checked is the host that is contacted.
package struct WebAddress: Hashable, Sendable, CustomStringConvertible {
  /// A server, as far as trust and rates go.
  package struct Origin: Hashable, Sendable, CustomStringConvertible {
    package let scheme: String
    /// In lower case; an IPv6 address keeps its brackets.
    package let host: String
    package let port: Int

    package var isLoopback: Bool { host == "localhost" || IPAddress(host)?.isLoopback == true }
    package var description: String { port == (scheme == "https" ? 443 : 80) ? host : "\(host):\(port)" }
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
      return value.map { String(cString: $0) }
    }
    guard let scheme = part(CURLUPART_SCHEME), scheme == "http" || scheme == "https",
      let host = part(CURLUPART_HOST), let port = part(CURLUPART_PORT).flatMap({ Int($0) })
    else { return nil }
    origin = Origin(scheme: scheme, host: host.lowercased(), port: port)
    path = (part(CURLUPART_PATH) ?? "/").percentEncoded(keeping: Self.punctuation)
    query = (part(CURLUPART_QUERY) ?? "").percentEncoded(keeping: Self.punctuation).split(separator: "&").map(
      String.init)
  }

  /// The whole URL, to be sent. Messages use `description`.
  package var text: String { query.isEmpty ? description : description + "?" + query.joined(separator: "&") }

  /// Without the query, which may hold a key.
  package var description: String { "\(origin.scheme)://\(origin)\(path)" }

  /// The address with more path, which must be percent-encoded already and start with a slash.
  package func appending(_ more: String) -> WebAddress {
    replacingPath((path.hasSuffix("/") ? String(path.dropLast()) : path) + more)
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
      address.query.removeAll { $0.hasPrefix(name + "=") }
      address.query.append(name + "=" + value.percentEncoded(keeping: ":,/"))
    }
    return address
  }

  /// The same path and query on another server, without these parameters.
  package func moved(to server: WebAddress, dropping names: [String]) -> WebAddress {
    var address = server.appending(path)
    address.query = query.filter { part in !names.contains { part.hasPrefix($0 + "=") } }
    return address
  }

  /// A parameter's value, still percent-encoded.
  package func parameter(_ name: String) -> String? {
    query.first { $0.hasPrefix(name + "=") }.map { String($0.dropFirst(name.count + 1)) }
  }

  private static let punctuation: String = "%/?:@!$&'()*+,;=[]"
}
