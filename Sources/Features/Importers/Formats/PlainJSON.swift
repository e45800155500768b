import Books
import JSON

/// Turns anyone's own JSON objects into cells. Their keys mean what the same headings mean in a table.
///
/// `{"title": "Emma", "tags": ["a", "b"], "spine": {"cm": 4}}` gives a title, two tags, and an extra "spine" that holds
/// the JSON as it is. One `PlainJSON` serves a whole file, and remembers the keys that it has met.
final class PlainJSON {
  /// The members that only wrap a book's own members, as Google Books has it.
  private static let wrappers: Set<String> = ["book", "volumeInfo", "imageLinks", "attributes", "fields", "metadata"]

  /// The columns that only a book would have.
  private static let columnsOfBooks: Set<Column> = [
    .authors, .familyName, .year, .editionYear, .publisher, .pages, .series, .rating, .review, .finished,
    .plain(.genres),
  ]

  /// The years in which a list of books may have been read.
  private static let readingYears: ClosedRange<Int> = 1950...2100
  /// The most keys whose meanings are cached.
  private static let maxCachedKeys: Int = 4 * Limits.columns

  /// The keys that entries have had.
  private(set) var keys: Set<String> = []
  /// Whether any entry has been read that had a key.
  var hasReadEntries: Bool { !keys.isEmpty }
  /// Whether the name of a group has given any entry its year or month of reading.
  private(set) var hasYearGroups: Bool = false

  /// From `--map`, by heading key.
  private let mapped: [String: Column]
  private var cachedMeanings: [String: Column] = [:]
  private var unknownKeys: [String] = []

  init(mapped: [String: Column]) {
    self.mapped = mapped
  }

  // MARK: Keys

  /// The column that a key stands for.
  func meaning(of key: String) -> Column {
    if let column = cachedMeanings[key] { return column }

    // Google Books lists ISBNs and other ids under "industryIdentifiers".
    let fallback: Column = key == "industryIdentifiers" ? .isbnOrID : .unknown
    let usual = Column(heading: key) ?? fallback
    let column = mapped[key.headingKey] ?? usual.respectingPrivacy(of: key)

    if cachedMeanings.count < Self.maxCachedKeys {
      cachedMeanings[key] = column
    }
    return column
  }

  /// Returns the keys that have not been understood since the last call.
  func takeUnknownKeys() -> [String] {
    defer { unknownKeys = [] }
    return unknownKeys
  }

  private func remember(key: String, meaning column: Column) {
    guard keys.count < Limits.columns else { return }

    let isNew = keys.insert(key).inserted
    if isNew, column == .unknown {
      unknownKeys.append(key)
    }
  }

  /// The year in a name such as "2023" or "Read in 2023". Nil if the name says anything but a year of reading.
  static func year(named name: String) -> Int? {
    let words = name.folded.pieces(between: " ")
    let years = words.filter { $0.utf8.count == 4 }.compactMap { Int($0) }.filter(readingYears.contains)
    guard years.count == 1, words.count(where: \.isDigits) == 1 else { return nil }

    let rest = words.filter { !$0.isDigits && !["books", "list", "log"].contains($0) }.joined(separator: " ")
    let isYearOfReading = rest.isEmpty || HeadingWords(rest).isAboutReading || HeadingWords(rest).isJustYear
    return isYearOfReading ? years[0] : nil
  }

  // MARK: What an object holds

  /// An object's members, with each wrapper such as "volumeInfo" replaced by its own members.
  static func members(of entry: JSONValue) -> [JSONValue.Member] {
    entry.members.flatMap { member in
      let isWrapper = wrappers.contains(member.key) && member.value.isObject
      return isWrapper ? members(of: member.value) : [member]
    }
  }

  /// Whether an object has a key for a title, an ISBN or another id of a book.
  func namesBook(_ entry: JSONValue) -> Bool {
    let columns = Self.members(of: entry).filter { !$0.value.isObject }.map { meaning(of: $0.key) }
    return Column.canIdentifyBook(columns)
  }

  /// Whether an object has a value for any of these columns.
  func has(_ columns: [Column], in entry: JSONValue) -> Bool {
    Self.members(of: entry).contains { columns.contains(meaning(of: $0.key)) && !$0.value.leaves.isEmpty }
  }

  /// Whether an object has more of a book than a title, which a server's error has too.
  func describesBook(_ entry: JSONValue) -> Bool {
    Self.members(of: entry).contains { member in
      let column = meaning(of: member.key)
      let isID = column.namesBook && column != .title
      return (isID || Self.columnsOfBooks.contains(column)) && !member.value.leaves.isEmpty
    }
  }

  // MARK: Cells

