import Books
import HTTP

/// Open Library as a provider. Use it from one thread.
package final class OpenLibrary: Provider {
  package typealias Contents = (records: [Record], references: [Reference])
  /// Reads a reply, or a line of a dump. The importers do that, since readers also import such files.
  package typealias Decode = ([UInt8]) throws -> Contents

  package static let name: String = "Open Library"
  /// Catalogs hold its answers from before there were other providers.
  package static let keyPrefix: String = ""

  // Together under 400 covers in any minute, and under 100 by ISBN in any five minutes.
  private static let coversByID: Allowance = Allowance(for: .covers, interval: .milliseconds(225), burst: 100)
  private static let coversByISBN: Allowance = Allowance(for: .covers, interval: .seconds(3.4), burst: 10)

  let server: WebAddress
  let allowance: Allowance
  private let coverServer: WebAddress
  private let decode: Decode
  private let batches: BatchLookup = BatchLookup()

  package init(_ settings: inout NetworkSettings, decode: @escaping Decode) throws {
    server = try settings.trustServer("SHELFIE_OPENLIBRARY_URL", else: "https://openlibrary.org")
    coverServer = try settings.trustServer("SHELFIE_COVERS_URL", else: "https://covers.openlibrary.org")
    // Three requests a second with an email address, else one; a little slower, so that jitter cannot break the limit.
    allowance = Allowance(for: .lookups, interval: .milliseconds(settings.givesEmail ? 350 : 1020))
    self.decode = decode
  }

  package func api(with fetcher: Fetcher) -> OpenLibraryAPI {
    OpenLibraryAPI(server: server, allowance: allowance, fetcher: fetcher, decode: decode)
  }

  package static func question(for identifier: Identifier) -> Question? {
    switch identifier.scheme {
    case .openLibrary, .openLibraryWork: OpenLibraryID(identifier.value)?.question
    case .goodreads: Int(identifier.value).flatMap { $0 > 0 ? .id(.goodreads, String($0)) : nil }
    default: .isbn(identifier)
    }
  }

  package static func identifier(ofListing id: String) -> Identifier? {
    Identifier(id.hasSuffix("W") ? .openLibraryWork : .openLibrary, id)
  }

  package func listings(of kind: Question.Kind, id: String, gaps: FieldSet, with fetcher: Fetcher) throws(FetchError)
    -> [Listing]
  {
    let (api, question) = (api(with: fetcher), Question.id(kind, id))
    if kind == .isbn || kind == .goodreads { return listings(in: try api.search(question).records) }
    guard let known = OpenLibraryID(id) else { return [] }
    // Only a search tells a work's average rating.
    if kind == .work, gaps.has(.averageRating),
      let found = try? api.search(question).records.first(where: question.isAnswered)
    {
      return listings(in: [found])
    }
    guard let (records, references) = try api.record(known) else { return [] }
    let own = references.filter { $0.key == known.description }.map(Listing.init)
    return own.isEmpty ? listings(in: Array(records.prefix(1))) : own
  }

  package func listings(titled title: String, by surname: String, with fetcher: Fetcher) throws(FetchError) -> [Listing]
  {
    listings(in: try api(with: fetcher).search(title: title, author: surname).records)
  }

  package func answer(
    together questions: [Question], with fetcher: Fetcher, found: ([Question: [Listing]]) throws -> Void
  ) throws {
    try batches.answer(questions, with: api(with: fetcher), found: found)
  }

  /// Turns `/b/id/123-M.jpg` into the large size. Ids such as `-1` and `None` mean that there is no cover.
  package func covers(at address: WebAddress) -> [CoverSource]? {
    let parts = Array(address.path.split(separator: "/").suffix(3))
    guard address.origin.host == "covers.openlibrary.org" || address.origin == coverServer.origin, parts.count == 3,
      ["a", "b", "w"].contains(parts[0])
    else { return nil }
    var value = parts[2].prefix { $0 != "." }
    if ["-S", "-M", "-L"].contains(value.suffix(2)) { value.removeLast(2) }
    guard parts[1] != "id" || Int(value) ?? 0 > 0 else { return [] }
    let large = coverServer.appending("/\(parts[0])/\(parts[1])/\(value)-L.jpg").setting(["default": "false"])
    return [CoverSource(large, within: parts[1] == "id" || parts[1] == "olid" ? Self.coversByID : Self.coversByISBN)]
  }

  /// An id takes its share of a batch of editions and one of works. Titles often have to be asked singly.
  package func seconds(toAsk kind: Question.Kind) -> Double {
    (kind == .titled || kind == .goodreads ? 0.4 : 0.04) * (allowance.interval / .seconds(1))
  }

  private func listings(in records: [Record]) -> [Listing] {
    batches.noteControls(in: records)
    return records.map(Listing.init)
  }
}
