import Foundation
import TestSupport

/// A catalog, and a stand-in for Open Library that the program is pointed at.
struct OnlineLibrary {
  typealias Entry = OpenLibraryStandIn.Entry

  let shelfie: Shelfie
  let site: OpenLibraryStandIn

  /// An empty catalog, and a stand-in that has these entries.
  init(_ entries: [Entry]) throws {
    shelfie = try Shelfie()
    site = try OpenLibraryStandIn(entries)
    shelfie.environment.merge(site.environment) { _, siteValue in siteValue }
  }

  /// Imports the entries by title, author and ISBN.
  func importBooks(_ entries: [Entry]) throws {
    try importRows("title,author,isbn", entries.map { "\($0.title),\($0.author),\($0.isbn)" })
  }

  /// Saves the lines as `books.csv` and imports that file.
  func importRows(_ header: String, _ rows: [String]) throws {
    let csv = ([header] + rows).joined(separator: "\n") + "\n"
    try shelfie.run("import", shelfie.folder.write("books.csv", csv))
  }

  /// The catalog's books, in the order of their ids.
  func books() throws -> [JSONDocument] { try shelfie.booksByID() }

  /// For each book, the stand-in's id of its cover, or nil if it has no cover. Only the first hundred ids are known,
  /// and any other picture gives -1.
  func covers() throws -> [Int?] {
    try books().map { book in
      guard let bytes = try shelfie.cover(of: book) else { return nil }
      return (0..<100).first { id in OpenLibraryStandIn.cover(id) == bytes } ?? -1
    }
  }

  /// Returns the recorded requests that were not for covers, and forgets all requests.
  func takeLookups() -> [LoopbackServer.Request] {
    site.server.takeRequests().filter { $0.path.hasSuffix(".json") }
  }
}
