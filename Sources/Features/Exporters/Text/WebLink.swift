import Books
import Platform

/// An http or https address, spelled so that it cannot break out of a link in HTML or Markdown. It has no
/// name and password.
package struct WebLink: Hashable, Sendable {
  package let address: String

  package init?(_ text: String) {
    let start = text.prefix(8).lowercased()
    guard let scheme = ["http://", "https://"].first(where: start.hasPrefix) else { return nil }
    guard text.utf8.count > scheme.utf8.count else { return nil }
    address = PublicAddress.withoutLogin(text).percentEncoded(keeping: ":/?#@!$&*+,;=%")
  }
}
