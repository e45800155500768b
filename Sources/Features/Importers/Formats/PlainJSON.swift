import Books
import JSON

/// Turns anyone's own JSON objects into cells. Their keys mean what the same headings mean in a table.
///
/// `{"title": "Emma", "tags": ["a", "b"], "spine": {"cm": 4}}` gives a title, two tags, and an extra "spine.cm".
/// `JSONParts` lays out what is nested. One `PlainJSON` serves a whole file, and remembers the keys that it has met.
final class PlainJSON {
  /// The columns that only a book would have.
  private static let columnsOfBooks: Set<Column> = [
    .authors, .familyName, .year, .editionYear, .publisher, .pages, .series, .rating, .review, .finished,
    .plain(.genres),
  ]

  /// The years in which a list of books may have been read.
  private static let readingYears: ClosedRange<Int> = 1950...2100

  /// The keys that entries have had.
  private(set) var keys: Set<String> = []
  /// Whether any entry has been read that had a key.
  var hasReadEntries: Bool { !keys.isEmpty }
  /// Whether the name of a group has given any entry its year or month of reading.
  private(set) var hasYearGroups: Bool = false

  /// The service whose keys the file's first entry has, if any.
  private(set) var service: ServiceJSON?

  let meanings: JSONKeys
  private var mapped: [String: Column] { meanings.mapped }
  /// The fields that any entry so far had a key for. In an entry that lacks the key they are empty, as in a table.
  private var stated: FieldSet = []

  init(mapped: [String: Column]) {
    meanings = JSONKeys(mapped: mapped)
  }

  // MARK: Keys

  /// The column that a key stands for.
  func meaning(of key: String) -> Column { meanings.meaning(of: key) }

  private func remember(key: String) {
    if keys.count < Limits.columns {
      keys.insert(key)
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

  /// Whether an object has a key for a title, an ISBN or another id of a book.
  func namesBook(_ entry: JSONValue) -> Bool {
    meanings.nameBook(meanings.members(of: entry))
  }

  /// Whether an object has a value for any of these columns.
  func has(_ columns: [Column], in entry: JSONValue) -> Bool {
    meanings.members(of: entry).contains { columns.contains(meaning(of: $0.key)) && !$0.value.leaves.isEmpty }
  }

  /// Whether an object has more of a book than a title, which a server's error has too.
  func describesBook(_ entry: JSONValue) -> Bool {
    meanings.members(of: entry).contains { member in
      let column = meaning(of: member.key)
      let isID = column.namesBook && column != .title
      return (isID || Self.columnsOfBooks.contains(column)) && !member.value.leaves.isEmpty
    }
  }

  /// Whether an object is a person, a publisher or a list, although it may have a "title" or a Goodreads id.
  ///
  /// `list` is the key or the file that holds it. An author, an ISBN or a length shows a book wherever it is.
  func isOtherThing(_ entry: JSONValue, in list: String) -> Bool {
    guard entry.isObject, !mapped.values.contains(.title) else { return false }
    guard !has([.authors, .isbn, .isbn13, .pages], in: entry) else { return false }
    if Self.listsOfOtherThings.contains(list.headingKey) { return true }
    return entry.members.contains { Self.keysOfOtherThings.contains($0.key.headingKey) }
  }

  static let listsOfOtherThings: Set<String> = wordSet(
    "authors people persons users members friends followers contributors publishers lists shelves tags genres")
  private static let keysOfOtherThings: Set<String> = wordSet(
    "email bio biography born birthdate birthyear dateofbirth alternatenames founded bookscount bookcount")

  // MARK: Cells

  /// The entry's cells, sorted by column, and the style in which to read them.
  func cells(of entry: JSONEntry) -> (cells: [Cell], style: Style) {
    if !hasReadEntries {
      service = ServiceJSON(recognizing: entry.value, keys: meanings)
    }

    var cells: [Cell] = []
    for value in values(of: entry) {
      remember(key: value.heading)
      stated.formUnion(value.column.fields)
      Self.appendCells(of: value, to: &cells)
    }

    // Google Books writes its blurbs in HTML.
    let prose: TextMarkup = entry.value.has("volumeInfo") ? .html : .plain
    var style = service?.style ?? Style(isHomemade: true, prose: prose, isAllHTML: false)
    style.stated = stated

    let hasTitle = cells.contains { $0.column == .title || $0.column == .fallbackTitle }
    if let cell = keyCell(of: entry, hasTitle: hasTitle) {
      cells.append(cell)
    }
    if Self.isDraft(entry.value) {
      cells = cells.map { $0.column == .review || $0.column == .reviewTitle ? $0.moved(to: .notes) : $0 }
    }
    cells += shelfCells(in: entry.context)
    cells += groupCells(in: entry.context)

    cells.sort { left, right in
      (left.column, left.heading) < (right.column, right.heading)
    }
    return (cells, style)
  }

  /// A site leaves such an entry out, so its review is not for others yet.
  private static func isDraft(_ entry: JSONValue) -> Bool {
    entry["draft"].text?.flag == true || entry["published"].text?.lowercased() == "false"
  }

  /// The entry's values, and its group's author and series if it names none.
  private func values(of entry: JSONEntry) -> [JSONParts.Value] {
    if let service { return service.values(of: entry.value) }

    var own = meanings.ownValues(of: entry.value)
    if let text = entry.value.text {
      own = [meanings.value(of: JSONValue.Member(key: Self.key(forBare: text, in: entry), value: entry.value))]
    }
    if entry.context.author != .null, !has([.authors, .familyName], in: entry.value) {
      own.append(meanings.value(of: JSONValue.Member(key: "author", value: entry.context.author)))
    }
    if entry.context.series != .null, !has([.series], in: entry.value) {
      own.append(meanings.value(of: JSONValue.Member(key: "series", value: entry.context.series)))
    }

    // A part's own heading counts too, which clears an extra that held the whole part.
    let parts = JSONParts(own, keys: meanings)
    for heading in parts.partHeadings {
      remember(key: heading)
    }
    return parts.values
  }

  /// An entry that is a bare string or number is an ISBN, unless it is under a key or among titles.
  private static func key(forBare text: String, in entry: JSONEntry) -> String {
    if entry.key != nil { return "title" }
    if entry.isAmongTitles, ISBN(text) == nil { return "title" }
    return "isbn"
  }

  /// Appends one cell for a text, or one for each item of a list. Any other value is kept as JSON among the extras.
  private static func appendCells(of value: JSONParts.Value, to cells: inout [Cell]) {
    let texts = JSONItem.texts(of: value.json, in: value.column)
    let areItems = value.json.text == nil

    for text in texts {
      let stripped = text.stripped
      guard !stripped.isEmpty else { continue }
      cells.append(Cell(column: value.column, heading: value.heading, text: stripped, isOneItem: areItems))
    }
    if texts.isEmpty, value.column != .ignored, !value.json.leaves.isEmpty {
      cells.append(Cell(column: .kept, heading: value.heading, text: value.json.serialized))
    }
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
    return knownNames.map { Cell(column: .shelves, heading: "name of the list", text: $0) }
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
