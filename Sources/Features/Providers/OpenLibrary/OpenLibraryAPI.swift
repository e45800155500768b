import Books
import HTTP
import JSON
import Platform

/// Open Library's endpoints. Each call is one request.
package struct OpenLibraryAPI {
  package struct Results {
    package let body: [UInt8]
    package let records: [Record]
    /// How many there are on all pages.
    package let total: Int
  }

  let server: WebAddress
  let allowance: Allowance
  let fetcher: Fetcher
  let decode: OpenLibrary.Decode

  /// The editions for ISBNs or edition ids. None when the reply is `{}`, which is also how an internal error looks.
  func editions(_ questions: [Question]) throws(FetchError) -> [Record] {
    let keys = questions.flatMap { question -> [String] in
      guard case .id(.isbn, let isbn) = question else {
        return OpenLibraryID(question.key).map { ["OLID:\($0)"] } ?? []
      }
      // An edition is found only under the spellings that it lists.
      return [isbn, ISBN(isbn)?.isbn10].compactMap { $0.map { "ISBN:" + $0 } }
    }
    let body = try json(
      "/api/books.json", ["bibkeys": keys.joined(separator: ","), "jscmd": "details", "format": "json"]
    ) { _ in true }
    return Self.hasMembers(body) ? try read(body).records : []
  }

  /// An edition, a work or an author; nil if there is none. A merged record comes back as a redirect.
  func record(_ id: OpenLibraryID) throws(FetchError) -> OpenLibrary.Contents? {
    do {
      return try read(json(id.path + ".json", [:], isSound: Self.hasMembers))
    } catch  where error.status == 404 || error.status == 410 {
      return nil
    }
  }

  /// `q=title:` matches the titles of editions too, and `author=` an author's other names. `title=` has only the work's
  /// title, but takes its words in any order.
  func search(title: String, author: String) throws(FetchError) -> Results {
    let fields = Self.fields(for: .titled)
    let found = try page(
      "/search.json", ["q": "title:\"\(title)\"", "author": author, "fields": fields, "limit": "20"])
    return found.total > 0
      ? found : try page("/search.json", ["title": title, "author": author, "fields": fields, "limit": "20"])
  }

  /// The works that have an id, asked for in a form that Open Library documents.
  func search(_ question: Question) throws(FetchError) -> Results {
    let (name, value) = if case .id(.isbn, let isbn) = question { ("isbn", isbn) } else { ("q", Self.term(question)) }
    return try page("/search.json", [name: value, "fields": Self.fields(for: question.kind), "limit": "5"])
  }

  /// The works that answer any of several questions of one kind. Joining terms with OR is not documented.
  func search(anyOf questions: [Question]) throws(FetchError) -> Results {
    let terms = questions.map(Self.term).joined(separator: " OR ")
    return try page("/search.json", ["q": terms, "fields": Self.fields(for: questions.first?.kind), "limit": "100"])
  }

  /// Works on a subject, those with the most editions first.
  package func subject(_ slug: String, offset: Int, limit: Int) throws(FetchError) -> Results {
    try page("/subjects/\(slug.percentEncoded()).json", ["limit": String(limit), "offset": String(offset)])
  }

  /// How the subject stands in a URL. Open Library keeps a hyphen, as in `self-help`, but a tag has one for any space,
  /// as in "science-fiction". Of these spellings, the one with more works is meant.
  package func slug(ofSubject name: String) throws(FetchError) -> String {
    let own = String(name.lowercased().filter { !"/,".contains($0) }.map { $0.isWhitespace ? "_" : $0 })
    let spaced = Self.spacedSlug(of: name)
    let hyphened = spaced.count { $0 == "_" } == 1 && !name.contains("-") ? [spaced.replacing("_", with: "-")] : []
    let others = ([own] + hyphened).filter { $0 != spaced }
    guard !others.isEmpty else { return spaced }
    var best = (slug: spaced, total: -1)
    for slug in [spaced] + others {
      var total = 0
      do { total = try subject(slug, offset: 0, limit: 1).total } catch  where error.status == 404 {} catch {
        throw error
      }
      if total > best.total { best = (slug, total) }
    }
    return best.slug
  }

  /// Catalogs hold sources that are named by it.
  package static func spacedSlug(of subject: String) -> String {
    subject.lowercased().split { $0.isWhitespace || "-_/,".contains($0) }.joined(separator: "_")
  }

  private static func term(_ question: Question) -> String {
    switch question {
    case .id(.isbn, let isbn): "isbn:\(isbn)"
    case .id(.goodreads, let id): "id_goodreads:\(id)"
    case .id(_, let id): "key:\(OpenLibraryID(id)?.path ?? "none")"
    case .titled(let terms):
      ["author", "author_alternative_name"].map { "(title:\"\(terms.title)\" AND \($0):\"\(terms.surname)\")" }.joined(
        separator: " OR ")
    }
  }

  /// A work's lists of ISBNs and Goodreads ids are long, so they are asked for only to tell the answers apart.
  private static func fields(for kind: Question.Kind?) -> String {
    "key,title,subtitle,author_name,author_key,first_publish_year,cover_i,description,subject,ratings_average"
      + (kind == .isbn ? ",isbn" : kind == .goodreads ? ",id_goodreads" : "")
      + (kind == .work ? "" : ",author_alternative_name,editions,editions.key,editions.title,editions.cover_i")
  }

  private func page(_ path: String, _ parameters: KeyValuePairs<String, String>) throws(FetchError) -> Results {
    var (total, hits) = (Int?.none, [JSONValue]())
    let body = try json(path, parameters) { body in
      let page = JSONValue(reply: body)
      hits = page?["docs"].elements ?? []
      total = (page?["numFound"].text ?? page?["work_count"].text).flatMap { Int($0) }
      return total != nil
    }
    var records = try read(body).records
    let byID = Dictionary(hits.map { (Path.name(of: $0["key"].text ?? ""), $0) }) { first, _ in first }
    for index in records.indices { records[index].addHints(from: byID[records[index].ownID ?? ""] ?? .null) }
    return Results(body: body, records: records, total: total ?? 0)
  }

  private func read(_ body: [UInt8]) throws(FetchError) -> OpenLibrary.Contents {
    guard let contents = try? decode(body) else { throw .unreadable(server) }
    return contents
  }

  /// Some errors come as plain text with status 200, and so does a captive portal's page.
  private func json(
    _ path: String, _ parameters: KeyValuePairs<String, String>, isSound: ([UInt8]) -> Bool
  ) throws(FetchError) -> [UInt8] {
    try fetcher.body(of: server.appending(path).setting(parameters), within: allowance) { body in
      body.first { $0 > 32 } == UInt8(ascii: "{") && body.last { $0 > 32 } == UInt8(ascii: "}") && isSound(body)
    }
  }

  private static func hasMembers(_ object: [UInt8]) -> Bool { object.contains(UInt8(ascii: "\"")) }
}
