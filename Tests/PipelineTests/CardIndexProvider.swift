import Books
import HTTP
import Matching
import Providers

/// A whole provider, for a made-up service that answers `/cards` with "title|author|synopsis|cover" on each line.
struct CardIndexProvider: Provider {
  static let name: String = "Card Index"

  let server: WebAddress

  func listings(of kind: Question.Kind, id: String, gaps: FieldSet, with fetcher: Fetcher) throws(FetchError)
    -> [Listing]
  {
    try cards(["isbn": id], with: fetcher)
  }

  func listings(titled terms: SearchTerms, with fetcher: Fetcher) throws(FetchError) -> [Listing] {
    try cards(["title": terms.title, "author": terms.surname], with: fetcher)
  }

  private func cards(_ query: KeyValuePairs<String, String>, with fetcher: Fetcher) throws(FetchError) -> [Listing] {
    let allowance = Allowance(for: .lookups, interval: .seconds(1))
    let address = server.appending("/cards").setting(query)
    let body = try fetcher.body(of: address, within: allowance)

    let lines = String(decoding: body, as: UTF8.self).pieces(between: "\n")
    return lines.map { line in
      let cells = line.pieces(between: "|")
      var listing = Listing(id: nil)
      listing.title = cells[0]
      listing.contributors = [Contributor(name: cells[1])]
      listing.description = cells[2]
      listing.coverURL = cells.dropFirst(3).first
      return listing
    }
  }
}
