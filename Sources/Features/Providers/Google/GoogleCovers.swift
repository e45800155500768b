import Books
import HTTP
import JSON

/// Google Books' Dynamic Links, which need no key and give only a cover for an ISBN.
package struct GoogleCovers: Provider {
  package static let name: String = "Google Books"
  package static let keyPrefix: String = "Google Books links/"
  package static let fields: FieldSet? = FieldSet(.coverFile)

  /// No rate is published. Requests this far apart are known to pass.
  private static let lookups: Allowance = Allowance(for: .lookups, interval: .milliseconds(1500))
  private static let pictures: Allowance = Allowance(for: .covers, interval: .milliseconds(500), burst: 10)
  private let server: WebAddress

  package init(_ settings: inout NetworkSettings) throws {
    server = try settings.trustServer("SHELFIE_GOOGLE_URL", else: "https://books.google.com")
  }

  package func listings(of kind: Question.Kind, id: String, gaps: FieldSet, with fetcher: Fetcher) throws(FetchError)
    -> [Listing]
  {
    let address = server.appending("/books").setting(["bibkeys": "ISBN:" + id, "jscmd": "viewapi", "callback": "x"])
    let reply = try fetcher.json(at: address, within: Self.lookups) { body in
      guard body.starts(with: "x(".utf8), let end = body.lastIndex(of: UInt8(ascii: ")")) else { return nil }
      return JSONValue(reply: body[..<end].dropFirst(2))
    }
    var listing = Listing(id: nil)
    listing.coverURL = reply["ISBN:" + id]["thumbnail_url"].text
    return listing.coverURL == nil ? [] : [listing]
  }

  package func listings(titled: String, by: String, with: Fetcher) -> [Listing] { [] }

  /// Larger zooms may give a page from inside, or a placeholder. `fife` enlarges the thumbnail as far as it goes.
  package func covers(at address: WebAddress) -> [CoverSource]? {
    guard address.origin == server.origin || address.origin.host.hasPrefix("books.google."),
      address.path.hasPrefix("/books"), address.parameter("img") != nil
    else { return nil }
    var plain = address.moved(to: server, dropping: ["edge", "imgtk", "fife"])
    // A signature covers the zoom.
    if address.parameter("sig") == nil { plain = plain.setting(["zoom": "1"]) }
    return [plain.setting(["fife": "w800"]), plain].map { address in
      var source = CoverSource(address, within: Self.pictures)
      source.mayBePlaceholder = true
      return source
    }
  }

  package func seconds(toAsk kind: Question.Kind) -> Double { kind == .isbn ? 1.5 : 0 }
}
