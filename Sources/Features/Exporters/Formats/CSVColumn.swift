import Books

/// A column of the CSV export, under the heading that it was asked for by.
package struct CSVColumn: Hashable, Sendable {
  /// What the column holds: a field, or one of the values that are no fields themselves.
  enum Content: Hashable, Sendable {
    case id, authors, dateRead, sources
    case field(Field)

    var standardHeading: String {
      switch self {
      case .id: "id"
      case .authors: "authors"
      case .dateRead: "date_read"
      case .sources: "sources"
      case .field(let field): field.row.key
      }
    }
  }

  /// In the order of a full export: the released columns, then any new field's.
  package static let all: [CSVColumn] = {
    let released: [Content] = [
      .id, .field(.title), .authors, .field(.year), .field(.series), .field(.status), .field(.rating), .dateRead,
      .field(.added), .field(.acquired), .field(.favorite), .field(.tags), .field(.genres), .field(.lists),
      .field(.isbn), .field(.publisher), .field(.editionYear), .field(.pages), .field(.language), .field(.format),
      .field(.readCount), .field(.readings), .field(.review), .field(.notes), .field(.description), .field(.subjects),
      .field(.contributors), .field(.averageRating), .field(.coverFile), .field(.coverURL), .field(.pdf),
      .field(.otherEditions), .field(.identifiers), .sources,
    ]
    let allFields = (Field.ofBook() + Field.ofEdition).map(Content.field)
    let newFields = allFields.filter { !released.contains($0) }
    return (released + newFields).map { CSVColumn(heading: $0.standardHeading, content: $0) }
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
    var name = ""
    for character in heading.lowercased() {
      let isSeparator = character == " " || character == "-"
      name.append(isSeparator ? "_" : character)
    }

    let standardHeading = Self.aliases[name] ?? name
    guard let known = Self.all.first(where: { $0.heading == standardHeading }) else { return nil }
    self.init(heading: heading, content: known.content)
  }
}
