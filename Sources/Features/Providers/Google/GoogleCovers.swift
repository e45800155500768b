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
    let key = "ISBN:" + id
    let address = server.appending("/books").setting(["bibkeys": key, "jscmd": "viewapi", "callback": "x"])
    let reply = try fetcher.json(at: address, within: Self.lookups, read: Self.argumentOfCallback)
    guard let coverURL = reply[key]["thumbnail_url"].text else { return [] }

    var listing = Listing(id: nil)
    listing.coverURL = coverURL
    return [listing]
  }

  /// The reply is a script that calls the callback: `x({…});`.
  private static func argumentOfCallback(in body: [UInt8]) -> JSONValue? {
    let opening = "x(".utf8
    guard body.starts(with: opening), let end = body.lastIndex(of: UInt8(ascii: ")")) else { return nil }
    return JSONValue(reply: body[..<end].dropFirst(opening.count))
  }

  package func listings(titled: String, by: String, with: Fetcher) -> [Listing] { [] }

  /// Larger zooms may give a page from inside, or a placeholder. `fife` enlarges the thumbnail as far as it goes.
  package func covers(at address: WebAddress) -> [CoverSource]? {
    let isGoogle = address.origin == server.origin || address.origin.host.hasPrefix("books.google.")
    let isPicture = address.path.hasPrefix("/books") && address.parameter("img") != nil
    guard isGoogle, isPicture else { return nil }

    var thumbnail = address.moved(to: server, dropping: ["edge", "imgtk", "fife"])
    // The zoom of a signed address cannot be changed.
    if address.parameter("sig") == nil { thumbnail = thumbnail.setting(["zoom": "1"]) }
    let enlarged = thumbnail.setting(["fife": "w800"])

    return [enlarged, thumbnail].map { address in
      var source = CoverSource(address, within: Self.pictures)
      source.mayBePlaceholder = true
      return source
    }
  }

  package func seconds(toAsk kind: Question.Kind) -> Double { kind == .isbn ? 1.5 : 0 }
}
