import Books
import SQLite

/// A column that the reader has added to a Calibre library, such as "Date read".
///
/// Its values are in a table such as `custom_column_3`. If it is normalized, that table has each different value once,
/// and `books_custom_column_3_link` gives them to books.
struct CalibreCustomColumn {
  private let table: String
  /// The lookup name, such as "date_read".
  private let label: String
  private let heading: String
  /// Calibre's name for the type of the values, such as "bool" or "datetime".
  private let datatype: String
  private let isNormalized: Bool
  private let isMultiple: Bool

  static func all(in database: Database) throws -> [CalibreCustomColumn] {
    let sql =
      "SELECT id, label, name, datatype, normalized, is_multiple FROM custom_columns "
      + "WHERE NOT mark_for_delete ORDER BY id LIMIT ?"
    let columns = try database.all(sql, [Limits.customColumns + 1]) { CalibreCustomColumn($0) }

    guard columns.count <= Limits.customColumns else {
      throw Refusal("the library has more than \(Limits.customColumns) custom columns")
    }
    return columns
  }

  private init(_ row: Row) {
    table = "custom_column_\(row.int(0))"
    label = row.text(1)
    let name = row.text(2).tidied
    heading = name.isEmpty ? label : name
    datatype = row.text(3)
    isNormalized = row.bool(4)
    isMultiple = row.bool(5)
  }

  /// `mapped` is from `--map`, which may name the column by its label or by its heading.
  func part(mapped: [String: Column]) -> CalibrePart {
    let column = column(mapped: mapped)
    let kind = kind(feeding: column)

    guard isNormalized else {
      let query = "SELECT book, item.id AS place, \(valueSQL) AS value FROM \(table) item"
      return CalibrePart(column, heading, from: [table], kind, isList: isMultiple, query)
    }

    let link = "books_\(table)_link"
    let query =
      "SELECT book, link.id AS place, \(valueSQL) AS value "
      + "FROM \(link) link JOIN \(table) item ON item.id = link.value"
    return CalibrePart(column, heading, from: [table, link], kind, isList: isMultiple, query)
  }

  private func column(mapped: [String: Column]) -> Column {
    // Calibre computes such a column from the others, and stores no values for it.
    if datatype == "composite" { return .ignored }

    let column = mapped[label.headingKey] ?? mapped[heading.headingKey] ?? guessedColumn
    // `valueSQL` gives a rating in stars.
    if datatype == "rating", [.rating, .ratingOutOfTen, .ratingOrNote].contains(column) {
      return .ratingOutOfFive
    }
    return column
  }

  /// The column that the label or the heading suggests.
  private var guessedColumn: Column {
    let usual = Column(heading: label) ?? Column(heading: heading) ?? .unknown
    let column = usual.respectingPrivacy(of: label).respectingPrivacy(of: heading)

    switch column {
    case .ownID, .fallbackID, .title, .fallbackTitle, .subtitle, .author, .authors, .fallbackAuthors, .cover,
      .plain(.pdf):
      // Only Calibre's built-in columns name the book and its files.
      return .unknown
    case .isRead where datatype == "int" || datatype == "float":
      // A number under "Read" is no tick.
      return .unknown
    default:
      return column
    }
  }

  private func kind(feeding column: Column) -> CalibrePart.Kind {
    switch datatype {
    case "datetime": .time
    case "float", "rating": .number
    // A description or a review is read as HTML later, with its spoilers.
    case "comments" where column != .review && column != .description: .html
    default: .text
    }
  }

  /// The SQL for a value, as Calibre would show it.
  private var valueSQL: String {
    switch datatype {
    case "bool": "CASE WHEN item.value THEN 'Yes' ELSE 'No' END"
    case "rating": "nullif(item.value, 0) / 2.0"
    case "series": "item.value || coalesce(' #' || rtrim(rtrim(printf('%.2f', link.extra), '0'), '.'), '')"
    default: "item.value"
    }
  }
}
