import Books
import HTTP
import JSON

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
    (self.key, self.plainText) = (key, plainText)
  }

  package func listings(of kind: Question.Kind, id: String, gaps: FieldSet, with fetcher: Fetcher) throws(FetchError)
    -> [Listing]
  {
    // A hit is a search result, and may be another book.
    try volumes("isbn:" + id, with: fetcher).filter { volume in
      volume["industryIdentifiers"].elements.contains { $0["identifier"].text.flatMap { ISBN($0) }?.description == id }
    }.map(listing)
  }

  package func listings(titled title: String, by surname: String, with fetcher: Fetcher) throws(FetchError) -> [Listing]
  {
    try volumes("intitle:\"\(title)\" inauthor:\"\(surname)\"", with: fetcher).map(listing)
  }

  private func volumes(_ query: String, with fetcher: Fetcher) throws(FetchError) -> [JSONValue] {
    let address = server.appending("/books/v1/volumes").setting([
      "q": query, "printType": "books", "maxResults": "10", "key": key,
    ])
    let reply = try fetcher.json(at: address, within: Self.lookups, hasKey: true) {
      JSONValue(reply: $0).flatMap { $0.has("totalItems") ? $0 : nil }
    }
    return reply["items"].elements.map { $0["volumeInfo"] }
  }

  private func listing(_ volume: JSONValue) -> Listing {
    func texts(_ values: [JSONValue]) -> [String] { values.compactMap { $0.text?.tidied }.filter { !$0.isEmpty } }
    var listing = Listing(id: nil)
    if let title = texts([volume["title"]]).first {
      listing.title = ([title] + texts([volume["subtitle"]])).joined(separator: ": ")
    }
    listing.contributors = texts(volume["authors"].elements).map { Contributor(name: $0) }
    listing.publisher = texts([volume["publisher"]]).first
    listing.description = volume["description"].text.map(plainText).flatMap { $0.isEmpty ? nil : $0 }
    listing.subjects = texts(volume["categories"].elements)
    listing.coverURL = volume["imageLinks"]["thumbnail"].text ?? volume["imageLinks"]["smallThumbnail"].text
    return listing
  }
}
