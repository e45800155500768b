import Foundation
import TestSupport

/// A catalog, and a stand-in for Open Library that the program is pointed at.
struct OnlineLibrary {
  typealias Entry = OpenLibraryStandIn.Entry

  let shelfie: Shelfie
  let site: OpenLibraryStandIn

  init(_ entries: [Entry]) throws {
    shelfie = try Shelfie()
    site = try OpenLibraryStandIn(entries)
    shelfie.environment.merge(site.environment) { $1 }
  }

  /// Imports the entries by title, author and ISBN.
  func importBooks(_ entries: [Entry]) throws {
    try importRows("title,author,isbn", entries.map { "\($0.title),\($0.author),\($0.isbn)" })
  }

  func importRows(_ header: String, _ rows: [String], as name: String = "books.csv") throws {
    try shelfie.run("import", shelfie.folder.write(name, ([header] + rows).joined(separator: "\n") + "\n"))
  }

  /// In the order of their ids.
  func books() throws -> [JSONDocument] {
    try shelfie.run("export", "--format", "json").json()["books"].array.sorted { $0["id"].int ?? 0 < $1["id"].int ?? 0 }
  }

  /// Which of the stand-in's first hundred pictures each book has.
  func covers() throws -> [Int?] {
    try books().map { book in
      let bytes = book["cover"].string.flatMap(FileManager.default.contents(atPath:)).map(Array.init)
      return bytes.flatMap { bytes in (0..<100).first { OpenLibraryStandIn.cover($0) == bytes } }
    }
  }

  /// The requests since the last call, covers aside.
  func takeLookups() -> [LoopbackServer.Request] { site.server.takeRequests().filter { $0.path.hasSuffix(".json") } }

  func historyLength() throws -> Int { try shelfie.json("history")["entries"].array.count }
}
