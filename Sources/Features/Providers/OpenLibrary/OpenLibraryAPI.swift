import Books
import HTTP
import JSON
import Matching
import Platform

/// Open Library's endpoints. Each call is one request, unless it says otherwise.
package struct OpenLibraryAPI {
  /// One page of a search or a subject.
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

  // MARK: Records

  /// The editions for keys such as `ISBN:…` and `OLID:…`. None when the reply is `{}`, as after an internal error too.
  ///
  /// It is slow for many keys, so a time-out is not held against the server.
  func editions(keys: [String]) throws(FetchError) -> [Record] {
    let address = server.appending("/api/books.json").setting([
      "bibkeys": keys.joined(separator: ","), "jscmd": "details", "format": "json",
    ])
    let body = try fetcher.body(of: address, within: allowance, patience: .notForTimeouts, isValid: Self.isInBraces)

    guard Self.hasMembers(body) else { return [] }
    return try read(body).records
  }

  /// An edition, a work or an author; nil if there is none. A merged record comes back as a redirect.
  func record(_ id: OpenLibraryID) throws(FetchError) -> OpenLibrary.Contents? {
    do {
      let body = try json(id.path + ".json", [:], isValid: Self.hasMembers)
      return try read(body)
    } catch {
      guard error.status == 404 || error.status == 410 else { throw error }
      return nil
    }
  }

  // MARK: Searches

  /// Makes a second request if the first finds nothing. `q=title:` matches the titles of editions too, and `author=` an
  /// author's other names. `title=` has only the work's title, but takes its words in any order.
  func search(_ terms: SearchTerms) throws(FetchError) -> Results {
    let fields = Self.fields(for: .titled)
    let phrase = "title:\"\(terms.phrase)\""

    let byPhrase = try page("/search.json", ["q": phrase, "author": terms.surname, "fields": fields, "limit": "20"])
    if byPhrase.total > 0 { return byPhrase }
    return try page("/search.json", ["title": terms.phrase, "author": terms.surname, "fields": fields, "limit": "20"])
  }

  /// The works that have an id, asked for in a form that Open Library documents.
  func search(_ question: Question) throws(FetchError) -> Results {
    let fields = Self.fields(for: question.kind)

    if case .id(.isbn, let isbn) = question {
      return try page("/search.json", ["isbn": isbn, "fields": fields, "limit": "5"])
    }
    return try page("/search.json", ["q": Self.term(for: question), "fields": fields, "limit": "5"])
  }

  /// The works that answer any of several questions of one kind. Joining terms with OR is not documented.
  func search(anyOf questions: [Question]) throws(FetchError) -> Results {
    let terms = questions.map(Self.term).joined(separator: " OR ")
    let fields = Self.fields(for: questions.first?.kind)
    return try page("/search.json", ["q": terms, "fields": fields, "limit": "100"])
  }

  /// The question in the query language of the search.
  private static func term(for question: Question) -> String {
    switch question {
    case .id(.isbn, let isbn):
      return "isbn:\(isbn)"
    case .id(.goodreads, let id):
      return "id_goodreads:\(id)"
    case .id(_, let id):
      let path = OpenLibraryID(id)?.path ?? "none"
      return "key:\(path)"
    case .titled(let terms):
      let byName = "(title:\"\(terms.phrase)\" AND author:\"\(terms.surname)\")"
      let byOtherName = "(title:\"\(terms.phrase)\" AND author_alternative_name:\"\(terms.surname)\")"
      return byName + " OR " + byOtherName
    }
  }

  /// The fields that a search is to give for each work.
  private static func fields(for kind: Question.Kind?) -> String {
    var fields = "key,title,subtitle,author_name,author_key,first_publish_year,cover_i,description,subject"
    fields += ",ratings_average,number_of_pages_median"

    // A work's lists of ISBNs and Goodreads ids are long, so they are asked for only to tell the answers apart.
    if kind == .isbn { fields += ",isbn" }
    if kind == .goodreads { fields += ",id_goodreads,editions.isbn" }
    if kind != .work {
      fields += ",author_alternative_name,editions,editions.key,editions.title,editions.subtitle,editions.cover_i"
    }
    return fields
  }

  // MARK: Subjects

  /// Works on a subject, those with the most editions first.
  package func subject(_ slug: String, offset: Int, limit: Int) throws(FetchError) -> Results {
    try page("/subjects/\(slug.percentEncoded()).json", ["limit": String(limit), "offset": String(offset)])
  }

  /// How the subject is written in a URL. Open Library keeps a hyphen, as in `self-help`, but a tag has one for any
  /// space, as in "science-fiction". Where there are several spellings, each costs a request, and the one with the most
  /// works is meant.
  package func slug(ofSubject name: String) throws(FetchError) -> String {
    let spaced = Self.spacedSlug(of: name)
    let others = Self.otherSlugs(of: name, besides: spaced)
    guard !others.isEmpty else { return spaced }

    var best = spaced
    var mostWorks = -1
    for slug in [spaced] + others {
      let works = try numberOfWorks(onSubject: slug)
      if works > mostWorks {
        best = slug
        mostWorks = works
      }
    }
    return best
  }

  /// `self_help` for both "Self Help" and "self-help". Catalogs hold sources that are named by it.
  package static func spacedSlug(of subject: String) -> String {
    let words = subject.lowercased().split { $0.isWhitespace || "-_/,".contains($0) }
    return words.joined(separator: "_")
  }

  /// The slug that keeps the name's hyphens, and for two words without one, the slug that joins them with a hyphen.
  private static func otherSlugs(of name: String, besides spaced: String) -> [String] {
    let unpunctuated = name.lowercased().filter { !"/,".contains($0) }
    let asWritten = String(unpunctuated.map { $0.isWhitespace ? "_" : $0 })
    var slugs = [asWritten]

    let hasTwoWords = spaced.count { $0 == "_" } == 1
    if hasTwoWords, !name.contains("-") { slugs.append(spaced.replacing("_", with: "-")) }
    return slugs.filter { $0 != spaced }
  }

  private func numberOfWorks(onSubject slug: String) throws(FetchError) -> Int {
    do {
      return try subject(slug, offset: 0, limit: 1).total
    } catch {
      guard error.status == 404 else { throw error }
      return 0
    }
  }

  // MARK: Replies

  /// Fetches a page of results, and adds each hit's `Record.Hint`s to its record. A reply without a total fails.
  private func page(_ path: String, _ parameters: KeyValuePairs<String, String>) throws(FetchError) -> Results {
    var total = 0
    var hits: [JSONValue] = []
    let body = try json(path, parameters) { body in
      guard let page = JSONValue(reply: body), let stated = Self.total(of: page) else { return false }
      total = stated
      hits = page["docs"].elements
      return true
    }

    var hitsByID: [String: JSONValue] = [:]
    for hit in hits {
      let id = Path.name(of: hit["key"].text ?? "")
      if hitsByID[id] == nil { hitsByID[id] = hit }
    }

    var records = try read(body).records
    for index in records.indices {
      let id = records[index].ownID ?? ""
      if let hit = hitsByID[id] { records[index].addHints(from: hit) }
    }
    return Results(body: body, records: records, total: total)
  }

  /// A search and a subject have different names for it.
  private static func total(of page: JSONValue) -> Int? {
    guard let text = page["numFound"].text ?? page["work_count"].text else { return nil }
    return Int(text)
  }

  private func read(_ body: [UInt8]) throws(FetchError) -> OpenLibrary.Contents {
    guard let contents = try? decode(body) else { throw .unreadable(server) }
    return contents
  }

  /// Fetches a JSON object. Some errors come as plain text with status 200, and so does a captive portal's page.
  private func json(
    _ path: String, _ parameters: KeyValuePairs<String, String>, isValid: ([UInt8]) -> Bool
  ) throws(FetchError) -> [UInt8] {
    let address = server.appending(path).setting(parameters)
    return try fetcher.body(of: address, within: allowance) { body in
      Self.isInBraces(body) && isValid(body)
    }
  }

  private static func isInBraces(_ body: [UInt8]) -> Bool {
    let space = UInt8(ascii: " ")
    let first = body.first { $0 > space }
    let last = body.last { $0 > space }
    return first == UInt8(ascii: "{") && last == UInt8(ascii: "}")
  }

  private static func hasMembers(_ object: [UInt8]) -> Bool { object.contains(UInt8(ascii: "\"")) }
}
