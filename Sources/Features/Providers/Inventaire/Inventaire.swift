import Books
import HTTP
import JSON
import Matching

/// Inventaire's editions, by ISBN. It has covers, many of them of books that are not in English, and no synopses.
package struct Inventaire: Provider {
  package static let name: String = "Inventaire"
  package static let fields: FieldSet? = FieldSet(fields: [.coverFile, .title])

  private static let lookups: Allowance = Allowance(for: .lookups, interval: .seconds(1))
  private static let pictures: Allowance = Allowance(for: .covers, interval: .milliseconds(500), burst: 10)
  /// Wikidata's property for a title.
  private static let titleProperty: String = "wdt:P1476"

  private let server: WebAddress

  package init(_ settings: inout NetworkSettings) throws {
    server = try settings.trustServer("SHELFIE_INVENTAIRE_URL", else: "https://inventaire.io")
  }

  package func listings(of kind: Question.Kind, id: String, gaps: FieldSet, with fetcher: Fetcher) throws(FetchError)
    -> [Listing]
  {
    let address = server.appending("/api/entities").setting(["action": "by-uris", "uris": "isbn:" + id])
    let reply = try fetcher.json(at: address, within: Self.lookups) { JSONValue(reply: $0, having: "entities") }

    // The edition's key may differ from what was asked.
    guard let edition = reply["entities"].members.first?.value else { return [] }

    var listing = Listing(id: nil)
    listing.title = edition["claims"][Self.titleProperty].elements.first?.text?.tidied
    if let url = edition["image"]["url"].text {
      listing.coverURL = url.hasPrefix("/") ? server.appending(url).text : url
    }
    return [listing]
  }

  package func listings(titled: SearchTerms, with: Fetcher) -> [Listing] { [] }

  package func covers(at address: WebAddress) -> [CoverSource]? {
    guard address.origin == server.origin, address.path.includes("/img/entities/") else { return nil }
    return [CoverSource(address, within: Self.pictures)]
  }

  package func seconds(toAsk kind: Question.Kind) -> Double { kind == .isbn ? 1 : 0 }
}
