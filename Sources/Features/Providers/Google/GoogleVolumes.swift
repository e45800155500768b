import Books
import HTTP
import JSON
import Matching

/// Google Books' volumes API, which has synopses and searches by title, and answers only with a key.
package struct GoogleVolumes: Provider {
  package static let name: String = GoogleCovers.name

  private static let lookups: Allowance = Allowance(for: .lookups, interval: .seconds(1))
  private let server: WebAddress
  private let key: String
  private let plainText: (String) -> String

  /// Nil if no key is set. `plainText` reads HTML.
  package init?(_ settings: inout NetworkSettings, plainText: @escaping (String) -> String) throws {
    guard let key = settings.http.environment["SHELFIE_GOOGLE_KEY"]?.stripped, !key.isEmpty else { return nil }

    // One stand-in may serve for both of Google's addresses.
    let usual = settings.http.environment["SHELFIE_GOOGLE_URL"] ?? "https://www.googleapis.com"
    server = try settings.trustServer("SHELFIE_GOOGLE_API_URL", else: usual)
    self.key = key
    self.plainText = plainText
  }

  package func listings(of kind: Question.Kind, id: String, gaps: FieldSet, with fetcher: Fetcher) throws(FetchError)
    -> [Listing]
  {
    // A hit is a search result, and may be another book.
    let hits = try volumes("isbn:" + id, with: fetcher)
    return hits.filter { Self.volume($0, hasISBN: id) }.map(listing)
  }

  package func listings(titled terms: SearchTerms, with fetcher: Fetcher) throws(FetchError) -> [Listing] {
    try volumes("intitle:\"\(terms.title)\" inauthor:\"\(terms.surname)\"", with: fetcher).map(listing)
  }

  private func volumes(_ query: String, with fetcher: Fetcher) throws(FetchError) -> [JSONValue] {
    let address = server.appending("/books/v1/volumes").setting([
      "q": query, "printType": "books", "maxResults": "10", "key": key,
    ])
    let reply = try fetcher.json(at: address, within: Self.lookups, hasKey: true) { body in
      JSONValue(reply: body, having: "totalItems")
    }
    return reply["items"].elements.map { $0["volumeInfo"] }
  }

  private static func volume(_ volume: JSONValue, hasISBN isbn: String) -> Bool {
    volume["industryIdentifiers"].elements.contains { entry in
      guard let text = entry["identifier"].text else { return false }
      return ISBN(text)?.description == isbn
    }
  }

  private func listing(_ volume: JSONValue) -> Listing {
    var listing = Listing(id: nil)

    listing.title = Self.text(of: volume["title"])
    if let title = listing.title, let subtitle = Self.text(of: volume["subtitle"]) {
      listing.title = title + ": " + subtitle
    }

    let authors = volume["authors"].elements.compactMap(Self.text)
    listing.contributors = authors.map { Contributor(name: $0) }
    listing.publisher = Self.text(of: volume["publisher"])
    listing.pages = volume["pageCount"].text.flatMap { Int($0) }
    listing.subjects = volume["categories"].elements.compactMap(Self.text)

    if let html = volume["description"].text {
      let description = plainText(html)
      if !description.isEmpty { listing.description = description }
    }

    let pictures = volume["imageLinks"]
    listing.coverURL = pictures["thumbnail"].text ?? pictures["smallThumbnail"].text
    return listing
  }

  /// Tidied, and nil if that leaves nothing.
  private static func text(of value: JSONValue) -> String? {
    guard let text = value.text?.tidied, !text.isEmpty else { return nil }
    return text
  }
}
