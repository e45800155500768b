/// The proxy that the usual environment variables choose for a server.
///
/// libcurl could read them itself, but the address rule must know whether a socket leads to the server or to a proxy.
package enum Proxy {
  /// Nil if the server is to be reached directly.
  package static func chosen(for origin: WebAddress.Origin, in environment: [String: String]) -> String? {
    guard !origin.isLoopback, !isExempt(origin, in: environment) else { return nil }

    let schemeVariables = origin.scheme == "https" ? ["https_proxy", "HTTPS_PROXY"] : ["http_proxy"]
    return firstValue(of: schemeVariables + ["all_proxy", "ALL_PROXY"], in: environment)
  }

  /// Whether `no_proxy` covers the server. It holds a list such as `example.org, .home.example`, or `*` for all.
  private static func isExempt(_ origin: WebAddress.Origin, in environment: [String: String]) -> Bool {
    guard let list = firstValue(of: ["no_proxy", "NO_PROXY"], in: environment) else { return false }
    let entries = list.lowercased().split { $0 == "," || $0 == " " }
    return entries.contains { entry in
      let domain = entry.drop { character in character == "." }
      return entry == "*" || origin.isIn(domain: String(domain))
    }
  }

  /// The value of the first of the variables that is set and not empty.
  private static func firstValue(of names: [String], in environment: [String: String]) -> String? {
    for name in names {
      if let value = environment[name], !value.isEmpty { return value }
    }
    return nil
  }
}
