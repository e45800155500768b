import Foundation

extension OpenLibraryStandIn.Contents {
  private typealias Entry = OpenLibraryStandIn.Entry
  private typealias Reply = LoopbackServer.Reply

  private static let notFound: Reply = .text("<html>Not found</html>", status: 404)

  /// The lines of a dump of all records of these types, such as "edition" and "redirect".
  package func dump(of types: String...) throws -> String {
    let wantedTypes = types.map { "/type/" + $0 }
    var lines = ""
    for record in records {
      let typeReference = record["type"] as? [String: String]
      guard let type = typeReference?["key"], wantedTypes.contains(type) else { continue }

      let key = record["key"] as? String ?? ""
      let json = try JSONSerialization.data(withJSONObject: record, options: [.sortedKeys, .withoutEscapingSlashes])
      let columns = [type, key, "1", "2020-01-01T00:00:00", String(decoding: json, as: UTF8.self)]
      lines += columns.joined(separator: "\t") + "\n"
    }
    return lines
  }

  func reply(to request: LoopbackServer.Request) -> LoopbackServer.Reply {
    let path = request.path
    if path == "/api/books.json" {
      return booksReply(request.query)
    }
    if path == "/search.json" {
      return searchReply(request.query)
    }
    if let slug = path.part(between: "/subjects/", and: ".json") {
      return subjectReply(slug: slug, request.query)
    }
    if let coverID = path.part(between: "/b/id/", and: "-L.jpg") {
      return coverReply(id: coverID, request.query)
    }
    if let coverID = path.part(between: "/b/id/", and: ".jpg") {
      return originals[Int(coverID) ?? 0].map { .ok($0) } ?? coverReply(id: coverID, request.query)
    }
    if let coverID = path.part(between: "/archive/", and: ".jpg") {
      return .ok(OpenLibraryStandIn.cover(Int(coverID) ?? 0))
    }
    for record in records {
      if let key = record["key"] as? String, path == key + ".json" { return .json(record) }
    }
    return Self.notFound
  }

  /// Every record that has an address of its own. Redirects come first, and so hide an entry with the same id.
  private var records: [[String: Any]] {
    var records: [[String: Any]] = []
    for (id, target) in redirects.sorted(by: >) {
      records.append(["type": ["key": "/type/redirect"], "key": Self.key(of: id), "location": Self.key(of: target)])
    }
    return records + entries.flatMap(\.records)
  }

  /// The key of a bare id, whose last letter gives its type: `OL1W` gives `/works/OL1W`.
  private static func key(of id: String) -> String {
    switch id.last {
    case "W": "/works/" + id
    case "M": "/books/" + id
    default: "/authors/" + id
    }
  }

  private func coverReply(id: String, _ query: [String: String]) -> Reply {
    if let number = Int(id), !missingCovers.contains(number) {
      // The real server keeps its older covers elsewhere, and redirects to them.
      return .redirect(to: "/archive/\(id).jpg")
    }
    if query["default"] == "false" { return Self.notFound }
    return .ok(OpenLibraryStandIn.blankGIF)
  }

  /// Answers the Books API, which takes a list such as `bibkeys=ISBN:9780000000019,OLID:OL2M`.
  private func booksReply(_ query: [String: String]) -> Reply {
    let wantedKeys = Set(query["bibkeys", default: ""].components(separatedBy: ","))
    var found: [String: Any] = [:]
    for entry in entries {
      for key in ["ISBN:\(entry.isbn)", "OLID:OL\(entry.number)M"] where wantedKeys.contains(key) {
        found[key] = ["bib_key": key, "details": entry.editionDetails]
      }
    }
    return .json(found)
  }

  private func searchReply(_ query: [String: String]) -> Reply {
    let found = search(query)
    let limit = Int(query["limit", default: ""]) ?? 100
    let fields = query["fields", default: "key,title,author_name,author_key,cover_i"].components(separatedBy: ",")
    let documents = found.prefix(limit).map { $0.searchDocument(fields: fields) }
    let body: [String: Any] = ["numFound": found.count, "start": 0, "docs": documents]
    return .json(body)
  }

  /// The entries that a search finds by `title=`, or else by `q=`, or else by `isbn=`.
  private func search(_ query: [String: String]) -> [Entry] {
    if let title = query["title"] {
      return entries.filter { $0.matches(title: title, author: query["author", default: ""]) }
    }

    let text = query["q"] ?? "isbn:" + query["isbn", default: ""]
    let terms = text.components(separatedBy: " OR ")
    guard canJoin || terms.count == 1 else { return [] }
    return entries.filter { entry in
      terms.contains { term in entry.matches(term: term, author: query["author"]) }
    }
  }

  private func subjectReply(slug: String, _ query: [String: String]) -> Reply {
    let found = entries.filter { $0.hasSubject(slug: slug) }
    let offset = Int(query["offset", default: ""]) ?? 0
    let limit = Int(query["limit", default: ""]) ?? 12
    let works = found.dropFirst(offset).prefix(limit).map(\.subjectListing)
    let body: [String: Any] = ["key": "/subjects/\(slug)", "name": slug, "work_count": found.count, "works": works]
    return .json(body)
  }
}

extension String {
  /// The text without this prefix and suffix, or nil if it lacks either.
  fileprivate func part(between prefix: String, and suffix: String) -> String? {
    guard hasPrefix(prefix), hasSuffix(suffix) else { return nil }
    return String(dropFirst(prefix.count).dropLast(suffix.count))
  }
}
