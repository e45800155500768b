/// An http or https address, spelled so that it cannot break out of a link in HTML or Markdown.
package struct WebLink: Hashable, Sendable {
  package let address: String

  package init?(_ text: String) {
    let start = text.prefix(8).lowercased()
    guard let scheme = ["http://", "https://"].first(where: start.hasPrefix), text.utf8.count > scheme.utf8.count
    else { return nil }
    address = text.percentEncoded(keeping: "-._~:/?#@!$&*+,;=%")
  }
}

extension String {
  /// With every byte encoded but ASCII letters, digits and the given punctuation.
  func percentEncoded(keeping punctuation: String = "-._~") -> String {
    var encoded: [UInt8] = []
    encoded.put(text: self, where: { !(($0 | 0x20) &- 97 < 26 || $0 &- 48 < 10 || punctuation.utf8.contains($0)) }) {
      $0.put("%")
      $0.put(hex: $1)
    }
    return String(decoding: encoded, as: UTF8.self)
  }
}
