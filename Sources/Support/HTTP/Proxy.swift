/// The proxy that the usual environment variables choose for a server.
///
/// libcurl could read them itself, but the address rule must know whether a socket leads to the server or to a proxy.
package enum Proxy {
  package static func chosen(for origin: WebAddress.Origin, in environment: [String: String]) -> String? {
    func value(_ names: String...) -> String? { names.lazy.compactMap { environment[$0] }.first { !$0.isEmpty } }
    let exceptions = (value("no_proxy", "NO_PROXY") ?? "").lowercased().split { $0 == "," || $0 == " " }
    let isExcepted = exceptions.contains { $0 == "*" || ("." + origin.host).hasSuffix("." + $0.drop { $0 == "." }) }
    guard !origin.isLoopback, !isExcepted else { return nil }
    let own = origin.scheme == "https" ? value("https_proxy", "HTTPS_PROXY") : value("http_proxy")
    return own ?? value("all_proxy", "ALL_PROXY")
  }
}
