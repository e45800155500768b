import HTTP

/// Where to fetch the cover that a URL names, at its best size.
package struct CoverSource: Hashable, Sendable {
  package let address: WebAddress
  package let service: Fetcher.Service
  /// The URL as it was given, when `address` is a guess at a larger picture.
  package let smaller: WebAddress?

  /// Nil for a known placeholder, and for anything but an http or https URL.
  package init?(_ url: String, settings: NetworkSettings) {
    guard let given = WebAddress(url), !Self.placeholders.contains(where: given.path.lowercased().contains) else {
      return nil
    }
    let isOpenLibrary = given.origin.host == "covers.openlibrary.org" || given.origin == settings.coverServer.origin
    let parts = given.path.split(separator: "/").suffix(3).map(String.init)
    if isOpenLibrary, parts.count == 3, ["a", "b", "w"].contains(parts[0]) {
      guard let path = Self.openLibraryPath(parts) else { return nil }
      address = settings.coverServer.appending(path).setting(["default": "false"])
      service = parts[1] == "id" || parts[1] == "olid" ? .covers : .coversByISBN
      smaller = nil
    } else {
      address = given.replacingPath(Self.enlarged(given.path))
      service = .other
      smaller = address == given ? nil : given
    }
  }

  private static let placeholders: [String] = ["/nophoto/", "/no-cover", "/nocover", "/no_cover", "/avatar_book"]

  /// From `b`, `id` and `123-M.jpg`. Ids such as `-1` and `None` mean that there is no cover.
  private static func openLibraryPath(_ parts: [String]) -> String? {
    var value = parts[2].prefix { $0 != "." }
    if ["-S", "-M", "-L"].contains(value.suffix(2)) { value.removeLast(2) }
    guard parts[1] != "id" || Int(value) ?? 0 > 0 else { return nil }
    return "/\(parts[0])/\(parts[1])/\(value)-L.jpg"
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
