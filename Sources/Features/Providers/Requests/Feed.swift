import HTTP

/// A list of books that may come in pages, such as a Goodreads shelf's RSS feed or a shelf of a reading log.
package struct Feed: Sendable {
  /// Its query may hold a personal key, so only its `description` is ever shown.
  package let address: WebAddress
  /// The shelf of an Open Library reading log, which its replies do not state.
  package let logShelf: String?
  private(set) var allowance: Allowance = .other

  private static let logShelves: [String] = ["want-to-read", "currently-reading", "already-read", "stopped-reading"]

  /// The feeds behind an address that a reader copied. The page of a whole reading log stands for all its shelves.
  package static func behind(_ address: WebAddress, openLibrary: OpenLibrary) -> [Feed] {
    var parts = address.path.split(separator: "/").map(String.init)
    if parts.dropLast().suffix(2) == ["review", "list"] {
      parts[parts.count - 2] = "list_rss"
      return [Feed(address: address.replacingPath(path(parts)), logShelf: nil)]
    }
    if parts.last?.hasSuffix(".json") == true { parts[parts.count - 1].removeLast(".json".count) }
    let root = parts.prefix { $0 != "people" }
    let tail = parts.dropFirst(root.count + 2)
    guard parts.count >= root.count + 2, let shelves = logShelves(in: Array(tail)) else {
      return [Feed(address: address, logShelf: nil)]
    }
    let isOpenLibrary = ["openlibrary.org", "www.openlibrary.org"].contains(address.origin.host)
    let server = isOpenLibrary ? openLibrary.server : address.replacingPath(path(root))
    return shelves.map {
      Feed(
        address: server.appending("/people/\(parts[root.count + 1])/books/\($0).json"), logShelf: $0,
        allowance: openLibrary.allowance)
    }
  }

  /// Whether it holds only some of the reader's books on that site.
  package var isOneShelf: Bool {
    logShelf != nil || address.parameter("shelf").map { !$0.isEmpty && !$0.contains("ALL") } ?? false
  }

  /// Pages count from 1. A private list gives status 403.
  package func page(_ number: Int, with fetcher: Fetcher) throws(FetchError) -> [UInt8] {
    let isPlain = number == 1 && address.parameter("page") == nil
    let body = try fetcher.body(
      of: isPlain ? address : address.setting(["page": String(number)]), within: allowance,
      limit: 64 << 20, isForbiddenFinal: true)
    // A feed links to itself, and a message about a bad page quotes from it.
    guard let key = address.parameter("key"), !key.isEmpty else { return body }
    return body.replacing(Array("key=\(key)".utf8), with: Array("key=".utf8))
  }

  /// The shelves that the rest of a path after `/people/NAME` stands for.
  private static func logShelves(in rest: [String]) -> [String]? {
    guard rest.count == 2, rest[0] == "books" else { return rest.isEmpty || rest == ["books"] ? logShelves : nil }
    return logShelves.contains(rest[1]) ? [rest[1]] : nil
  }

  private static func path(_ parts: some Sequence<String>) -> String { parts.map { "/" + $0 }.joined() }
}
