import HTTP

/// A list of books that comes in pages: a Goodreads shelf's RSS feed, or a shelf of an Open Library reading log.
package struct Feed: Equatable, Sendable {
  /// The first page. Its query may hold a personal key, so only its `description` is ever shown.
  package let address: WebAddress
  package let service: Fetcher.Service
  /// The reading log's shelf, which its replies do not state.
  package let shelf: String?
  /// Tells this list from others, and holds no secret.
  package let name: String

  private static let shelves: [String] = ["want-to-read", "currently-reading", "already-read", "stopped-reading"]

  /// The feeds behind an address that a reader copied. The page of a whole reading log stands for all its shelves.
  package static func behind(_ address: WebAddress, settings: NetworkSettings) -> [Feed] {
    var parts = address.path.split(separator: "/").map(String.init)
    if let last = parts.last, last.hasSuffix(".json") { parts[parts.count - 1].removeLast(5) }
    if let people = parts.lastIndex(of: "people"), parts.count > people + 1,
      ["books"].starts(with: parts.dropFirst(people + 2).prefix(1)), parts.count <= people + 4
    {
      let isOpenLibrary = ["openlibrary.org", "www.openlibrary.org"].contains(address.origin.host)
      let root = isOpenLibrary ? settings.server : address.replacingPath(parts[..<people].map { "/" + $0 }.joined())
      let user = parts[people + 1]
      return (parts.count == people + 4 ? [parts[people + 3]] : shelves).map { shelf in
        Feed(
          address: root.appending("/people/\(user)/books/\(shelf).json"), service: .api, shelf: shelf,
          name: "openlibrary-\(user)")
      }
    }
    guard parts.count >= 3, parts[parts.count - 3] == "review", ["list", "list_rss"].contains(parts[parts.count - 2])
    else { return [] }
    let user = parts[parts.count - 1].prefix { $0 != "-" && $0 != "." }
    parts[parts.count - 2] = "list_rss"
    let shelf = address.parameter("shelf").flatMap { $0.isEmpty || $0.contains("ALL") ? nil : "-" + $0 } ?? ""
    let path = parts.map { "/" + $0 }.joined()
    return [Feed(address: address.replacingPath(path), service: .other, shelf: nil, name: "goodreads-\(user)\(shelf)")]
  }

  /// Pages count from 1. A private list gives status 403.
  package func page(_ number: Int, with fetcher: Fetcher) throws(FetchError) -> [UInt8] {
    try fetcher.body(of: address.setting(["page": String(number)]), from: service, isForbiddenFinal: true)
  }
}
