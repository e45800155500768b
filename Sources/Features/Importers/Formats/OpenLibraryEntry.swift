import Books
import JSON

/// Builds a record from one entry of any of Open Library's replies and dumps.
///
/// An edition or a work becomes a book. An author or a redirect becomes only a `Reference`: the entry
/// `{"key": "/authors/OL2A", "name": "Jane Austen"}` gives a name to the books that know that author only by id.
struct OpenLibraryEntry {
  private var builder: RecordBuilder = RecordBuilder()

  /// Whether a key is one that the Books API takes: a number, an ISBN, or a key such as "OLID:OL1M".
  static func isBibkey(_ key: String) -> Bool {
    if key.isDigits || ISBN(key) != nil { return true }
    guard let prefix = key.cut(at: ":")?.before else { return false }
    return ["ISBN", "OLID", "LCCN", "OCLC"].contains(prefix.uppercased())
  }

  /// The shelf of a saved reading log, from a file name such as "already-read.json".
  static func shelf(inName name: String) -> Status? {
    let words = name.folded
    if words.includes("want to read") { return .toRead }
    if words.includes("currently reading") { return .reading }
    if words.includes("already read") { return .read }
    if words.includes("stopped reading") { return .abandoned }
    return nil
  }

  /// `bibkey` is the key under which the Books API listed the entry. `shelf` is the status of a reading log's books.
  static func build(_ entry: JSONValue, as kind: Kind, bibkey: String? = nil, shelf: Status? = nil) -> RecordBuilder {
    var reader = OpenLibraryEntry()
    switch kind {
    case .edition: reader.add(edition: entry)
    case .work, .search, .subject: reader.add(work: entry)
    case .booksAPI: reader.add(booksAPI: entry, bibkey: entry["bib_key"].text ?? bibkey)
    case .log: reader.add(logEntry: entry, shelf: shelf)
    case .author, .redirect, .other: reader.add(reference: entry, kind: kind)
    }
    return reader.builder
  }

  // MARK: Kinds of entries

  private mutating func add(reference entry: JSONValue, kind: Kind) {
    builder.outcome = .skipped
    guard let key = OpenLibraryKey(entry["key"].text)?.id else { return }

    if kind == .redirect, let target = OpenLibraryKey(entry["location"].text)?.id, target != key {
      builder.references.append(Reference(.redirect, key: key, value: target))
    }
    if kind == .author, let name = authorName(entry["name"].text ?? entry["personal_name"].text) {
      builder.references.append(Reference(.authorName, key: key, value: name))
    }
  }

  private mutating func add(logEntry entry: JSONValue, shelf: Status?) {
    add(work: entry["work"])
    builder.add(.openLibraryID, "logged_edition", of: entry)
    builder.add(.plain(.added), "logged_date", of: entry)
    builder.add(.status, shelf?.rawValue, from: "shelf")
  }

  private mutating func add(work entry: JSONValue) {
    addCommonMembers(of: entry)
    addListedAuthors(of: entry)
    add(.year, yearIn: entry["first_publish_year"].text ?? entry["first_publish_date"].text)
    builder.add(.averageRating, "ratings_average", of: entry)

    // A search result lists the ISBNs of all the work's editions, so none of them is the record's own.
    let isbns = entry["isbn"].leaves.compactMap { ISBN($0) }
    builder.record.identifiers += isbns.map { Identifier(.isbn, $0.description) }
    for id in entry["id_goodreads"].leaves {
      builder.add(identifier: id, as: .goodreads)
    }
    if entry["language"].elements.count == 1 {
      builder.add(.language, "language", of: entry)
    }

    let seriesNames = entry["series_name"].leaves.map(builder.cleanLine)
    let positions = entry["series_position"].leaves
    for (index, name) in seriesNames.enumerated() where !name.isEmpty {
      let number = index < positions.count ? positions[index] : nil
      builder.record.series.append(SeriesPlace(name: name, number: number))
    }
  }

