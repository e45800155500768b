import Books
import JSON

/// One record from any of Open Library's replies and dumps.
struct OpenLibraryEntry {
  enum Kind {
    case edition, work, search, subject, log, booksAPI
    /// These describe no book.
    case author, redirect, other

    init?(of entry: JSONValue, in container: String?) {
      if entry["work"].isObject, entry.has("logged_date") || container == "reading_log_entries" {
        self = .log
      } else if entry.has("bib_key")
        || container.map(OpenLibraryEntry.isBibkey) == true && entry["url"].text?.includes("/books/OL") == true
      {
        self = .booksAPI
      } else if let type = entry["type"].label, type.hasPrefix("/type/"), entry.has("key") {
        let kinds: [String: Kind] = ["edition": .edition, "work": .work, "author": .author, "redirect": .redirect]
        self = kinds[String(type.dropFirst(6))] ?? .other
      } else if let key = OpenLibraryKey(entry["key"].text) {
        let isResult = container == "docs" || entry.has("author_name") || entry.has("cover_i")
        let asWork: Kind = isResult ? .search : container == "works" || entry.has("cover_id") ? .subject : .work
        self = key.scheme == nil ? .author : key.scheme == .openLibrary ? .edition : asWork
      } else if container == "docs", entry.has("author_name") || entry.has("first_publish_year") {
        self = .search
      } else {
        return nil
      }
    }

    var source: String {
      switch self {
      case .edition: "openlibrary-editions"
      case .work: "openlibrary-works"
      case .search: "openlibrary-search"
      case .subject: "openlibrary-subjects"
      case .log: "openlibrary-log"
      case .booksAPI: "openlibrary-api"
      case .author, .redirect, .other: "openlibrary-dump"
      }
    }
  }

  private var builder: RecordBuilder = RecordBuilder()

  static func isBibkey(_ key: String) -> Bool {
    key.isDigits || ISBN(key) != nil
      || ["ISBN", "OLID", "LCCN", "OCLC"].contains(key.cut(at: ":")?.before.uppercased())
  }

  static func shelf(inName name: String) -> Status? {
    let words = name.folded
    let shelves: [(StaticString, Status)] = [
      ("want to read", .toRead), ("currently reading", .reading), ("already read", .read),
      ("stopped reading", .abandoned),
    ]
    return shelves.first { words.includes($0.0) }?.1
  }

  static func build(_ entry: JSONValue, as kind: Kind, bibkey: String? = nil, shelf: Status? = nil) -> RecordBuilder {
    var reader = OpenLibraryEntry()
    switch kind {
    case .edition: reader.add(edition: entry)
    case .work, .search, .subject: reader.add(work: entry)
    case .booksAPI: reader.add(booksAPI: entry, bibkey: entry["bib_key"].text ?? bibkey)
    case .log:
      reader.add(work: entry["work"])
      reader.builder.add(.openLibraryID, "logged_edition", of: entry)
      reader.builder.add(.plain(.added), "logged_date", of: entry)
      reader.builder.add(.status, shelf?.rawValue, from: "shelf")
    case .author, .redirect, .other: reader.add(reference: entry, kind: kind)
    }
    return reader.builder
  }

  private mutating func add(reference entry: JSONValue, kind: Kind) {
    builder.outcome = .skipped
    guard let key = OpenLibraryKey(entry["key"].text)?.id else { return }
    if kind == .redirect, let target = OpenLibraryKey(entry["location"].text)?.id, target != key {
      builder.references.append(Reference(.redirect, key: key, value: target))
    } else if kind == .author, let name = name(entry["name"].text ?? entry["personal_name"].text) {
      builder.references.append(Reference(.authorName, key: key, value: name))
    }
  }

  /// What editions and works have in common.
  private mutating func add(record entry: JSONValue) {
    if let key = OpenLibraryKey(entry["key"].text) { identify(as: key) }
    let prefix = entry["title_prefix"].text.map { $0.hasSuffix("'") ? $0 : $0 + " " } ?? ""
    builder.add(.title, entry["title"].text.map { $0.hasPrefix(prefix) ? $0 : prefix + $0 }, from: "title")
    builder.add(.subtitle, "subtitle", of: entry)
    for author in entry["authors"].elements {
      let person = author.has("author") ? author["author"] : author
      add(author: person["name"].text, key: person.text ?? person["key"].text ?? person["url"].text)
    }
    let description = entry["description"].elements.first?.label
    builder.add(.description, description.map { Markdown.text(of: $0.withLineFeeds) }, from: "description")
    for key in ["genres", "subjects", "subject"] { builder.add(.subjects, key, of: entry) }
    let ids = entry["covers"].elements + [entry["cover_i"], entry["cover_id"]]
    if let id = ids.lazy.compactMap(\.text?.asID).first(where: { $0.isDigits && $0 != "0" }) { add(coverID: id) }
  }

  private mutating func add(work entry: JSONValue) {
    add(record: entry)
    let keys = (entry.has("author_key") ? entry["author_key"] : entry["author_keys"]).elements.map(\.text)
    let names = (entry.has("author_name") ? entry["author_name"] : entry["author_names"]).elements.map(\.text)
    for index in 0..<max(keys.count, names.count) {
      // Lists of different lengths cannot be paired.
      let isPaired = index < keys.count && (names.isEmpty || names.count == keys.count)
      add(author: index < names.count ? names[index] : nil, key: isPaired ? keys[index] : nil)
    }
    add(.year, yearIn: entry["first_publish_year"].text ?? entry["first_publish_date"].text)
    builder.add(.averageRating, "ratings_average", of: entry)
    // A search result lists the ISBNs of all the work's editions, so none of them is the record's own.
    let isbns = entry["isbn"].leaves.compactMap { ISBN($0) }
    builder.record.identifiers += isbns.map { Identifier(.isbn, $0.description) }
    for id in entry["id_goodreads"].leaves { builder.add(identifier: id, as: .goodreads) }
    if entry["language"].elements.count == 1 { builder.add(.language, "language", of: entry) }
    let positions = entry["series_position"].leaves
    for (index, name) in entry["series_name"].leaves.map(builder.line).enumerated() where !name.isEmpty {
      builder.record.series.append(SeriesPlace(name: name, number: index < positions.count ? positions[index] : nil))
    }
  }

