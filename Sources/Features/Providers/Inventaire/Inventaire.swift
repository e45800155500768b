import Books
import HTTP
import JSON

/// Inventaire's editions, by ISBN. It has covers, many of them of books that are not in English, and no synopses.
package struct Inventaire: Provider {
  package static let name: String = "Inventaire"
  package static let fields: FieldSet? = FieldSet(fields: [.coverFile, .title])

  private static let lookups: Allowance = Allowance(for: .lookups, interval: .seconds(1))
  private let server: WebAddress

  package init(_ settings: inout NetworkSettings) throws {
    server = try settings.trustServer("SHELFIE_INVENTAIRE_URL", else: "https://inventaire.io")
  }

  package func listings(of kind: Question.Kind, id: String, gaps: FieldSet, with fetcher: Fetcher) throws(FetchError)
    -> [Listing]
  {
    let address = server.appending("/api/entities").setting(["action": "by-uris", "uris": "isbn:" + id])
    let reply = try fetcher.json(at: address, within: Self.lookups) {
      JSONValue(reply: $0).flatMap { $0.has("entities") ? $0 : nil }
    }
    // The edition's key may differ from what was asked.
    return reply["entities"].members.prefix(1).map(\.value).map { edition in
      var listing = Listing(id: nil)
      listing.title = edition["claims"]["wdt:P1476"].elements.first?.text?.tidied
      listing.coverURL = edition["image"]["url"].text.map { $0.hasPrefix("/") ? server.appending($0).text : $0 }
      return listing
    }
  }

  package func listings(titled: String, by: String, with: Fetcher) -> [Listing] { [] }

  package func covers(at address: WebAddress) -> [CoverSource]? {
    guard address.origin == server.origin, address.path.includes("/img/entities/") else { return nil }
    return [CoverSource(address, within: Allowance(for: .covers, interval: .milliseconds(500), burst: 10))]
  }

  package func seconds(toAsk kind: Question.Kind) -> Double { kind == .isbn ? 1 : 0 }
}