  private mutating func add(edition entry: JSONValue) {
    addCommonMembers(of: entry)
    addContributors(of: entry)

    builder.add(.isbn13, "isbn_13", of: entry)
    builder.add(.isbn13, "isbn_13", of: entry["identifiers"])
    builder.add(.isbn, "isbn_10", of: entry)
    builder.add(.isbn, "isbn_10", of: entry["identifiers"])

    builder.add(.publisher, entry["publishers"].elements.first?.label, from: "publishers")
    add(.editionYear, yearIn: entry["publish_date"].text)
    builder.add(.pages, "number_of_pages", of: entry)
    // A language is a key such as "/languages/eng".
    let languageKey = entry["languages"].elements.first?.label
    builder.add(.language, languageKey?.pieces(between: "/").last, from: "languages")
    builder.add(.format, "physical_format", of: entry)

    addIdentifiers(ofEdition: entry)
    addSeries(entry["series"].leaves)
    for key in ["edition_name", "by_statement", "notes"] {
      builder.add(.kept, key, of: entry)
    }

    // A bad ISBN in Open Library's data gets no warning, since the user could not mend it.
    builder.isbnProblem = nil
  }

  private mutating func add(booksAPI entry: JSONValue, bibkey: String?) {
    // The ISBN that was asked for comes first, since an edition may list several.
    add(bibkey: bibkey ?? "")

    let details = entry["details"]
    if Kind(of: details, in: nil) == .redirect {
      add(reference: details, kind: .redirect)
      return
    }
    add(edition: details.isObject ? details : entry)

    if builder.record.ownID == nil, let key = OpenLibraryKey(entry["info_url"].text ?? entry["url"].text) {
      identify(as: key)
    }

    // The address of a cover ends with its id and its size, as in "/b/id/44-S.jpg".
    let url = entry["cover"]["large"].text ?? entry["cover"]["medium"].text ?? entry["thumbnail_url"].text
    let fileName = url?.cut(at: "/b/id/")?.after
    if let id = fileName?.cut(at: "-")?.before, id.isDigits, builder.record.coverURL == nil {
      add(coverID: id)
    }
  }

  /// Adds what editions and works have in common.
  private mutating func addCommonMembers(of entry: JSONValue) {
    if let key = OpenLibraryKey(entry["key"].text) {
      identify(as: key)
    }
    builder.add(.title, Self.title(of: entry), from: "title")
    builder.add(.subtitle, "subtitle", of: entry)

    for author in entry["authors"].elements {
      // A work wraps each author in an object that also has a role.
      let person = author.has("author") ? author["author"] : author
      let key = person.text ?? person["key"].text ?? person["url"].text
      add(author: person["name"].text, key: key)
    }

    let markdown = entry["description"].elements.first?.label
    let description = markdown.map { Markdown.text(of: $0.withLineFeeds) }
    builder.add(.description, description, from: "description")
    for key in ["genres", "subjects", "subject"] {
      builder.add(.subjects, key, of: entry)
    }

    let covers = entry["covers"].elements + [entry["cover_i"], entry["cover_id"]]
    let coverIDs = covers.lazy.compactMap(\.text?.asID)
    if let id = coverIDs.first(where: { $0.isDigits && $0 != "0" }) {
      add(coverID: id)
    }
  }

  // MARK: Titles, ids and dates

  /// The title with its article, such as "The" or "L'", which old records keep apart.
  private static func title(of entry: JSONValue) -> String? {
    guard let title = entry["title"].text else { return nil }
    guard let article = entry["title_prefix"].text else { return title }

    let prefix = article.hasSuffix("'") ? article : article + " "
    return title.hasPrefix(prefix) ? title : prefix + title
  }

  private mutating func identify(as key: OpenLibraryKey) {
    builder.record.ownID = key.id
    builder.add(.openLibraryID, key.id, from: "key")
  }

  /// A bibkey with no prefix such as "LCCN:" is an ISBN.
  private mutating func add(bibkey: String) {
    let parts = bibkey.cut(at: ":")
    guard let scheme = RecordBuilder.scheme(named: parts?.before ?? "ISBN") else { return }
    builder.add(identifier: parts?.after ?? bibkey, as: scheme)
  }

  private mutating func addIdentifiers(ofEdition entry: JSONValue) {
    builder.add(.openLibraryID, "works", of: entry)
    builder.add(.lccn, "lccn", of: entry)
    builder.add(.oclc, "oclc_numbers", of: entry)

    for member in entry["identifiers"].members.sorted(by: { $0.key < $1.key }) {
      guard let scheme = RecordBuilder.scheme(named: member.key), scheme != .own else { continue }
      for value in member.value.leaves {
        builder.add(identifier: value.stripped, as: scheme)
      }
    }
  }

