import HTTP

/// A list of books that may come in pages, such as a Goodreads shelf's RSS feed or a shelf of a reading log.
package struct Feed: Sendable {
  /// Its query may hold a personal key, so only its `description` is ever shown.
  package let address: WebAddress
  /// The shelf of an Open Library reading log, which its replies do not state.
  package let logShelf: String?
  private(set) var allowance: Allowance = .other

  private static let logShelves: [String] = ["want-to-read", "currently-reading", "already-read", "stopped-reading"]
  private static let openLibraryHosts: [String] = ["openlibrary.org", "www.openlibrary.org"]
  /// In bytes.
  private static let largestPage: Int = 64 << 20

  /// The feeds behind an address that a reader copied. An address that no rule knows is taken to be a feed itself.
  package static func behind(_ address: WebAddress, openLibrary: OpenLibrary) -> [Feed] {
    let parts = address.path.split(separator: "/").map(String.init)

    if let feed = goodreadsShelf(at: address, parts: parts) { return [feed] }
    if let feeds = readingLog(at: address, parts: parts, openLibrary: openLibrary) { return feeds }
    return [Feed(address: address, logShelf: nil)]
  }

  /// Whether it holds only some of the reader's books on that site.
  package var isOneShelf: Bool {
    if logShelf != nil { return true }
    guard let shelf = address.parameter("shelf") else { return false }
    return !shelf.isEmpty && !shelf.contains("ALL")
  }

  /// Pages count from 1. A private list gives status 403.
  package func page(_ number: Int, with fetcher: Fetcher) throws(FetchError) -> [UInt8] {
    let needsNumber = number != 1 || address.parameter("page") != nil
    let pageAddress = needsNumber ? address.setting(["page": String(number)]) : address
    let body = try fetcher.body(of: pageAddress, within: allowance, limit: Self.largestPage, isForbiddenFinal: true)

    // The personal key is taken out, since a feed links to itself, and a message about a bad page quotes from it.
    guard let key = address.parameter("key"), !key.isEmpty else { return body }
    return body.replacing(Array("key=\(key)".utf8), with: Array("key=".utf8))
  }

  /// The page `/review/list/12-ann` has the feed `/review/list_rss/12-ann`.
  private static func goodreadsShelf(at address: WebAddress, parts: [String]) -> Feed? {
    guard parts.dropLast().suffix(2) == ["review", "list"] else { return nil }

    var feedParts = parts
    feedParts[parts.count - 2] = "list_rss"
    return Feed(address: address.replacingPath(path(feedParts)), logShelf: nil)
  }

  /// The page `/people/ann/books/already-read` has the feed `/people/ann/books/already-read.json`. The page of a whole
  /// reading log, `/people/ann`, stands for all its shelves.
  private static func readingLog(at address: WebAddress, parts: [String], openLibrary: OpenLibrary) -> [Feed]? {
    var parts = parts
    if let last = parts.last, last.hasSuffix(".json") {
      parts[parts.count - 1].removeLast(".json".count)
    }

    guard let people = parts.firstIndex(of: "people"), people + 1 < parts.count else { return nil }
    let user = parts[people + 1]
    guard let shelves = logShelves(in: Array(parts[(people + 2)...])) else { return nil }

    let server =
      if openLibraryHosts.contains(address.origin.host) {
        openLibrary.server
      } else {
        address.replacingPath(path(parts[..<people]))
      }

    return shelves.map { shelf in
      let feed = server.appending("/people/\(user)/books/\(shelf).json")
      return Feed(address: feed, logShelf: shelf, allowance: openLibrary.allowance)
    }
  }

  /// The shelves that the rest of a path after `/people/NAME` stands for.
  private static func logShelves(in rest: [String]) -> [String]? {
    if rest.isEmpty || rest == ["books"] { return logShelves }

    guard rest.count == 2, rest[0] == "books", logShelves.contains(rest[1]) else { return nil }
    return [rest[1]]
  }

  private static func path(_ parts: some Sequence<String>) -> String { parts.map { "/" + $0 }.joined() }
}
