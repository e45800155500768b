import Books

/// A column of the CSV export, under the heading that it was asked for by.
package struct CSVColumn: Hashable, Sendable {
  enum Content: Hashable, Sendable {
    case id, authors, dateRead, sources
    case field(Field)
  }

  /// In the order of a full export: the released columns, then any new field's.
  package static let all: [CSVColumn] = {
    func columns(_ fields: [Field]) -> [CSVColumn] {
      fields.map { CSVColumn(heading: $0.row.key, content: .field($0)) }
    }
    let released = [
      [CSVColumn(heading: "id", content: .id)], columns([.title]), [CSVColumn(heading: "authors", content: .authors)],
      columns([.year, .series, .status, .rating]), [CSVColumn(heading: "date_read", content: .dateRead)],
      columns([
        .added, .acquired, .favorite, .tags, .genres, .lists, .isbn, .publisher, .editionYear, .pages, .language,
        .format, .readCount, .readings, .review, .notes, .description, .subjects, .contributors, .averageRating,
        .coverFile, .coverURL, .pdf, .otherEditions, .identifiers,
      ]), [CSVColumn(heading: "sources", content: .sources)],
    ].joined()
    return released + columns(Field.ofBook() + Field.ofEdition).filter { !released.contains($0) }
  }()

  package let heading: String
  let content: Content

  /// Whether it holds notes, extras or the like, which an export for others leaves empty unless they are asked for.
  package var isPersonal: Bool {
    guard case .field(let field) = content else { return false }
    return field.row.sharing == .personal
  }

  /// Other spellings that `import` reads too.
  private static let aliases: [String: String] = [
    "author": "authors", "isbn": "isbn13", "tag": "tags", "genre": "genres", "synopsis": "description",
  ]
}

extension CSVColumn {
  /// Case does not matter, and a space or hyphen may stand for an underscore.
  package init?(heading: String) {
    let name = String(heading.lowercased().map { $0 == " " || $0 == "-" ? "_" : $0 })
    guard let known = Self.all.first(where: { $0.heading == Self.aliases[name] ?? name }) else { return nil }
    self.init(heading: heading, content: known.content)
  }
}
