/// Distinguishes a web address that anyone may open from one that carries the reader's credentials.
package enum PublicAddress {
  /// False for a path, for `https://ann:word@example.org/kim.pdf` and for `https://example.org/kim.pdf?token=1`.
  static func isSafeToShare(_ address: String) -> Bool {
    let start = address.prefix("https://".count).lowercased()
    guard start.hasPrefix("http://") || start.hasPrefix("https://") else { return false }
    return withoutLogin(address) == address && !hasSecretParameter(address)
  }

  /// The address without the name and password before its host.
  package static func withoutLogin(_ address: String) -> String {
    guard let (scheme, rest) = address.cut(at: "://") else { return address }
    guard let atSign = endOfLogin(in: rest) else { return address }
    return scheme + "://" + rest[rest.index(after: atSign)...]
  }

  /// The "@" that ends the login, in an address without its scheme.
  private static func endOfLogin(in address: String) -> String.Index? {
    let host = address.prefix { !"/?#".contains($0) }
    if let atSign = host.lastIndex(of: "@") { return atSign }

    // People leave a "/" or "?" in a password unescaped, as in "ann:wo/rd@example.org". So any text after a colon may
    // start a password, unless it is a port or part of an IPv6 address.
    let afterColon = host.drop { $0 != ":" }.dropFirst()
    let isRealHost = afterColon.allSatisfy(\.isNumber) || host.hasPrefix("[")
    if isRealHost { return nil }
    return address.lastIndex(of: "@")
  }

  private static func hasSecretParameter(_ address: String) -> Bool {
    let parameters = address.split { "?&;#".contains($0) }.dropFirst()
    return parameters.contains(where: isSecret)
  }

  /// `parameter` is such as "access_token=1". The last word of its name decides.
  private static func isSecret(_ parameter: Substring) -> Bool {
    guard let name = String(parameter).cut(at: "=")?.before else { return false }
    guard let lastWord = name.folded.pieces(between: " ").last else { return false }
    return secretNames.contains(lastWord) || secretEndings.contains(where: lastWord.hasSuffix)
  }

  private static let secretNames: Set<String> = ["pass", "pw", "pwd", "auth", "authorization", "sig", "jwt"]
  /// As in "access_token", "apikey" and "X-Amz-Signature".
  private static let secretEndings: [String] = [
    "password", "passwd", "passcode", "token", "key", "secret", "signature", "credential",
  ]
}
