import Books
import HTTP
import Matching

/// Open Library as a provider. Use it from one thread.
package final class OpenLibrary: Provider {
  /// Editions and works are records. Authors and redirects are references.
  package struct Contents {
    package var records: [Record] = []
    package var references: [Reference] = []

    package init() {}
  }

  /// Reads a reply, or a line of a dump. The importers do that, since readers also import such files.
  package typealias Decode = ([UInt8]) throws -> Contents

  package static let name: String = "Open Library"
  /// Empty, because existing catalogs hold its answers under keys with no prefix.
  package static let keyPrefix: String = ""
  package static let searchesLiterally: Bool = true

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
    let milliseconds = settings.givesEmail ? 350 : 1020
    allowance = Allowance(for: .lookups, interval: .milliseconds(milliseconds))
    self.decode = decode
  }

  package func api(with fetcher: Fetcher) -> OpenLibraryAPI {
    OpenLibraryAPI(server: server, allowance: allowance, fetcher: fetcher, decode: decode)
  }

  package static func question(for identifier: Identifier) -> Question? {
    switch identifier.scheme {
    case .openLibrary, .openLibraryWork:
      return OpenLibraryID(identifier.value)?.question
    case .goodreads:
      guard let number = Int(identifier.value), number > 0 else { return nil }
      return .id(.goodreads, String(number))
    default:
      return .isbn(identifier)
    }
  }

  package static func identifier(ofListing id: String) -> Identifier? {
    if id.hasSuffix("W") { return Identifier(.openLibraryWork, id) }
    return Identifier(.openLibrary, id)
  }

  package func listings(of kind: Question.Kind, id: String, gaps: FieldSet, with fetcher: Fetcher) throws(FetchError)
    -> [Listing]
  {
    let api = api(with: fetcher)
    let question = Question.id(kind, id)
    if kind == .isbn || kind == .goodreads {
      return listings(in: try api.search(question).records)
    }
    guard let ownID = OpenLibraryID(id) else { return [] }

    // Only a search gives a work's average rating. If it fails, the work's own record still has the rest.
    if kind == .work, gaps.has(.averageRating), let results = try? api.search(question) {
      if let work = results.records.first(where: question.isAnswered) { return listings(in: [work]) }
    }

    guard let contents = try api.record(ownID) else { return [] }
    let references = contents.references.filter { $0.key == ownID.description }
    if !references.isEmpty { return references.map(Listing.init) }
    return listings(in: Array(contents.records.prefix(1)))
  }

  package func listings(titled terms: SearchTerms, with fetcher: Fetcher) throws(FetchError) -> [Listing] {
    let results = try api(with: fetcher).search(terms)
    return listings(in: results.records)
  }

  package func answer(
    together questions: [Question], with fetcher: Fetcher, found: ([Question: [Listing]]) throws -> Void
  ) throws {
    try batches.answer(questions, with: api(with: fetcher), found: found)
  }

  /// Turns `/b/id/123-M.jpg` into the large size. Ids such as `-1` and `None` mean that there is no cover.
  package func covers(at address: WebAddress) -> [CoverSource]? {
    let isCoverServer = address.origin.host == "covers.openlibrary.org" || address.origin == coverServer.origin
    let parts = Array(address.path.split(separator: "/").suffix(3))
    guard isCoverServer, parts.count == 3 else { return nil }

    // The picture is of an author, a book or a work, and is named by its own id, a record's id or an ISBN.
    let category = parts[0]
    let scheme = parts[1]
    let id = Self.coverID(inFileName: parts[2])
    guard ["a", "b", "w"].contains(category) else { return nil }

    if scheme == "id" {
      guard let number = Int(id), number > 0 else { return [] }
    }

    let large = coverServer.appending("/\(category)/\(scheme)/\(id)-L.jpg").setting(["default": "false"])
    let isByID = scheme == "id" || scheme == "olid"
    let allowance = isByID ? Self.coversByID : Self.coversByISBN

    var source = CoverSource(large, within: allowance)
    if isByID {
      source.original = coverServer.appending("/\(category)/\(scheme)/\(id).jpg").setting(["default": "false"])
    }
    return [source]
  }

  /// An id takes its share of a batch of editions and one of works. Titles often have to be asked singly.
  package func seconds(toAsk kind: Question.Kind) -> Double {
    let requests =
      switch kind {
      case .titled, .goodreads: 0.4
      case .edition, .isbn, .work, .author: 0.08
      }
    let secondsPerRequest = allowance.interval / .seconds(1)
    return requests * secondsPerRequest
  }

  /// "123" for `123-M.jpg`.
  private static func coverID(inFileName name: Substring) -> Substring {
    let stem = name.prefix { $0 != "." }
    let hasSize = ["-S", "-M", "-L"].contains(stem.suffix(2))
    return hasSize ? stem.dropLast(2) : stem
  }

  /// Also gives the records to `BatchLookup`, which tests joined searches with them.
  private func listings(in records: [Record]) -> [Listing] {
    batches.noteControls(in: records)
    return records.map(Listing.init)
  }
}
