import HTTP

/// An address to fetch a cover from.
package struct CoverSource: Sendable {
  package let address: WebAddress
  package let allowance: Allowance
  /// Whether it comes from the book's own cover URL, and not from a provider.
  package private(set) var isImported: Bool = false

  /// Its server sends a pale picture where it has no cover.
  package internal(set) var mayBePlaceholder: Bool = false

  private static let placeholders: [String] = ["/nophoto/", "/no-cover", "/nocover", "/no_cover", "/avatar_book"]

  package init(_ address: WebAddress, within allowance: Allowance = .other) {
    (self.address, self.allowance) = (address, allowance)
  }

  /// Best first: the imported URL at its largest size, then those that a lookup found, then any smaller sizes.
  package static func ranked(imported: String?, found: [String], providers: [any Provider]) -> [CoverSource] {
    var own = imported.map { sizes(of: $0, providers: providers) } ?? []
    for index in own.indices { own[index].isImported = true }
    let all = [own] + found.map { sizes(of: $0, providers: providers) }
    return all.compactMap(\.first) + all.flatMap { $0.dropFirst() }
  }

  /// Largest first. None for a known placeholder, and for anything but an http or https URL.
  private static func sizes(of url: String, providers: [any Provider]) -> [CoverSource] {
    guard let given = WebAddress(url), !placeholders.contains(where: given.path.lowercased().contains) else {
      return []
    }
    if let known = providers.lazy.compactMap({ $0.covers(at: given) }).first { return known }
    let larger = given.replacingPath(enlarged(given.path))
    return larger == given ? [CoverSource(given)] : [CoverSource(larger), CoverSource(given)]
  }

  /// Goodreads gives the size as a letter after a number, `/1447303603m/`, or as a suffix, `._SX98_.jpg`.
  private static func enlarged(_ path: String) -> String {
    var parts = path.split(separator: "/", omittingEmptySubsequences: false).map(String.init)
    guard let name = parts.popLast() else { return path }
    if let folder = parts.last, parts.dropLast().last == "books", "sm".contains(folder.last ?? " "),
      Int(folder.dropLast()) != nil
    {
      parts[parts.count - 1] = folder.dropLast() + "l"
    }
    let pieces = name.split(separator: ".", omittingEmptySubsequences: false)
    let kept = pieces.prefix(1) + pieces.dropFirst().filter { !($0.hasPrefix("_S") && $0.hasSuffix("_")) }
    return (parts + [kept.joined(separator: ".")]).joined(separator: "/")
  }
}
