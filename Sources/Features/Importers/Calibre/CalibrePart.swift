import Books
import SQLite

/// One of the things that a Calibre library holds about each book, such as its tags, and the column that it feeds.
struct CalibrePart {
  /// How a stored value is made into text.
  enum Kind {
    case text, number, html, time, path
  }

  private(set) var column: Column
  let heading: String
  /// SQL whose rows have a `book`, a `place` among that book's values, and a `value`.
  let query: String
  let kind: Kind
  /// Whether each value is one item of a list.
  let isList: Bool
  /// The tables that the query needs, which an old library may lack.
  private let tables: [String]

  init(_ column: Column, _ heading: String, from tables: [String], _ kind: Kind, isList: Bool = false, _ query: String)
  {
    self.column = column
    self.heading = heading
    self.tables = tables
    self.kind = kind
    self.isList = isList
    self.query = query
  }

  /// The parts that a library has. Only tables are read, since Calibre's views need functions that it alone has.
  static func all(in database: Database, tables: Set<String>, mapped: [String: Column]) throws -> [CalibrePart] {
    var custom: [CalibrePart] = []
    if tables.contains("custom_columns") {
      custom = try customParts(in: database, mapped: mapped)
    }

    var parts = builtIn
    // Calibre only estimates the pages, so a column of the reader's own takes their place.
    if !custom.contains(where: { $0.column == .pages }) {
      parts.append(estimatedPages)
    }
    parts += custom
    return parts.filter { tables.isSuperset(of: $0.tables) && $0.column != .ignored }
  }

  private static func customParts(in database: Database, mapped: [String: Column]) throws -> [CalibrePart] {
    var parts = try CalibreCustomColumn.all(in: database).map { $0.part(mapped: mapped) }

    // Beside a tick for read, a "Status" is mostly that of a story which is still being written.
    guard parts.contains(where: { $0.column == .isRead }) else { return parts }
    for index in parts.indices where parts[index].column == .status {
      let isMapped = mapped[parts[index].heading.headingKey] != nil
      if !isMapped {
        parts[index].column = .unknown
      }
    }
    return parts
  }

  /// The parts that every library has. The headings are those of Calibre's CSV, so that both give the same extras.
  private static let builtIn: [CalibrePart] = [
    inBooksTable(.ownID, "uuid"),
    inBooksTable(.title, "title"),
    // A comma in a name is stored as a bar.
    linked(.authors, table: "authors", key: "author", value: "replace(name, '|', ',')"),
    linked(.series, table: "series", key: "series", value: "name"),
    CalibrePart(
      .seriesIndex, "series_index", from: ["books", "books_series_link"], .number,
      "SELECT id AS book, 0 AS place, series_index AS value FROM books WHERE id IN (SELECT book FROM books_series_link)"
    ),
    linked(.publisher, table: "publishers", key: "publisher", value: "name"),
    inBooksTable(.editionYear, "pubdate", .time),
    linked(.language, table: "languages", key: "lang_code", value: "item.lang_code", orderedBy: "item_order"),
    CalibrePart(
      .identifiers, "identifiers", from: ["identifiers"], .text,
      "SELECT book, 0 AS place, group_concat(type || ':' || val) AS value FROM (SELECT * FROM identifiers ORDER BY book, type) GROUP BY book"
    ),
    linked(.tags, table: "tags", key: "tag", value: "name"),
    linked(.ratingOutOfTen, table: "ratings", key: "rating", value: "item.rating"),
    CalibrePart(
      .description, "comments", from: ["comments"], .text, "SELECT book, id AS place, text AS value FROM comments"),
    inBooksTable(.plain(.added), "timestamp", .time),
    inBooksTable(.modified, "last_modified", .time),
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

  /// A part that is a column of the table `books`.
  private static func inBooksTable(_ column: Column, _ name: String, _ kind: Kind = .text) -> CalibrePart {
    CalibrePart(column, name, from: ["books"], kind, "SELECT id AS book, 0 AS place, \(name) AS value FROM books")
  }

  /// A list whose items have a table of their own. The column `key` of a link table, such as `books_tags_link`, refers
  /// to them. `value` is the SQL for an item's text.
  private static func linked(
    _ column: Column, table: String, key: String, value: String, orderedBy order: String = "id"
  ) -> CalibrePart {
    let link = "books_\(table)_link"
    let query =
      "SELECT book, link.\(order) AS place, \(value) AS value "
      + "FROM \(link) link JOIN \(table) item ON item.id = link.\(key)"
    return CalibrePart(column, table, from: [table, link], .text, isList: true, query)
  }
}