  private mutating func add(coverID id: String) {
    builder.add(.cover, "https://covers.openlibrary.org/b/id/\(id)-L.jpg", from: "covers")
  }

  /// Dates are free text here, and many are "19uu" or "n.d.".
  private mutating func add(_ column: Column, yearIn text: String?) {
    let year = text.flatMap(LooseNumber.year)
    builder.add(column, year.map(String.init), from: "date")
  }

  // MARK: People

  /// Adds the authors of a search result or a log, which have one list of names and another of keys.
  private mutating func addListedAuthors(of entry: JSONValue) {
    let keys = entry["author_key", or: "author_keys"].elements.map(\.text)
    let names = entry["author_name", or: "author_names"].elements.map(\.text)

    if names.isEmpty {
      for key in keys {
        add(author: nil, key: key)
      }
    } else if names.count == keys.count {
      for (name, key) in zip(names, keys) {
        add(author: name, key: key)
      }
    } else {
      // Lists of different lengths cannot be paired.
      for name in names {
        add(author: name, key: nil)
      }
    }
  }

  private mutating func add(author text: String?, key: String?) {
    let name = authorName(text)
    let id = OpenLibraryKey(key)?.id
    guard name != nil || id != nil else { return }

    builder.record.contributors.append(Contributor(name: name ?? "", openLibraryID: id))
    if let name, let id {
      builder.references.append(Reference(.authorName, key: id, value: name))
    }
  }

  /// The name in reading order: "Jane Austen" for "Austen, Jane, 1775-1817.". Nil if it is empty.
  private func authorName(_ text: String?) -> String? {
    guard let name = text.map(builder.cleanLine), !name.isEmpty else { return nil }

    let people = Names.people(in: name)
    guard name.has(","), people.count == 1 else { return name }
    return people[0].name
  }

  /// Adds the people other than authors. "contributions" has texts such as "Flaxman, John, ill.", and "contributors"
  /// has objects.
  private mutating func addContributors(of entry: JSONValue) {
    for text in entry["contributions"].leaves {
      var person = Names.person(catalogued: builder.cleanLine(text))
      person.role = person.role ?? "contributor"
      builder.add(person: person)
    }
    for person in entry["contributors"].elements {
      let name = builder.cleanLine(person["name"].text ?? "")
      let role = Names.role(person["role"].text ?? "contributor")
      builder.add(person: Contributor(name: name, role: role))
    }
  }

  // MARK: Series

  private static let volumeWords: Set<String> = ["v", "vol", "volume", "no", "nr", "bd", "bk", "book", "t"]
  /// The most bytes that a volume's number may have, with its word.
  private static let maxVolumeLength: Int = 10

  /// Catalogues write "Name ; 3" or "Name, Vol. 3", and some imports made the number an element of its own.
  private mutating func addSeries(_ texts: [String]) {
    let parts = texts.flatMap { builder.cleanLine($0).pieces(between: ";") }.flatMap(Self.splittingOffVolume)

    for part in parts {
      if let number = Self.volumeNumber(in: part) {
        numberLastSeries(number)
      } else {
        let name = part.hasSuffix(".") ? String(part.dropLast()) : part
        builder.add(.series, name, from: "series", isOneItem: true)
      }
    }
  }

  private mutating func numberLastSeries(_ number: String) {
    guard let last = builder.record.series.indices.last, builder.record.series[last].number == nil else { return }
    builder.record.series[last].number = number
  }

  /// The number in "3" or "Vol. 3". Nil for any other text.
  private static func volumeNumber(in text: String) -> String? {
    let words = text.folded.pieces(between: " ")
    guard let number = words.last, number.isDigits else { return nil }

    let isJustNumber = words.count == 1 || (words.count == 2 && volumeWords.contains(words[0]))
    return isJustNumber ? number : nil
  }

  /// Splits "Name, Vol. 3" or "Name -- 3" in two.
  private static func splittingOffVolume(_ text: String) -> [String] {
    guard let (name, volume) = text.cut(at: " -- ") ?? text.cut(at: ", ") else { return [text] }
    guard volume.utf8.last?.isDigit == true, volume.utf8.count <= maxVolumeLength else { return [text] }
    return [name, volume]
  }
}
