/// Tells a web address that anyone may open from one that carries the reader's credentials.
package enum PublicAddress {
  /// False for a path, for `https://ann:word@example.org/kim.pdf` and for `https://example.org/kim.pdf?token=1`.
  static func isSafeToShare(_ address: String) -> Bool {
    let start = address.prefix(8).lowercased()
    guard start.hasPrefix("http://") || start.hasPrefix("https://") else { return false }
    return withoutLogin(address) == address && !hasSecretParameter(address)
  }

  /// The address without the name and password before its host.
  package static func withoutLogin(_ address: String) -> String {
    guard let (scheme, rest) = address.cut(at: "://") else { return address }
    // People leave a "/" or "?" in a password as it is, so whatever follows a name and a colon may be one.
    let host = rest.prefix { !"/?#".contains($0) }
    let afterColon = host.drop { $0 != ":" }.dropFirst()
    let isPort = afterColon.allSatisfy(\.isNumber) || host.hasPrefix("[")
    let login = host.contains("@") || isPort ? host : rest[...]
    guard let mark = login.lastIndex(of: "@") else { return address }
    return scheme + "://" + rest[rest.index(after: mark)...]
  }

  private static func hasSecretParameter(_ address: String) -> Bool {
    let parameters = address.split { "?&;#".contains($0) }.dropFirst()
    return parameters.contains { parameter in
      guard let name = String(parameter).cut(at: "=")?.before.folded, let lastWord = name.pieces(between: " ").last
      else { return false }
      return secretNames.contains(lastWord) || secretEndings.contains(where: lastWord.hasSuffix)
    }
  }

  private static let secretNames: Set<String> = ["pass", "pw", "pwd", "auth", "authorization", "sig", "jwt"]
  /// As in "access_token", "apikey" and "X-Amz-Signature".
  private static let secretEndings: [String] = [
    "password", "passwd", "passcode", "token", "key", "secret", "signature", "credential",
  ]
}
