import HTTP

/// How this client introduces and paces itself, and which servers it trusts.
package struct NetworkSettings: Sendable {
  /// An environment variable whose value cannot be used.
  package struct BadVariable: Error, CustomStringConvertible {
    package let name: String
    package let expected: String

    package var description: String { "\(name) must be \(expected)" }
  }

  package var http: HTTPClient.Settings
  /// Whether the User-Agent has an email address, for which some services allow more requests.
  let givesEmail: Bool
  /// Whether it has an email address or a URL, without which some services refuse.
  let givesContact: Bool
  /// Divides the waits between requests to a server on this machine, such as a mirror or a test's stand-in.
  let localSpeedup: Int

  package init(environment: [String: String], version: String) throws(BadVariable) {
    let environment = environment.filter { !$0.value.isEmpty }

    let contact = environment["SHELFIE_CONTACT"] ?? "personal book catalog"
    guard !contact.utf8.contains(where: Self.isControlCharacter) else {
      throw BadVariable(name: "SHELFIE_CONTACT", expected: "one line of text, such as an email address")
    }
    givesEmail = contact.contains("@")
    givesContact = givesEmail || contact.contains("http")

    let speedupText = environment["SHELFIE_LOCAL_SPEEDUP"] ?? "1"
    guard let speedup = Int(speedupText), speedup >= 1 else {
      throw BadVariable(name: "SHELFIE_LOCAL_SPEEDUP", expected: "a whole number, 1 or more")
    }
    localSpeedup = speedup

    http = HTTPClient.Settings(userAgent: "shelfie/\(version) (\(contact))")
    http.environment = environment
    // The providers redirect requests for covers to these.
    http.publicDomains = ["archive.org", "googleusercontent.com"]
  }

  private static func isControlCharacter(_ byte: UInt8) -> Bool {
    byte < UInt8(ascii: " ") || byte == UInt8(ascii: "\u{7F}")
  }

  /// A provider's address, which the variable may replace. Unlike an address from a file, it may be a private one.
  package mutating func trustServer(_ variable: String, else standard: String) throws(BadVariable) -> WebAddress {
    let url = http.environment[variable] ?? standard
    guard let address = WebAddress(url) else {
      throw BadVariable(name: variable, expected: "an http or https URL")
    }
    http.trusted.insert(address.origin)
    return address
  }
}
