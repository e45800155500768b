import Foundation

extension OpenLibraryStandIn {
  /// A work with one edition and one author, whose ids all have the entry's number.
  ///
  /// `Entry(1)` is "The Tale of Cel" by Ann Celson: work OL1W, edition OL1M, author OL1A and cover 1.
  package struct Entry: Sendable {
    package let number: Int
    package var title: String
    package var author: String
    /// For a translation, what the work and its author are called, where `title` and `author` are the edition's.
    package var original: (title: String, author: String)?
    /// Only the edition has it.
    package var subtitle: String?
    package var pages: Int?
    package var description: String?
    package var subjects: [String] = ["Fantasy fiction"]
    package var editionCover: Int?
    package var workCover: Int?
    /// The id of the work that the edition points to, which may be a redirect.
    package var workID: String

    package init(_ number: Int, title: String? = nil, author: String? = nil) {
      let word = Self.word(for: number)
      self.number = number
      self.title = title ?? "The Tale of \(word)"
      self.author = author ?? "Ann \(word)son"
      description = "Synopsis \(number)."
      pages = 200 + number
      editionCover = number
      workID = "OL\(number)W"
    }

    /// A valid ISBN-13 that ends in the entry's number and a check digit.
    package var isbn: String {
      let body = 978_000_000_000 + number
      var sum = 0
      for (index, digit) in Self.digits(of: body).enumerated() {
        let weight = index.isMultiple(of: 2) ? 1 : 3
        sum += digit * weight
      }
      let checkDigit = (10 - sum % 10) % 10
      return "\(body)\(checkDigit)"
    }

    package var goodreadsID: String { String(9000 + number) }

    /// A made-up word with one syllable for each digit: 12 gives "Celdim".
    private static func word(for number: Int) -> String {
      let syllables = ["bao", "cel", "dim", "fur", "gon", "hax", "jiv", "kop", "lut", "mey"]
      return digits(of: number).map { syllables[$0] }.joined().capitalized
    }

    private static func digits(of number: Int) -> [Int] {
      String(number).compactMap(\.wholeNumberValue)
    }
  }
}

// MARK: - The entry as JSON

extension OpenLibraryStandIn.Entry {
  /// The cover id that Open Library lists for a record with no cover.
  private static let noCover: Int = -1

  private var workKey: String { "/works/OL\(number)W" }
  private var editionKey: String { "/books/OL\(number)M" }
  private var authorKey: String { "/authors/OL\(number)A" }
  private var workTitle: String { original?.title ?? title }
  private var workAuthor: String { original?.author ?? author }

  /// The edition, the work and the author, as their own addresses and the dumps give them.
  var records: [[String: Any]] { [editionRecord, workRecord, authorRecord] }

  private var editionRecord: [String: Any] {
    var edition: [String: Any] = [
      "type": ["key": "/type/edition"],
      "key": editionKey,
      "title": title,
      "isbn_13": [isbn],
      "authors": [["key": authorKey]],
      "works": [["key": "/works/\(workID)"]],
      "covers": [editionCover ?? Self.noCover],
      "identifiers": ["goodreads": [goodreadsID]],
    ]
    edition["subtitle"] = subtitle
    edition["number_of_pages"] = pages
    return edition
  }

  private var workRecord: [String: Any] {
    var work: [String: Any] = [
      "type": ["key": "/type/work"],
      "key": workKey,
      "title": title,
      "subjects": subjects,
      "authors": [["author": ["key": authorKey]]],
      "covers": [workCover ?? Self.noCover],
    ]
    if let description {
      work["description"] = ["type": "/type/text", "value": description]
    }
    return work
  }

  private var authorRecord: [String: Any] {
    ["type": ["key": "/type/author"], "key": authorKey, "name": author]
  }

  /// The edition as the Books API gives it, which adds the author's name.
  var editionDetails: [String: Any] {
    var edition = editionRecord
    edition["authors"] = [["key": authorKey, "name": author]]
    return edition
  }

  /// The work as a search gives it, with the fields that were asked for.
  func searchDocument(fields: [String]) -> [String: Any] {
    var edition: [String: Any] = [
      "key": editionKey, "title": title, "cover_i": editionCover ?? Self.noCover, "isbn": [isbn],
    ]
    edition["subtitle"] = subtitle
    edition = edition.filter { fields.contains("editions." + $0.key) }

    var document: [String: Any] = [
      "key": workKey,
      "title": workTitle,
      "author_name": [workAuthor],
      "author_key": ["OL\(number)A"],
      "editions": ["docs": [edition]],
      "first_publish_year": 1900,
      "subject": subjects,
      "ratings_average": 4.25,
      "isbn": [isbn],
      "id_goodreads": [goodreadsID],
    ]
    if original != nil {
      document["author_alternative_name"] = [author]
    }
    if let cover = workCover ?? editionCover {
      document["cover_i"] = cover
    }
    if let description {
      document["description"] = description
    }
    document["number_of_pages_median"] = pages
    return document.filter { fields.contains($0.key) }
  }

  /// The work as the page of a subject lists it.
  var subjectListing: [String: Any] {
    var work: [String: Any] = [
      "key": workKey,
      "title": title,
      "authors": [["key": authorKey, "name": author]],
      "cover_id": NSNull(),
      "subject": subjects,
    ]
    if let cover = workCover ?? editionCover {
      work["cover_id"] = cover
    }
    return work
  }
}

// MARK: - Searching

extension OpenLibraryStandIn.Entry {
  /// Whether a search with `title=` and `author=` finds the entry. It does not look at the titles of editions.
  func matches(title wantedTitle: String, author wantedAuthor: String) -> Bool {
    let hasAllWords = Set(Self.indexed(wantedTitle)).isSubset(of: Self.indexed(workTitle))
    return hasAllWords && Self.contains(wantedAuthor, in: [workAuthor, author])
  }

  /// Whether one term of `q=` finds the entry, given the search's `author=`, if it has one.
  ///
  /// A term quotes a title and an author, quotes a title alone, or is an id such as `isbn:9780000000019`. Only
  /// `author=` and the field `author_alternative_name` search an author's other names.
  func matches(term: String, author authorParameter: String?) -> Bool {
    let pieces = term.components(separatedBy: "\"")
    let quotesTitleAndAuthor = pieces.count == 5
    let quotesTitleAlone = pieces.count == 3

    if quotesTitleAndAuthor {
      let names = term.contains("alternative") ? [workAuthor, author] : [workAuthor]
      return Self.contains(pieces[1], in: [workTitle, title]) && Self.contains(pieces[3], in: names)
    }
    if quotesTitleAlone, let authorParameter {
      return Self.contains(pieces[1], in: [workTitle, title])
        && Self.contains(authorParameter, in: [workAuthor, author])
    }
    return ["key:\(workKey)", "isbn:\(isbn)", "id_goodreads:\(goodreadsID)"].contains(term)
  }

  /// Whether the entry has the subject of this slug, such as `sea_stories`.
  func hasSubject(slug: String) -> Bool {
    subjects.contains { $0.lowercased().replacingOccurrences(of: " ", with: "_") == slug }
  }

  /// Whether any of the texts has the words in it, in any letter case.
  private static func contains(_ words: String, in texts: [String]) -> Bool {
    texts.contains { indexed($0).joined(separator: " ").contains(indexed(words).joined(separator: " ")) }
  }

  /// The words as the search index has them. It drops "&", and keeps "and" and articles.
  private static func indexed(_ text: String) -> [String] {
    text.lowercased().components(separatedBy: " ").filter { $0 != "&" }
  }
}
