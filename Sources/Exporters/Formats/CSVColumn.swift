/// A column of the CSV export, under the heading that it was asked for by.
package struct CSVColumn: Hashable, Sendable {
  /// In the order of a full export.
  package enum Content: String, CaseIterable, Sendable {
    case id, title, authors, year, series, status, rating
    case dateRead = "date_read"
    case added, acquired, favorite, tags, genres, lists, isbn13, publisher
    case editionYear = "edition_year"
    case pages, language, format
    case readCount = "read_count"
    case readings, review, notes, description, subjects, contributors
    case averageRating = "average_rating"
    case cover
    case coverURL = "cover_url"
    case pdf
    case otherEditions = "other_editions"
    case identifiers, sources
  }

  package static let all: [CSVColumn] = Content.allCases.map { CSVColumn(heading: $0.rawValue, content: $0) }

  package let heading: String
  package let content: Content

  /// Other spellings that `import` reads too.
  private static let aliases: [String: Content] = [
    "author": .authors, "isbn": .isbn13, "tag": .tags, "genre": .genres, "synopsis": .description,
  ]
}

extension CSVColumn {
  /// Case does not matter, and a space or hyphen may stand for an underscore.
  package init?(heading: String) {
    let name = String(heading.lowercased().map { $0 == " " || $0 == "-" ? "_" : $0 })
    guard let content = Content(rawValue: name) ?? Self.aliases[name] else { return nil }
    self.init(heading: heading, content: content)
  }
}
