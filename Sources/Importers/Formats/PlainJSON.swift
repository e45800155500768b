import Books
import JSON

/// Anyone's own JSON objects, whose keys mean what the same headings mean in a table.
struct PlainJSON {
  /// Members that only wrap the book's own, as Google Books has it.
  private static let wrappers: Set<String> = ["book", "volumeInfo", "imageLinks", "attributes", "fields", "metadata"]

  private let mapped: [String: Column]
  private var columns: [String: Column] = [:]
  private var unknownKeys: [String] = []

  init(mapped: [String: Column]) { self.mapped = mapped }

  /// The keys that were not understood, since the last call.
  mutating func takeUnknownKeys() -> [String] {
    defer { unknownKeys = [] }
    return unknownKeys
  }

  func namesBook(_ entry: JSONValue) -> Bool {
    let columns = Self.members(of: entry).filter { !$0.value.isObject }.map {
      self.columns[$0.key] ?? meaning(of: $0.key)
    }
    return Column.nameBook(columns)
  }

  /// Whether it has more of a book than the title, which a server's error has too.
  func describesBook(_ entry: JSONValue) -> Bool {
    let telling: Set<Column> = [
      .authors, .familyName, .year, .editionYear, .publisher, .pages, .series, .rating, .review, .finished,
      .plain(.genres),
    ]
    return Self.members(of: entry).contains { member in
      let column = meaning(of: member.key)
      return !member.value.leaves.isEmpty && (telling.contains(column) || (column.namesBook && column != .title))
    }
  }

  /// A bare string or number is an ISBN. A list with a name such as "to_read" is a shelf.
  mutating func cells(of entry: JSONValue, in list: String?) -> ([Cell], Style) {
    var (cells, style) = ([Cell](), Style(isHomemade: true))
    let members = entry.text == nil ? Self.members(of: entry) : [JSONValue.Member(key: "isbn", value: entry)]
    for member in members {
      let column = column(for: member.key)
      style.stated.formUnion(column.fields)
      let texts = Self.texts(of: member.value, in: column)
      for (text, isOneItem) in texts where !text.stripped.isEmpty {
        cells.append(Cell(column: column, heading: member.key, text: text.stripped, isOneItem: isOneItem))
      }
      if texts.isEmpty, column != .ignored, !member.value.leaves.isEmpty {
        cells.append(Cell(column: .kept, heading: member.key, text: member.value.serialized))
      }
    }
    if let list = list?.spacingCamelCase, Shelf(list) != .custom {
      cells.append(Cell(column: .shelves, heading: list, text: list))
    }
    return (cells.sorted { ($0.column, $0.heading) < ($1.column, $1.heading) }, style)
  }

  private static func members(of entry: JSONValue) -> [JSONValue.Member] {
    entry.members.flatMap { wrappers.contains($0.key) && $0.value.isObject ? members(of: $0.value) : [$0] }
  }

  private static func texts(of value: JSONValue, in column: Column) -> [(String, isOneItem: Bool)] {
    if let text = value.text { return [(text, false)] }
    let items = column < .kept ? value.elements.compactMap { text(ofItem: $0, in: column) } : []
    return items.map { ($0, true) }
  }

  private static func text(ofItem item: JSONValue, in column: Column) -> String? {
    if column == .readings, item.isObject { return (item["started"].text ?? "") + ".." + (item["finished"].text ?? "") }
    if let name = item["name"].text, let number = item["number"].text { return "\(name) #\(number)" }
    if let name = item["name"].text, let role = item["role"].text, column == .authors { return "\(name) (\(role))" }
    let parts = ["first", "given", "last", "family"].compactMap { start in
      item.members.first { $0.key.lowercased().hasPrefix(start) }?.value.text
    }
    return item["identifier"].text ?? item.label ?? item["url"].text
      ?? (parts.isEmpty ? nil : parts.joined(separator: " "))
  }

  private func meaning(of key: String) -> Column {
    mapped[key.headingKey] ?? Column(heading: key) ?? (key == "industryIdentifiers" ? .isbnOrID : .unknown)
  }

  private mutating func column(for key: String) -> Column {
    if let column = columns[key] { return column }
    let column = meaning(of: key)
    guard columns.count < Limits.columns else { return column }
    columns[key] = column
    if column == .unknown { unknownKeys.append(key) }
    return column
  }
}

extension String {
  fileprivate var spacingCamelCase: String {
    zip(" " + self, self).map { $0.isLowercase && $1.isUppercase ? " \($1)" : String($1) }.joined()
  }
}