  private mutating func add(edition entry: JSONValue) {
    add(record: entry)
    addContributors(of: entry)
    for (column, key) in [(Column.isbn13, "isbn_13"), (.isbn, "isbn_10")] {
      builder.add(column, key, of: entry)
      builder.add(column, key, of: entry["identifiers"])
    }
    builder.add(.publisher, entry["publishers"].elements.first?.label, from: "publishers")
    add(.editionYear, yearIn: entry["publish_date"].text)
    builder.add(.pages, "number_of_pages", of: entry)
    builder.add(.language, entry["languages"].elements.first?.label?.pieces(between: "/").last, from: "languages")
    builder.add(.format, "physical_format", of: entry)
    for (column, key) in [(Column.openLibraryID, "works"), (.lccn, "lccn"), (.oclc, "oclc_numbers")] {
      builder.add(column, key, of: entry)
    }
    for member in entry["identifiers"].members.sorted(by: { $0.key < $1.key }) {
      guard let scheme = RecordBuilder.scheme(named: member.key), scheme != .own else { continue }
      for value in member.value.leaves { builder.add(identifier: value.stripped, as: scheme) }
    }
    addSeries(entry["series"].leaves)
    for key in ["edition_name", "by_statement", "notes"] { builder.add(.kept, key, of: entry) }
    // A bad ISBN in Open Library's data gets no warning, since the user could not mend it.
    builder.isbnProblem = nil
  }

  private mutating func add(booksAPI entry: JSONValue, bibkey: String?) {
    // The ISBN that was asked for comes first, since an edition may list several.
    let (prefix, number) = bibkey?.cut(at: ":") ?? ("ISBN", bibkey ?? "")
    let scheme = RecordBuilder.scheme(named: prefix)
    if let scheme { builder.add(identifier: number, as: scheme) }
    if Kind(of: entry["details"], in: nil) == .redirect { return add(reference: entry["details"], kind: .redirect) }
    add(edition: entry["details"].isObject ? entry["details"] : entry)
    if builder.record.ownID == nil, let key = OpenLibraryKey(entry["info_url"].text ?? entry["url"].text) {
      identify(as: key)
    }
    let url = entry["cover"]["large"].text ?? entry["cover"]["medium"].text ?? entry["thumbnail_url"].text
    if let id = url?.cut(at: "/b/id/")?.after.cut(at: "-")?.before, id.isDigits, builder.record.coverURL == nil {
      add(coverID: id)
    }
  }

  private mutating func identify(as key: OpenLibraryKey) {
    builder.record.ownID = key.id
    builder.add(.openLibraryID, key.id, from: "key")
  }

  private mutating func add(coverID id: String) {
    builder.add(.cover, "https://covers.openlibrary.org/b/id/\(id)-L.jpg", from: "covers")
  }

  /// Dates are free text here, and many are "19uu" or "n.d.".
  private mutating func add(_ column: Column, yearIn text: String?) {
    builder.add(column, text.flatMap(LooseNumber.year).map(String.init), from: "date")
  }

  private mutating func add(author text: String?, key: String?) {
    let (name, id) = (name(text), OpenLibraryKey(key)?.id)
    guard name != nil || id != nil else { return }
    builder.record.contributors.append(Contributor(name: name ?? "", openLibraryID: id))
    if let name, let id { builder.references.append(Reference(.authorName, key: id, value: name)) }
  }

  private func name(_ text: String?) -> String? {
    guard let name = text.map(builder.line), !name.isEmpty else { return nil }
    let person = Names.people(in: name)
    return name.has(",") && person.count == 1 ? person[0].name : name
  }

  private mutating func addContributors(of entry: JSONValue) {
    var people = entry["contributions"].leaves.map { Names.person(catalogued: builder.line($0)) }
    for index in people.indices { people[index].role = people[index].role ?? "contributor" }
    people += entry["contributors"].elements.map { person in
      Contributor(name: builder.line(person["name"].text ?? ""), role: Names.role(person["role"].text ?? "contributor"))
    }
    for person in people { builder.add(person: person) }
  }

  /// Catalogues write "Name ; 3" or "Name, Vol. 3", and some imports made the number an element of its own.
  private mutating func addSeries(_ names: [String]) {
    for part in names.flatMap({ builder.line($0).pieces(between: ";") }).flatMap(Self.withNumberApart) {
      let words = part.folded.pieces(between: " ")
      guard words.count <= 2, let number = words.last, number.isDigits,
        words.count == 1 || Self.numberWords.contains(words[0])
      else {
        builder.add(.series, part.hasSuffix(".") ? String(part.dropLast()) : part, from: "series", isOneItem: true)
        continue
      }
      if let last = builder.record.series.indices.last, builder.record.series[last].number == nil {
        builder.record.series[last].number = number
      }
    }
  }

  private static let numberWords: Set<String> = ["v", "vol", "volume", "no", "nr", "bd", "bk", "book", "t"]

  private static func withNumberApart(_ text: String) -> [String] {
    guard let (name, rest) = text.cut(at: " -- ") ?? text.cut(at: ", "), rest.utf8.last?.isDigit == true,
      rest.utf8.count <= 10
    else {
      return [text]
    }
    return [name, rest]
  }
}
