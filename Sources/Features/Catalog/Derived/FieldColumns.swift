import Books
import SQLite

/// The columns of a derived table that hold fields. Their names, writing and reading all follow the table of fields.
///
/// `Root` is the value that a row stands for. `FieldColumns.editions`, for example, has the columns `isbn13`,
/// `publisher` and so on, and copies each between a row of `editions` and the matching property of an `Edition`.
struct FieldColumns<Root: Sendable>: Sendable {
  /// How one column's value is stored, and where it is in a `Root`.
  private struct Column: Sendable {
    let kind: FieldValue.Kind
    let access: FieldAccess<Root>
  }

  private(set) var names: [String] = []
  /// One for each of `names`.
  private var columns: [Column] = []

  private init() {}

  private mutating func appendColumn(_ name: String, kind: FieldValue.Kind, access: FieldAccess<Root>) {
    names.append(name)
    columns.append(Column(kind: kind, access: access))
  }

  /// The names as a `SELECT` lists them.
  var selectList: String { names.joined(separator: ", ") }

  func areEmpty(in root: borrowing Root) -> Bool {
    for column in columns where column.access.read(root) != nil {
      return false
    }
    return true
  }

  /// Adds a cell for each column to the current row of `rows`.
  func add(_ root: borrowing Root, to rows: RowBuffer) {
    withUnsafePointer(to: root) { add(at: $0, to: rows) }
  }

  /// Reads the columns from a row in which they start at index 1.
  func read(_ row: Row, into root: inout Root) {
    for (index, column) in zip(Int32(1)..., columns) where !row.isNull(index) {
      column.access.write(&root, Self.value(of: column.kind, in: row, at: index))
    }
  }

  /// It takes a pointer so that the value, which is large, is not copied for each column.
  private func add(at root: UnsafePointer<Root>, to rows: RowBuffer) {
    for column in columns {
      switch column.access.read(at: root) {
      case nil where column.kind == .flag: rows.add(flag: false)
      case nil: rows.add(nil as Int?)
      case .yes: rows.add(flag: true)
      case .number(let number): rows.add(number)
      case .rating(let rating): rows.add(rating.stars)
      case let value?: rows.add(value.text)
      }
    }
  }

  private static func value(of kind: FieldValue.Kind, in row: Row, at index: Int32) -> FieldValue? {
    switch kind {
    case .text: .text(row.text(index))
    case .number: .number(row.int(index))
    case .date: row.date(index).map(FieldValue.date)
    case .rating: Rating(stars: row.double(index)).map(FieldValue.rating)
    case .flag: row.bool(index) ? .yes : nil
    case .status: Status(rawValue: row.text(index)).map(FieldValue.status)
    case .isbn: ISBN(number: UInt64(truncatingIfNeeded: row.int(index))).map(FieldValue.isbn)
    case .names, .people, .series, .editions, .identifiers, .readings, .lists, .extras, .cells, .highlights, .days: nil
    }
  }
}

extension FieldColumns<Book> {
  static let books: Self = Self(in: .books)
  static let texts: Self = Self(in: .texts)

  private init(in table: FieldRow.Table) {
    self.init()
    for field in Field.allCases.map(\.row) {
      if let book = field.book, book.table == table {
        appendColumn(field.key, kind: field.kind, access: book.access)
      }
    }
  }
}

extension FieldColumns<Edition> {
  static let editions: Self = {
    var columns = Self()
    for field in Field.allCases.map(\.row) {
      if let edition = field.edition {
        columns.appendColumn(edition.key, kind: field.kind, access: edition.access)
      }
    }
    return columns
  }()
}
