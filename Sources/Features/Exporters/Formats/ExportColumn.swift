import Books

/// A column of the CSV export or a key of the JSON export, under the heading that it was asked for by.
package struct ExportColumn: Hashable, Sendable {
  /// What the column holds: a field, or one of the values that are no fields themselves.
  package enum Content: Hashable, Sendable {
    case id, authors, dateRead, sources, rowKey
    case field(Field)
    /// The book's place on the reading list that is exported.
    case position
    /// One of the reader's own columns.
    case extra(name: String)
    /// These two are keys of JSON only.
    case editions, listPositions

    package var standardHeading: String {
      switch self {
      case .id: "id"
      case .authors: "authors"
      case .dateRead: "date_read"
      case .sources: "sources"
      case .rowKey: RowKey.heading
      case .field(let field): field.row.key
      case .position: "position"
      case .extra(let name): ExportColumn.prefixOfExtras + name
      case .editions: "editions"
      case .listPositions: "list_positions"
      }
    }
  }

  /// In the order of a full export: the released columns, then any new field's, then the key.
  package static let all: [ExportColumn] = {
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
    return (released + newFields + [.rowKey]).map(ExportColumn.init)
  }()

  package static let rowKey: ExportColumn = ExportColumn(.rowKey)

  /// It names an extra that is called like a standard column: `extras.Rating`.
  private static let prefixOfExtras: String = "extras."
  /// Other spellings that `import` reads too.
  private static let aliases: [String: String] = [
    "author": "authors", "isbn": "isbn13", "tag": "tags", "genre": "genres", "synopsis": "description",
    "date_added": "added", "date_acquired": "acquired",
  ]

  package let heading: String
  package let content: Content

  private init(_ content: Content) {
    heading = content.standardHeading
    self.content = content
  }

  /// Case does not matter, and a space or hyphen may stand for an underscore. Any other heading names an extra.
  package init(heading: String, isForJSON: Bool = false) {
    self.heading = heading

    var name = ""
    for character in heading.lowercased() {
      let isSeparator = character == " " || character == "-"
      name.append(isSeparator ? "_" : character)
    }
    let standardHeading = Self.aliases[name] ?? name

    if let known = Self.choices(forJSON: isForJSON).first(where: { $0.heading == standardHeading }) {
      content = known.content
    } else if name.hasPrefix(Self.prefixOfExtras) {
      content = .extra(name: String(heading.dropFirst(Self.prefixOfExtras.count)))
    } else {
      content = .extra(name: heading)
    }
  }

  /// The columns that can be asked for, besides the extras.
  package static func choices(forJSON isForJSON: Bool) -> [ExportColumn] {
    guard isForJSON else { return all + [ExportColumn(.position)] }
    let added: [Content] = [.position, .editions, .listPositions]
    return all.filter { $0 != rowKey } + added.map(ExportColumn.init)
  }

  /// Whether a full export has it.
  package var isStandard: Bool {
    switch content {
    case .id, .authors, .dateRead, .sources, .rowKey, .field: true
    case .position, .extra, .editions, .listPositions: false
    }
  }

  /// Whether it holds notes, extras or the like, which an export for others leaves empty unless they are asked for.
  package var isPersonal: Bool { field?.row.sharing == .personal }

  /// The field that it shows, or shows a part of.
  package var field: Field? {
    switch content {
    case .field(let field): field
    case .authors: .contributors
    case .dateRead: .readings
    case .extra: .extras
    case .position, .listPositions: .lists
    case .id, .sources, .rowKey, .editions: nil
    }
  }

  package var holdsDates: Bool { field?.row.kind == .date || field?.row.kind == .readings }

  /// What a `RowKey` calls it. Nil for a column that only says which book the row is.
  package var nameInKey: RowKey.ColumnName? {
    field == nil ? nil : RowKey.ColumnName(content.standardHeading)
  }
}