  /// The entry's cells, sorted by column, and the style in which to read them.
  func cells(of entry: JSONEntry) -> (cells: [Cell], style: Style) {
    // Google Books writes its blurbs in HTML.
    let prose: TextMarkup = entry.value.has("volumeInfo") ? .html : .plain
    var style = Style(isHomemade: true, prose: prose, isAllHTML: false)
    var cells: [Cell] = []

    for member in membersToRead(of: entry) {
      let column = meaning(of: member.key)
      remember(key: member.key, meaning: column)
      style.stated.formUnion(column.fields)
      Self.appendCells(of: member, in: column, to: &cells)
    }

    let hasTitle = cells.contains { $0.column == .title || $0.column == .fallbackTitle }
    if let cell = keyCell(of: entry, hasTitle: hasTitle) {
      cells.append(cell)
    }
    cells += shelfCells(in: entry.context)
    cells += groupCells(in: entry.context)

    cells.sort { left, right in
      (left.column, left.heading) < (right.column, right.heading)
    }
    return (cells, style)
  }

  /// The entry's own members, and its group's author if it names none.
  private func membersToRead(of entry: JSONEntry) -> [JSONValue.Member] {
    var members: [JSONValue.Member]
    if let text = entry.value.text {
      members = [JSONValue.Member(key: Self.key(forBare: text, in: entry), value: entry.value)]
    } else {
      members = Self.members(of: entry.value)
    }

    if entry.context.author != .null, !has([.authors, .familyName], in: entry.value) {
      members.append(JSONValue.Member(key: "author", value: entry.context.author))
    }
    return members
  }

  /// An entry that is a bare string or number is an ISBN, unless it is under a key or among titles.
  private static func key(forBare text: String, in entry: JSONEntry) -> String {
    if entry.key != nil { return "title" }
    if entry.isAmongTitles, ISBN(text) == nil { return "title" }
    return "isbn"
  }

  /// Appends one cell for a text, or one for each item of a list. Any other value is kept as JSON among the extras.
  private static func appendCells(of member: JSONValue.Member, in column: Column, to cells: inout [Cell]) {
    let texts = texts(of: member.value, in: column)
    let areItems = member.value.text == nil

    for text in texts {
      let stripped = text.stripped
      guard !stripped.isEmpty else { continue }
      cells.append(Cell(column: column, heading: member.key, text: stripped, isOneItem: areItems))
    }
    if texts.isEmpty, column != .ignored, !member.value.leaves.isEmpty {
      cells.append(Cell(column: .kept, heading: member.key, text: member.value.serialized))
    }
  }

  private static func texts(of value: JSONValue, in column: Column) -> [String] {
    if let text = value.text { return [text] }
    guard !column.lacksField else { return [] }
    return value.elements.compactMap { text(ofItem: $0, in: column) }
  }

  /// An item of a list as a table would have it, such as "Tides #2" for `{"name": "Tides", "number": 2}`.
  private static func text(ofItem item: JSONValue, in column: Column) -> String? {
    if column == .readings, item.isObject { return item.readingRange }

    if let name = item["name"].text {
      if let number = item["number"].text { return "\(name) #\(number)" }
      if let role = item["role"].text, column == .authors { return "\(name) (\(role))" }
    }
    return item["identifier"].text ?? item.label ?? item["url"].text ?? fullName(in: item)
  }

  /// A person's name from members such as "firstName" and "last_name".
  private static func fullName(in item: JSONValue) -> String? {
    let parts = ["first", "given", "last", "family"].compactMap { prefix in
      item.members.first { member in member.key.lowercased().hasPrefix(prefix) }?.value.text
    }
    return parts.isEmpty ? nil : parts.joined(separator: " ")
  }

  // MARK: What surrounds an entry

  /// The entry's key as its ISBN, or as its title if nothing else names the book.
  private func keyCell(of entry: JSONEntry, hasTitle: Bool) -> Cell? {
    guard let key = entry.key?.stripped, !key.isEmpty else { return nil }

    var number = key
    if let parts = key.cut(at: ":"), parts.before.lowercased() == "isbn" {
      number = parts.after
    }
    if ISBN(number) != nil {
      return Cell(column: .isbnAsKey, heading: "key", text: number)
    }

    guard !hasTitle else { return nil }
    let mayBeTitle = !JSONEntryFinder.isID(key) || (entry.isAmongTitles && key.isDigits)
    guard mayBeTitle, !namesBook(entry.value) else { return nil }
    return Cell(column: .title, heading: "key", text: key)
  }

  /// A list or a group with a name such as "to_read" is a shelf.
  private func shelfCells(in context: JSONEntry.Context) -> [Cell] {
    let names = Set([context.list?.spacingCamelCase, context.shelf].compactMap { $0 })
    let knownNames = names.sorted().filter { Shelf($0) != .custom }
    return knownNames.map { Cell(column: .shelves, heading: $0, text: $0) }
  }

  /// A group's name is a shelf, and its period is the date of reading, unless `--map group=…` says what the name is.
  private func groupCells(in context: JSONEntry.Context) -> [Cell] {
    var cells: [Cell] = []

    if let group = context.group?.stripped, !group.isEmpty {
      let isJustPeriod = group == context.period?.description
      if mapped["group"] != nil || !isJustPeriod {
        cells.append(Cell(column: mapped["group"] ?? .shelves, heading: "group", text: group, isOneItem: true))
      }
    }
    if let period = context.period, mapped["group"] == nil {
      hasYearGroups = true
      cells.append(Cell(column: .listYear, heading: "group", text: period.description))
    }

    if !cells.isEmpty {
      keys.insert("group")
    }
    return cells
  }
}
