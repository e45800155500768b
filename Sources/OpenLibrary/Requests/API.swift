import Books
import FoundationEssentials
import HTTP
import Platform

/// Open Library's endpoints. Each call is one request, and hands the body on undecoded.
package struct API: Sendable {
  /// A page of results.
  package struct Page: Sendable {
    package let body: [UInt8]
    /// How many results there are on all pages.
    package let total: Int
  }

  package let fetcher: Fetcher

  package init(_ fetcher: Fetcher) { self.fetcher = fetcher }

  /// How many questions share a request. Fifty ISBNs in both spellings keep the URL under 2,000 characters.
  package static func batchSize(of kind: Question.Kind) -> Int { kind == .titled ? 10 : 50 }

  /// The editions for ISBNs or edition ids. Nil when the reply is `{}`, which is also how an internal error looks.
  package func editions(_ questions: [Question]) throws(FetchError) -> [UInt8]? {
    let keys = questions.flatMap { question -> [String] in
      switch question {
      case .record(let id): ["OLID:\(id)"]
      // An edition is found only under the spellings that it lists.
      case .isbn(let isbn): [isbn.description, isbn.isbn10].compactMap { $0.map { "ISBN:" + $0 } }
      case .goodreads, .titled: []
      }
    }
    let body = try json(
      "/api/books.json", ["bibkeys": keys.joined(separator: ","), "jscmd": "details", "format": "json"]
    ) { _ in true }
    return Self.hasMembers(body) ? body : nil
  }

  /// An edition, a work or an author; nil if there is none. A merged record comes back as a redirect.
  package func record(_ id: OpenLibraryID) throws(FetchError) -> [UInt8]? {
    do {
      return try json(id.path + ".json", [:], isSound: Self.hasMembers)
    } catch  where error.status == 404 || error.status == 410 {
      return nil
    }
  }

  /// The works that answer one question, in a form that Open Library documents.
  package func search(_ question: Question) throws(FetchError) -> Page {
    let fields = Self.fields(for: question.kind)
    return switch question {
    case .titled(let title, let author):
      try page("/search.json", ["title": title, "author": author, "fields": fields, "limit": "20"])
    case .isbn(let isbn): try page("/search.json", ["isbn": isbn.description, "fields": fields, "limit": "5"])
    case .goodreads, .record: try page("/search.json", ["q": Self.term(question), "fields": fields, "limit": "5"])
    }
  }

  /// The works that answer any of several questions of one kind. Joining terms with OR is not documented.
  package func search(anyOf questions: [Question]) throws(FetchError) -> Page {
    let terms = questions.map(Self.term).joined(separator: " OR ")
    return try page("/search.json", ["q": terms, "fields": Self.fields(for: questions.first?.kind), "limit": "100"])
  }

  /// Works on a subject, those with the most editions first.
  package func subject(_ name: String, offset: Int, limit: Int) throws(FetchError) -> Page {
    try page(
      "/subjects/\(Self.slug(of: name).percentEncoded()).json", ["limit": String(limit), "offset": String(offset)])
  }

  /// A subject's name as it stands in a URL: "Science Fiction" and the tag "science-fiction" are `science_fiction`.
  package static func slug(of subject: String) -> String {
    subject.lowercased().split { $0.isWhitespace || "-_/,".contains($0) }.joined(separator: "_")
  }

  private static func term(_ question: Question) -> String {
    switch question {
    case .record(let id): "key:\(id.path)"
    case .isbn(let isbn): "isbn:\(isbn)"
    case .goodreads(let id): "id_goodreads:\(id)"
    case .titled(let title, let author): "(title:\"\(title)\" AND author:\"\(author)\")"
    }
  }

  /// A work's lists of ISBNs and Goodreads ids are long, so they are asked for only to tell the answers apart.
  private static func fields(for kind: Question.Kind?) -> String {
    "key,title,subtitle,author_name,author_key,first_publish_year,cover_i,description,subject,ratings_average"
      + (kind == .isbn ? ",isbn" : kind == .goodreads ? ",id_goodreads" : "")
  }

  private func page(_ path: String, _ parameters: KeyValuePairs<String, String>) throws(FetchError) -> Page {
    var total: Int?
    let body = try json(path, parameters) { body in
      total = (try? JSONDecoder().decode(Counts.self, from: Data(body))).flatMap { $0.results ?? $0.works }
      return total != nil
    }
    return Page(body: body, total: total ?? 0)
  }

  /// Some errors come as plain text with status 200, and so does a captive portal's page.
  private func json(
    _ path: String, _ parameters: KeyValuePairs<String, String>, isSound: ([UInt8]) -> Bool
  ) throws(FetchError) -> [UInt8] {
    try fetcher.body(of: fetcher.settings.server.appending(path).setting(parameters), from: .api) { body in
      body.first { $0 > 32 } == UInt8(ascii: "{") && body.last { $0 > 32 } == UInt8(ascii: "}") && isSound(body)
    }
  }

  private static func hasMembers(_ object: [UInt8]) -> Bool { object.contains(UInt8(ascii: "\"")) }
}

/// All that is read here of a page of results.
private struct Counts: Decodable {
  enum CodingKeys: String, CodingKey {
    case results = "numFound"
    case works = "work_count"
  }

  let results: Int?
  let works: Int?
}
