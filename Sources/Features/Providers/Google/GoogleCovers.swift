import Books
import HTTP
import JSON
import Matching
import Platform

/// Google Books' Dynamic Links, which need no key and give only a cover for an ISBN.
package struct GoogleCovers: Provider {
  package static let name: String = "Google Books"
  package static let keyPrefix: String = "Google Books links/"
  package static let fields: FieldSet? = FieldSet(.coverFile)

  /// No rate is published. Requests this far apart are known to pass.
  private static let lookups: Allowance = Allowance(for: .lookups, interval: .milliseconds(1500))
  private static let pictures: Allowance = Allowance(for: .covers, interval: .milliseconds(500), burst: 10)
  private static let isbnsInBatch: Int = 50
  private let server: WebAddress

  package init(_ settings: inout NetworkSettings) throws {
    server = try settings.trustServer("SHELFIE_GOOGLE_URL", else: "https://books.google.com")
  }

  package func listings(of kind: Question.Kind, id: String, gaps: FieldSet, with fetcher: Fetcher) throws(FetchError)
    -> [Listing]
  {
    try listings(ofISBNs: [id], with: fetcher)[.id(.isbn, id)] ?? []
  }

  package func answer(
    together questions: [Question], with fetcher: Fetcher, found: ([Question: [Listing]]) throws -> Void
  ) throws {
    let isbns = questions.compactMap { question -> String? in
      guard case .id(.isbn, let isbn) = question else { return nil }
      return isbn
    }
    for batch in isbns.batches(of: Self.isbnsInBatch) where batch.count > 1 {
      guard let answers = try? listings(ofISBNs: Array(batch), with: fetcher) else { continue }
      try found(answers)
    }
  }

  private func listings(ofISBNs isbns: [String], with fetcher: Fetcher) throws(FetchError) -> [Question: [Listing]] {
    let keys = isbns.map { "ISBN:" + $0 }
    let address = server.appending("/books").setting([
      "bibkeys": keys.joined(separator: ","), "jscmd": "viewapi", "callback": "x",
    ])
    let reply = try fetcher.json(at: address, within: Self.lookups, read: Self.argumentOfCallback)

    var answers: [Question: [Listing]] = [:]
    for (isbn, key) in zip(isbns, keys) {
      var listing = Listing(id: nil)
      listing.coverURL = reply[key]["thumbnail_url"].text
      answers[.id(.isbn, isbn)] = listing.coverURL == nil ? [] : [listing]
    }
    return answers
  }

  /// The reply is a script that calls the callback: `x({…});`.
  private static func argumentOfCallback(in body: [UInt8]) -> JSONValue? {
    let opening = "x(".utf8
    guard body.starts(with: opening), let end = body.lastIndex(of: UInt8(ascii: ")")) else { return nil }
    return JSONValue(reply: body[..<end].dropFirst(opening.count))
  }

  package func listings(titled: SearchTerms, with: Fetcher) -> [Listing] { [] }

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

  package func seconds(toAsk kind: Question.Kind) -> Double { kind == .isbn ? 1.5 / Double(Self.isbnsInBatch) : 0 }
}
