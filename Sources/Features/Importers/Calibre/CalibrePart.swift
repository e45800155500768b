import Books
import SQLite

/// One of the things that a Calibre library holds about each book, and the column that it feeds.
struct CalibrePart {
  enum Value { case text, number, html, time, path }

  private(set) var column: Column
  let heading: String
  /// Its rows have a `book`, a `place` among that book's values, and a `value`.
  let query: String
  let value: Value
  /// Each value is one item of a list.
  let isList: Bool
  private let tables: [String]

  /// Only tables are read. Calibre's views need functions that it alone has.
  static func all(in database: Database, tables: Set<String>, mapped: [String: Column]) throws -> [CalibrePart] {
    var custom: [CalibrePart] = []
    if tables.contains("custom_columns") {
      let sql =
        "SELECT id, label, name, datatype, normalized, is_multiple FROM custom_columns WHERE NOT mark_for_delete ORDER BY id LIMIT ?"
      custom = try database.all(sql, [Limits.customColumns + 1]) { CalibrePart(custom: $0, mapped: mapped) }
    }
    guard custom.count <= Limits.customColumns else {
      throw Refusal("the library has more than \(Limits.customColumns) custom columns")
    }
    // Beside a tick for read, a "Status" is mostly that of a story which is still being written.
    for index in custom.indices where custom[index].column == .status && mapped[custom[index].heading.headingKey] == nil
    {
      if custom.contains(where: { $0.column == .isRead }) { custom[index].column = .unknown }
    }
    // Calibre only estimates the pages, so a column of the reader's own comes first.
    let pages = custom.contains { $0.column == .pages } ? [] : [estimatedPages]
    return (builtIn + pages + custom).filter { tables.isSuperset(of: $0.tables) && $0.column != .ignored }
  }

  /// The headings are those of Calibre's CSV, so that both give the same extras.
  private static let builtIn: [CalibrePart] = [
    ofBooks(.ownID, "uuid"), ofBooks(.title, "title"),
    // A comma in a name is stored as a bar.
    linked(.authors, "authors", "author", "replace(name, '|', ',')"),
    linked(.series, "series", "series", "name"),
    CalibrePart(
      .seriesIndex, "series_index", from: ["books", "books_series_link"], .number,
      "SELECT id AS book, 0 AS place, series_index AS value FROM books WHERE id IN (SELECT book FROM books_series_link)"
    ),
    linked(.publisher, "publishers", "publisher", "name"), ofBooks(.editionYear, "pubdate", .time),
    linked(.language, "languages", "lang_code", "item.lang_code", by: "item_order"),
    CalibrePart(
      .identifiers, "identifiers", from: ["identifiers"], .text,
      "SELECT book, 0 AS place, group_concat(type || ':' || val) AS value FROM (SELECT * FROM identifiers ORDER BY book, type) GROUP BY book"
    ),
    linked(.tags, "tags", "tag", "name"), linked(.ratingOutOfTen, "ratings", "rating", "item.rating"),
    CalibrePart(
      .description, "comments", from: ["comments"], .text, "SELECT book, id AS place, text AS value FROM comments"),
    ofBooks(.plain(.added), "timestamp", .time), ofBooks(.modified, "last_modified", .time),
    CalibrePart(
      .cover, "cover", from: ["books"], .path,
      "SELECT id AS book, 0 AS place, path || '/cover.jpg' AS value FROM books WHERE has_cover"),
    CalibrePart(
      .plain(.pdf), "pdf", from: ["books", "data"], .path,
      "SELECT book, data.id AS place, path || '/' || name || '.pdf' AS value FROM data JOIN books ON books.id = book WHERE upper(format) = 'PDF'"
    ),
    CalibrePart(
      .kept, "formats", from: ["data"], .text, isList: true,
      "SELECT book, format AS place, lower(format) AS value FROM data"),
  ]

  private static let estimatedPages: CalibrePart = CalibrePart(
    .pages, "pages", from: ["books_pages_link"], .number,
    "SELECT book, 0 AS place, pages AS value FROM books_pages_link WHERE pages > 0")

  private init(
    _ column: Column, _ heading: String, from tables: [String], _ value: Value, isList: Bool = false, _ query: String
  ) {
    (self.column, self.heading, self.tables, self.value, self.isList, self.query) = (
      column, heading, tables, value, isList, query
    )
  }

  private static func ofBooks(_ column: Column, _ name: String, _ value: Value = .text) -> CalibrePart {
    CalibrePart(column, name, from: ["books"], value, "SELECT id AS book, 0 AS place, \(name) AS value FROM books")
  }

  private static func linked(_ column: Column, _ table: String, _ key: String, _ value: String, by order: String = "id")
    -> CalibrePart
  {
    CalibrePart(
      column, table, from: [table, "books_\(table)_link"], .text, isList: true,
      "SELECT book, link.\(order) AS place, \(value) AS value FROM books_\(table)_link link JOIN \(table) item ON item.id = link.\(key)"
    )
  }

  private init(custom row: Row, mapped: [String: Column]) {
    let (table, label, type) = ("custom_column_\(row.int(0))", row.text(1), row.text(3))
    let heading = row.text(2).tidied.isEmpty ? label : row.text(2).tidied
    let given = mapped[label.headingKey] ?? mapped[heading.headingKey]
    let usual = Column(heading: label) ?? Column(heading: heading) ?? .unknown
    var column = given ?? usual.heeding(heading: label).heeding(heading: heading)
    // What names the book is Calibre's to say.
    if given == nil, column <= .authors || [.spareAuthors, .cover, .plain(.pdf)].contains(column) { column = .unknown }
    if column == .isRead, given == nil, ["int", "float"].contains(type) { column = .unknown }
    if type == "rating", [.rating, .ratingOutOfTen, .ratingOrNote].contains(column) { column = .ratingOutOfFive }
    let values = [
      "bool": "CASE WHEN item.value THEN 'Yes' ELSE 'No' END", "rating": "nullif(item.value, 0) / 2.0",
      "series": "item.value || coalesce(' #' || rtrim(rtrim(printf('%.2f', link.extra), '0'), '.'), '')",
    ]
    let kinds: [String: Value] = ["datetime": .time, "float": .number, "rating": .number, "comments": .html]
    // A description or a review is read as HTML later, with its spoilers.
    let kind = type == "comments" && [.review, .description].contains(column) ? .text : kinds[type] ?? .text
    let link = "books_\(table)_link"
    let source = row.bool(4) ? "\(link) link JOIN \(table) item ON item.id = link.value" : "\(table) item"
    self.init(
      type == "composite" ? .ignored : column, heading, from: row.bool(4) ? [table, link] : [table], kind,
      isList: row.bool(5),
      "SELECT book, \(row.bool(4) ? "link" : "item").id AS place, \(values[type] ?? "item.value") AS value FROM \(source)"
    )
  }
}
