import HTTP

/// How this client introduces and paces itself, and which servers it trusts.
package struct NetworkSettings: Sendable {
  package struct BadVariable: Error, CustomStringConvertible {
    package let name: String
    package let expected: String

    package var description: String { "\(name) must be \(expected)" }
  }

  package var http: HTTPClient.Settings
  /// Whether the User-Agent has an email address, for which some services allow more requests.
  let givesEmail: Bool
  /// Divides the waits between requests to a server on this machine, such as a mirror or a test's stand-in.
  let localSpeedup: Int

  package init(environment: [String: String], version: String) throws(BadVariable) {
    let environment = environment.filter { !$1.isEmpty }
    let contact = environment["SHELFIE_CONTACT"]
    guard contact?.utf8.contains(where: { $0 < 32 || $0 == 127 }) != true else {
      throw BadVariable(name: "SHELFIE_CONTACT", expected: "one line of text, such as an email address")
    }
    guard let speedup = Int(environment["SHELFIE_LOCAL_SPEEDUP"] ?? "1"), speedup >= 1 else {
      throw BadVariable(name: "SHELFIE_LOCAL_SPEEDUP", expected: "a whole number, 1 or more")
    }
    (localSpeedup, givesEmail) = (speedup, contact?.contains("@") == true)
    http = HTTPClient.Settings(userAgent: "shelfie/\(version) (\(contact ?? "personal book catalog"))")
    http.environment = environment
    // Where the providers send requests for covers on to.
    http.publicDomains = ["archive.org", "googleusercontent.com"]
  }

  /// A provider's address, which the variable may replace. Unlike an address from a file, it may be a private one.
  package mutating func trustServer(_ variable: String, else standard: String) throws(BadVariable) -> WebAddress {
    guard let address = WebAddress(http.environment[variable] ?? standard) else {
      throw BadVariable(name: variable, expected: "an http or https URL")
    }
    http.trusted.insert(address.origin)
    return address
  }
}
