import Books
import JSON

/// Anyone's own JSON objects, whose keys mean what the same headings mean in a table.
final class PlainJSON {
  /// Members that only wrap the book's own, as Google Books has it.
  private static let wrappers: Set<String> = ["book", "volumeInfo", "imageLinks", "attributes", "fields", "metadata"]

  private let mapped: [String: Column]
  private var columns: [String: Column] = [:]
  private var unknownKeys: [String] = []
  /// Those that entries have had.
  private(set) var keys: Set<String> = []
  private(set) var hasYearGroups: Bool = false

  init(mapped: [String: Column]) { self.mapped = mapped }

  /// The keys that were not understood, since the last call.
  func takeUnknownKeys() -> [String] {
    defer { unknownKeys = [] }
    return unknownKeys
  }

  func namesBook(_ entry: JSONValue) -> Bool {
    let columns = Self.members(of: entry).filter { !$0.value.isObject }.map { meaning(of: $0.key) }
    return Column.nameBook(columns)
  }

  func has(_ columns: [Column], in entry: JSONValue) -> Bool {
    Self.members(of: entry).contains { columns.contains(meaning(of: $0.key)) && !$0.value.leaves.isEmpty }
  }

  /// The year in a name such as "2023" or "Read in 2023".
  static func year(named name: String) -> Int? {
    let words = name.folded.pieces(between: " ")
    let years = words.compactMap { $0.utf8.count == 4 ? Int($0) : nil }.filter((1950...2100).contains)
    let rest = words.filter { !$0.isDigits && !["books", "list", "log"].contains($0) }.joined(separator: " ")
    let isOfReading = rest.isEmpty || HeadingWords(rest).isAboutReading || HeadingWords(rest).isJustYear
    return years.count == 1 && words.count(where: \.isDigits) == 1 && isOfReading ? years[0] : nil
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
  func cells(of found: JSONEntry) -> ([Cell], Style) {
    let entry = found.value
    // Google Books writes its blurbs in HTML.
    var style = Style(isHomemade: true, prose: entry.has("volumeInfo") ? .html : .plain, isAllHTML: false)
    var cells: [Cell] = []
    var members =
      entry.text == nil
      ? Self.members(of: entry)
      : [
        JSONValue.Member(
          key: found.key == nil && (!found.isTitled || entry.text.flatMap { ISBN($0) } != nil) ? "isbn" : "title",
          value: entry)
      ]
    if found.spot.author != .null, !has([.authors, .familyName], in: entry) {
      members.append(JSONValue.Member(key: "author", value: found.spot.author))
    }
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
    cells += surroundings(of: found, isNamed: cells.contains { $0.column == .title || $0.column == .spareTitle })
    return (cells.sorted { ($0.column, $0.heading) < ($1.column, $1.heading) }, style)
  }

  /// What the entry's key, list and group say about it.
  private func surroundings(of entry: JSONEntry, isNamed: Bool) -> [Cell] {
    var cells: [Cell] = []
    if let key = entry.key?.stripped, !key.isEmpty {
      let number = key.cut(at: ":").flatMap { $0.before.lowercased() == "isbn" ? $0.after : nil } ?? key
      if ISBN(number) != nil {
        cells.append(Cell(column: .isbnAsKey, heading: "key", text: number))
      } else if !isNamed, !JSONEntryFinder.isID(key) || (entry.isTitled && key.isDigits), !namesBook(entry.value) {
        cells.append(Cell(column: .title, heading: "key", text: key))
      }
    }
    let list = entry.spot.list?.spacingCamelCase
    for name in Set([list, entry.spot.shelf].compactMap { $0 }).sorted() where Shelf(name) != .custom {
      cells.append(Cell(column: .shelves, heading: name, text: name))
    }
    if let group = entry.spot.group?.stripped, !group.isEmpty,
      mapped["group"] != nil || group != entry.spot.period?.description
    {
      keys.insert("group")
      cells.append(Cell(column: mapped["group"] ?? .shelves, heading: "group", text: group, isOneItem: true))
    }
    if let period = entry.spot.period, mapped["group"] == nil {
      hasYearGroups = true
      keys.insert("group")
      cells.append(Cell(column: .listYear, heading: "group", text: period.description))
    }
    return cells
  }

  static func members(of entry: JSONValue) -> [JSONValue.Member] {
    entry.members.flatMap { wrappers.contains($0.key) && $0.value.isObject ? members(of: $0.value) : [$0] }
  }

  private static func texts(of value: JSONValue, in column: Column) -> [(String, isOneItem: Bool)] {
    if let text = value.text { return [(text, false)] }
    let items = column < .mayBeFinished ? value.elements.compactMap { text(ofItem: $0, in: column) } : []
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

  func meaning(of key: String) -> Column {
    if let column = columns[key] { return column }
    let usual = Column(heading: key) ?? (key == "industryIdentifiers" ? .isbnOrID : .unknown)
    let column = mapped[key.headingKey] ?? usual.heeding(heading: key)
    if columns.count < 4 * Limits.columns { columns[key] = column }
    return column
  }

  private func column(for key: String) -> Column {
    let column = meaning(of: key)
    if keys.count < Limits.columns, keys.insert(key).inserted, column == .unknown { unknownKeys.append(key) }
    return column
  }
}
