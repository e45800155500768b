import HTTP

/// Where Open Library is, and how this client introduces and paces itself.
package struct NetworkSettings: Sendable {
  package struct BadVariable: Error, CustomStringConvertible {
    package let name: String
    package let expected: String

    package var description: String { "\(name) must be \(expected)" }
  }

  package let server: WebAddress
  package let coverServer: WebAddress
  package var http: HTTPClient.Settings
  /// Open Library allows three requests a second to a client that gives an email address, and one to others.
  package let requestInterval: Duration
  /// Divides the waits between requests to a server on this machine, such as a mirror or a test's stand-in.
  let localSpeedup: Int

  package init(environment: [String: String], version: String) throws(BadVariable) {
    func value(_ name: String) -> String? { environment[name].flatMap { $0.isEmpty ? nil : $0 } }
    func address(_ name: String, else standard: String) throws(BadVariable) -> WebAddress {
      if let address = WebAddress(value(name) ?? standard) { return address }
      throw BadVariable(name: name, expected: "an http or https URL")
    }
    server = try address("SHELFIE_OPENLIBRARY_URL", else: "https://openlibrary.org")
    coverServer = try address("SHELFIE_COVERS_URL", else: "https://covers.openlibrary.org")

    let contact = value("SHELFIE_CONTACT")
    guard contact?.utf8.contains(where: { $0 < 32 || $0 == 127 }) != true else {
      throw BadVariable(name: "SHELFIE_CONTACT", expected: "one line of text, such as an email address")
    }
    guard let speedup = Int(value("SHELFIE_LOCAL_SPEEDUP") ?? "1"), speedup >= 1 else {
      throw BadVariable(name: "SHELFIE_LOCAL_SPEEDUP", expected: "a whole number, 1 or more")
    }
    localSpeedup = speedup
    // A little over the exact interval, so that jitter on the way cannot bring two requests too close.
    requestInterval = .milliseconds(contact?.contains("@") == true ? 350 : 1020)
    http = HTTPClient.Settings(userAgent: "shelfie/\(version) (\(contact ?? "personal book catalog"))")
    http.trusted = [server.origin, coverServer.origin]
    http.environment = environment
  }
}
