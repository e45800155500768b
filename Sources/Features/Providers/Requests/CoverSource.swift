import HTTP

/// An address to fetch a cover from.
package struct CoverSource: Sendable {
  package let address: WebAddress
  package let allowance: Allowance
  /// Whether it comes from the book's own cover URL, and not from a provider.
  package private(set) var isImported: Bool = false

  /// Its server sends a pale picture where it has no cover.
  package internal(set) var mayBePlaceholder: Bool = false

  /// Where the picture is as it was uploaded, which is often larger.
  var original: WebAddress?
  package private(set) var isOriginal: Bool = false

  /// Parts of the paths at which sites keep the picture that they show for a missing cover.
  private static let placeholders: [String] = ["/nophoto/", "/no-cover", "/nocover", "/no_cover", "/avatar_book"]

  package init(_ address: WebAddress, within allowance: Allowance = .other) {
    self.address = address
    self.allowance = allowance
  }

  /// This source, after its original if it has one.
  package var originalFirst: [CoverSource] {
    guard let original else { return [self] }
    var larger = CoverSource(original, within: allowance)
    larger.isImported = isImported
    larger.isOriginal = true
    return [larger, self]
  }

  /// Best first: the imported URL at its largest size, then those that a lookup found, then any smaller sizes.
  package static func ranked(imported: String?, found: [String], providers: [any Provider]) -> [CoverSource] {
    var own: [CoverSource] = []
    if let imported { own = sizes(of: imported, providers: providers) }
    for index in own.indices {
      own[index].isImported = true
    }

    let covers = [own] + found.map { sizes(of: $0, providers: providers) }
    let largest = covers.compactMap(\.first)
    let smaller = covers.flatMap { $0.dropFirst() }
    return largest + smaller
  }

  /// Largest first. None for a known placeholder, and for anything but an http or https URL.
  private static func sizes(of url: String, providers: [any Provider]) -> [CoverSource] {
    guard let given = WebAddress(url) else { return [] }

    let isPlaceholder = placeholders.contains(where: given.path.lowercased().contains)
    guard !isPlaceholder else { return [] }

    for provider in providers {
      if let sources = provider.covers(at: given) { return sources }
    }

    let larger = given.replacingPath(enlarged(given.path))
    if larger == given { return [CoverSource(given)] }
    return [CoverSource(larger), CoverSource(given)]
  }

  /// The path of a Goodreads cover at its largest size. Goodreads gives the size in the folder or in the file's name.
  private static func enlarged(_ path: String) -> String {
    var folders = path.split(separator: "/", omittingEmptySubsequences: false).map(String.init)
    guard let name = folders.popLast() else { return path }

    if let folder = folders.last, folders.dropLast().last == "books", isSmallSize(folder) {
      folders[folders.count - 1] = folder.dropLast() + "l"
    }
    return (folders + [withoutSize(name)]).joined(separator: "/")
  }

  /// A number and then "s" or "m", as in `/books/1447303603m/`.
  private static func isSmallSize(_ folder: String) -> Bool {
    guard let size = folder.last, size == "s" || size == "m" else { return false }
    return Int(folder.dropLast()) != nil
  }

  /// `555.jpg` for `555._SX98_.jpg`.
  private static func withoutSize(_ fileName: String) -> String {
    let pieces = fileName.split(separator: ".", omittingEmptySubsequences: false)
    let suffixes = pieces.dropFirst().filter { suffix in
      let isSize = suffix.hasPrefix("_S") && suffix.hasSuffix("_")
      return !isSize
    }
    return (pieces.prefix(1) + suffixes).joined(separator: ".")
  }
}
