import Foundation

extension OpenLibraryStandIn.Entry {
  private var authorKey: String { "/authors/OL\(number)A" }

  private func edition(naming: Bool) -> [String: Any] {
    [
      "type": ["key": "/type/edition"], "key": "/books/OL\(number)M", "title": title, "isbn_13": [isbn],
      "authors": [naming ? ["key": authorKey, "name": author] : ["key": authorKey]],
      "works": [["key": "/works/\(workID)"]], "covers": [editionCover ?? -1],
      "identifiers": ["goodreads": [goodreadsID]],
    ]
  }

  /// The edition, the work and the author, as their own addresses and the dumps give them.
  fileprivate var records: [[String: Any]] {
    var work: [String: Any] = [
      "type": ["key": "/type/work"], "key": "/works/OL\(number)W", "title": title, "subjects": subjects,
      "authors": [["author": ["key": authorKey]]], "covers": [workCover ?? -1],
    ]
    work["description"] = description.map { ["type": "/type/text", "value": $0] }
    return [edition(naming: false), work, ["type": ["key": "/type/author"], "key": authorKey, "name": author]]
  }

  fileprivate var details: [String: Any] { edition(naming: true) }

  fileprivate var searchDocument: [String: Any] {
    let fields: [String: Any?] = [
      "key": "/works/OL\(number)W", "title": original?.title ?? title, "author_name": [original?.author ?? author],
      "author_key": ["OL\(number)A"],
      "author_alternative_name": original.map { _ in [author] },
      "editions": ["docs": [["key": "/books/OL\(number)M", "title": title, "cover_i": editionCover ?? -1]]],
      "first_publish_year": 1900, "cover_i": workCover ?? editionCover, "description": description,
      "subject": subjects, "ratings_average": 4.25, "isbn": [isbn], "id_goodreads": [goodreadsID],
    ]
    return fields.compactMapValues(\.self)
  }

  fileprivate var subjectWork: [String: Any] {
    [
      "key": "/works/OL\(number)W", "title": title, "authors": [["key": authorKey, "name": author]],
      "cover_id": (workCover ?? editionCover).map { $0 as Any } ?? NSNull(), "subject": subjects,
    ]
  }

  /// Only `q` searches the titles of editions, and only `author=` and their own field the author's other names.
  fileprivate func has(title words: String, inEditions: Bool, author name: String, byOtherNames: Bool) -> Bool {
    let titles = [original?.title ?? title] + (inEditions ? [title] : [])
    let names = [original?.author ?? author] + (byOtherNames ? [author] : [])
    return titles.contains { $0.lowercased().contains(words.lowercased()) }
      && names.contains { $0.lowercased().contains(name.lowercased()) }
  }

  fileprivate func has(term: String, author: String?) -> Bool {
    let quoted = term.components(separatedBy: "\"")
    if quoted.count == 5 {
      return has(title: quoted[1], inEditions: true, author: quoted[3], byOtherNames: term.contains("alternative"))
    }
    if quoted.count == 3, let author {
      return has(title: quoted[1], inEditions: true, author: author, byOtherNames: true)
    }
    return ["key:/works/OL\(number)W", "isbn:\(isbn)", "id_goodreads:\(goodreadsID)"].contains(term)
  }
}

extension OpenLibraryStandIn.Contents {
  private typealias Reply = LoopbackServer.Reply

  /// The lines of a dump of all records of these types, such as "edition" and "redirect".
  package func dump(of types: String...) throws -> String {
    try records.compactMap { record in
      let type = (record["type"] as? [String: String])?["key"] ?? ""
      guard types.contains(String(type.dropFirst("/type/".count))) else { return nil }
      let json = try JSONSerialization.data(withJSONObject: record, options: [.sortedKeys, .withoutEscapingSlashes])
      return "\(type)\t\(record["key"] ?? "")\t1\t2020-01-01T00:00:00\t\(String(decoding: json, as: UTF8.self))\n"
    }.joined()
  }

  func reply(to request: LoopbackServer.Request) -> LoopbackServer.Reply {
    let name = String(request.path.split(separator: "/").last?.prefix { $0 != "." && $0 != "-" } ?? "")
    switch request.path {
    case "/api/books.json": return books(request.query["bibkeys"] ?? "")
    case "/search.json": return search(request.query)
    case let path where path.hasPrefix("/subjects/"):
      return subject(String(path.dropFirst(10).dropLast(5)), request.query)
    // Older covers are kept elsewhere.
    case "/b/id/\(name)-L.jpg" where Int(name).map(missingCovers.contains) == false:
      return .redirect(to: "/archive/\(name).jpg")
    case "/b/id/\(name)-L.jpg" where request.query["default"] != "false": return .ok(OpenLibraryStandIn.blankGIF)
    case "/archive/\(name).jpg": return .ok(OpenLibraryStandIn.cover(Int(name) ?? 0))
    default:
      let record = records.first { ($0["key"] as? String ?? "") + ".json" == request.path }
      return record.map { .json($0) } ?? .text("<html>Not found</html>", status: 404)
    }
  }

  private var records: [[String: Any]] {
    func key(_ id: String) -> String {
      (id.hasSuffix("W") ? "/works/" : id.hasSuffix("M") ? "/books/" : "/authors/") + id
    }
    return redirects.sorted(by: >).map { ["type": ["key": "/type/redirect"], "key": key($0), "location": key($1)] }
      + entries.flatMap(\.records)
  }

  private func books(_ bibkeys: String) -> Reply {
    let asked = Set(bibkeys.components(separatedBy: ","))
    var found: [String: Any] = [:]
    for entry in entries {
      for key in ["ISBN:\(entry.isbn)", "OLID:OL\(entry.number)M"] where asked.contains(key) {
        found[key] = ["bib_key": key, "details": entry.details]
      }
    }
    return .json(found)
  }

  private func search(_ query: [String: String]) -> Reply {
    var terms = (query["q"] ?? "isbn:\(query["isbn"] ?? "")").components(separatedBy: " OR ")
    if terms.count > 1, !canJoin { terms = [] }
    let found = entries.filter { entry in
      query["title"].map { entry.has(title: $0, inEditions: false, author: query["author"] ?? "", byOtherNames: true) }
        ?? terms.contains { entry.has(term: $0, author: query["author"]) }
    }
    let fields = (query["fields"] ?? "key,title,author_name,author_key,cover_i").components(separatedBy: ",")
    let documents = found.prefix(Int(query["limit"] ?? "") ?? 100).map {
      $0.searchDocument.filter { fields.contains($0.key) }
    }
    return .json(["numFound": found.count, "start": 0, "docs": documents] as [String: Any])
  }

  private func subject(_ slug: String, _ query: [String: String]) -> Reply {
    let found = entries.filter {
      $0.subjects.contains { $0.lowercased().replacingOccurrences(of: " ", with: "_") == slug }
    }
    let page = found.dropFirst(Int(query["offset"] ?? "") ?? 0).prefix(Int(query["limit"] ?? "") ?? 12)
    return .json(
      ["key": "/subjects/\(slug)", "name": slug, "work_count": found.count, "works": page.map(\.subjectWork)]
        as [String: Any])
  }
}
