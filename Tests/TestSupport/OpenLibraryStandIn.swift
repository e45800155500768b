import Foundation
import Synchronization

/// A loopback server that answers as Open Library and its cover server are documented to, faults included.
package final class OpenLibraryStandIn: Sendable {
  package typealias Request = LoopbackServer.Request
  package typealias Reply = LoopbackServer.Reply

  /// A work with one edition and one author, whose ids all have the entry's number.
  package struct Entry: Sendable {
    package let number: Int
    package var title: String
    package var author: String
    /// For a translation, what the work and its author are called, where `title` and `author` are the edition's.
    package var original: (title: String, author: String)?
    package var description: String?
    package var subjects: [String] = ["Fantasy fiction"]
    package var editionCover: Int?
    package var workCover: Int?
    /// What the edition points to, which may be a redirect.
    package var workID: String

    package init(_ number: Int, title: String? = nil, author: String? = nil) {
      self.number = number
      self.title = title ?? "The Tale of \(Self.word(number))"
      self.author = author ?? "Ann \(Self.word(number))son"
      description = "Synopsis \(number)."
      editionCover = number
      workID = "OL\(number)W"
    }

    package var isbn: String {
      let body = String(978_000_000_000 + number)
      let sum = body.utf8.enumerated().reduce(0) { $0 + Int($1.element - 48) * ($1.offset % 2 == 0 ? 1 : 3) }
      return body + String((10 - sum % 10) % 10)
    }

    package var goodreadsID: String { String(9000 + number) }

    private static func word(_ number: Int) -> String {
      let syllables = ["bao", "cel", "dim", "fur", "gon", "hax", "jiv", "kop", "lut", "mey"]
      return String(number).utf8.map { syllables[Int($0 - 48)] }.joined().capitalized
    }
  }

  package struct Contents: Sendable {
    package var entries: [Entry] = []
    /// From one bare id to another.
    package var redirects: [String: String] = [:]
    package var missingCovers: Set<Int> = []
    /// Whether searches may be joined with OR, which is not documented. If not, they find nothing.
    package var canJoin: Bool = true
    /// Sees each request first, and may answer in the server's place.
    package var intercept: @Sendable (Request) -> Reply? = { _ in nil }
  }

  private final class Shared: Sendable {
    let contents: Mutex<Contents> = Mutex(Contents())
  }

  package let server: LoopbackServer
  private let shared: Shared = Shared()

  package init(_ entries: [Entry] = []) throws {
    server = try LoopbackServer { [shared] request in
      let contents = shared.contents.withLock { $0 }
      return contents.intercept(request) ?? contents.reply(to: request)
    }
    contents.entries = entries
  }

  package var contents: Contents {
    get { shared.contents.withLock { $0 } }
    set { shared.contents.withLock { $0 = newValue } }
  }

  /// Points the program here, and shortens its waits.
  package var environment: [String: String] {
    [
      "SHELFIE_OPENLIBRARY_URL": server.url, "SHELFIE_COVERS_URL": server.url, "SHELFIE_OFFLINE": "",
      "SHELFIE_LOCAL_SPEEDUP": "500",
    ]
  }

  /// A small grey picture, different for each id.
  package static func cover(_ id: Int) -> [UInt8] {
    // A GIF that clears its table before each pixel needs no compression.
    let (width, height): (UInt8, UInt8) = (12, 18)
    let pixels = (0..<Int(width * height)).map { UInt8(id >> ($0 % 24) & 1 == 1 ? 100 : 10) }
    let greys = (0..<128).flatMap { [UInt8](repeating: UInt8($0), count: 3) }
    let screen: [UInt8] = Array("GIF89a".utf8) + [width, 0, height, 0, 0x86, 0, 0]
    let image: [UInt8] = [0x2C, 0, 0, 0, 0, width, 0, height, 0, 0, 7]
    let codes: [UInt8] = pixels.flatMap { [2, 128, $0] }
    return Array([screen, greys, image, codes, [1, 129, 0, 0x3B]].joined())
  }

  /// What the cover server sends for a missing cover, unless it is asked not to.
  package static let blankGIF: [UInt8] =
    Array("GIF89a".utf8) + [
      1, 0, 1, 0, 0x80, 0, 0, 255, 255, 255, 0, 0, 0, 0x2C, 0, 0, 0, 0, 1, 0, 1, 0, 0, 2, 2, 0x44, 1, 0, 0x3B,
    ]
}
