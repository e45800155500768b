import Books

/// The first rows of a list, and what else is known of it. `LayoutSurvey` draws its conclusions from these.
struct ColumnSample {
  /// The values under one heading.
  private struct Values {
    let column: Column
    var texts: [String] = []
  }

  let rows: [[Cell]]
  /// The fields for which the list has columns.
  let stated: FieldSet
  /// The headings of the columns that may hold dates and have a value in these rows, sorted.
  let headings: [String]
  /// The name of the file or the sheet.
  private let name: String
  /// The values under each of `headings`.
  private let values: [String: Values]

  private static let rowsSearchedForHeadings: Int = 50
  private static let wordsOfPurchases: Set<String> = wordSet(
    "price cost paid store shop seller preis prix precio prezzo preco prijs")
  private static let wordsOfWishLists: Set<String> = wordSet("tbr wishlist releases upcoming preorders")
  private static let wordsOfLogs: Set<String> = wordSet(
    "read log diary journal finished gelesen lus leidos letti lidos")

  init(rows: [[Cell]], stated: FieldSet, name: String) {
    self.rows = rows
    self.stated = stated
    self.name = name

    var values: [String: Values] = [:]
    for cell in rows.joined() where Self.isSampled(cell.column) && !cell.text.meansNothing {
      values[cell.heading, default: Values(column: cell.column)].texts.append(cell.text)
    }
    self.values = values
    headings = values.keys.sorted()
  }

  private static func isSampled(_ column: Column) -> Bool {
    switch column {
    case .year, .finished, .readings, .isRead: true
    default: column.isUndecided
    }
  }

  // MARK: The columns that may hold dates

  func headings(of column: Column) -> [String] {
    headings.filter { self.column(under: $0) == column }
  }

  /// The column that the heading alone suggests.
  func column(under heading: String) -> Column? { values[heading]?.column }

  func texts(under heading: String) -> [String] { values[heading]?.texts ?? [] }

  func dates(under heading: String) -> ColumnDates { ColumnDates(texts(under: heading)) }

  // MARK: What kind of list it is

  /// Whether it has a column such as "Price", so that it may be a list of books bought.
  var hasPrices: Bool {
    allHeadings.contains { !Self.wordsOfPurchases.isDisjoint(with: $0.folded.pieces(between: " ")) }
  }

  /// Whether none of its dates can be the day on which a book was finished.
  var rulesOutDatesFinished: Bool { isNamedAsWishList || listsSessions }

  /// Whether its name is like "Books read" or "Reading log", and not like "Want to read".
  var isNamedAsLog: Bool {
    let words = wordsOfName
    return !words.isDisjoint(with: Self.wordsOfLogs) && words.isDisjoint(with: ["to", "want"])
  }

  private var isNamedAsWishList: Bool {
    name.spacingCamelCase.folded.includes("to read") || !wordsOfName.isDisjoint(with: Self.wordsOfWishLists)
  }

  /// Whether it has a row for each sitting: it has a heading that such lists have, and a quarter of its titles repeat.
  private var listsSessions: Bool {
    guard allHeadings.contains(where: { SheetKind.headingsOfSessions.contains($0.headingKey) }) else { return false }
    let titles = rows.compactMap { cells in cells.first { $0.column == .title }?.text }
    return 4 * Set(titles).count <= 3 * titles.count
  }

  private var wordsOfName: Set<String> { Set(name.spacingCamelCase.folded.pieces(between: " 0123456789")) }

  private var allHeadings: Set<String> { Set(rows.prefix(Self.rowsSearchedForHeadings).joined().map(\.heading)) }
}
