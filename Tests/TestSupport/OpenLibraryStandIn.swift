import Foundation
import Synchronization

/// A loopback server that answers as Open Library and its cover server are documented to, faults included.
///
/// A test fills it with entries, points the program at it with `environment`, and may change `contents` at any time:
///
///     let site = try OpenLibraryStandIn([OpenLibraryStandIn.Entry(1)])
///     try shelfie.run("enrich", environment: site.environment)
///     site.contents.intercept = { _ in .text("Down", status: 500) }
package final class OpenLibraryStandIn: Sendable {
  package typealias Request = LoopbackServer.Request
  package typealias Reply = LoopbackServer.Reply

  /// The books that the server has, and how it behaves.
  package struct Contents: Sendable {
    package var entries: [Entry] = []
    /// Ids that redirect to other ids, such as `["OL90W": "OL1W"]`.
    package var redirects: [String: String] = [:]
    /// The ids of covers that entries name but the cover server lacks.
    package var missingCovers: Set<Int> = []
    /// The pictures as they were uploaded, by cover id, where they differ from the large size.
    package var originals: [Int: [UInt8]] = [:]
    /// Whether searches may be joined with OR, which is not documented. If not, they find nothing.
    package var canJoin: Bool = true
    /// Sees each request first, and may answer in the server's place.
    package var intercept: @Sendable (Request) -> Reply? = { _ in nil }
  }

  /// The contents, in an object that the server's threads can hold without keeping the stand-in alive.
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

  /// The variables that point the program at this server and shorten its waits.
  package var environment: [String: String] {
    [
      "SHELFIE_OPENLIBRARY_URL": server.url,
      "SHELFIE_COVERS_URL": server.url,
      "SHELFIE_OFFLINE": "",
      "SHELFIE_LOCAL_SPEEDUP": "500",
    ]
  }

  /// A small grey GIF, different for each id: its pixels repeat the id's lowest 24 bits, lighter where a bit is set.
  package static func cover(_ id: Int) -> [UInt8] {
    let width: UInt8 = 12
    let height: UInt8 = 18
    let greyCount: UInt8 = 128

    // The screen descriptor, which announces a colour table of 128 entries, and that table.
    var gif = Array("GIF89a".utf8)
    gif += [width, 0, height, 0, 0x86, 0, 0]
    for grey in 0..<greyCount {
      gif += [grey, grey, grey]
    }

    // The image descriptor, and the number of bits in a pixel. LZW codes then have eight bits.
    gif += [0x2C, 0, 0, 0, 0, width, 0, height, 0, 0, 7]

    // Each pixel is a block of two codes. Clearing the LZW table before each one avoids any need to compress.
    let clearCode = greyCount
    let endCode = greyCount + 1
    for pixel in 0..<Int(width * height) {
      let bit = (id >> (pixel % 24)) & 1
      let grey: UInt8 = bit == 1 ? 100 : 10
      gif += [2, clearCode, grey]
    }

    // The last block, the end of the blocks and the trailer.
    gif += [1, endCode, 0, 0x3B]
    return gif
  }

  /// The GIF of one pixel that the cover server sends for a missing cover, unless it is asked not to.
  package static let blankGIF: [UInt8] =
    Array("GIF89a".utf8) + [
      1, 0, 1, 0, 0x80, 0, 0, 255, 255, 255, 0, 0, 0, 0x2C, 0, 0, 0, 0, 1, 0, 1, 0, 0, 2, 2, 0x44, 1, 0, 0x3B,
    ]
}
