import Books
import SQLite

/// The columns of a derived table that hold fields. Their names, writing and reading all follow the table of fields.
struct FieldColumns<Root: Sendable>: Sendable {
  let names: [String]
  private let columns: [(kind: FieldValue.Kind, access: FieldAccess<Root>)]

  private init(_ columns: [(name: String, kind: FieldValue.Kind, access: FieldAccess<Root>)]) {
    names = columns.map(\.name)
    self.columns = columns.map { ($0.kind, $0.access) }
  }

  var list: String { names.joined(separator: ", ") }

  func areEmpty(in root: borrowing Root) -> Bool {
    for column in columns where column.access.read(root) != nil { return false }
    return true
  }

  func add(_ root: borrowing Root, to rows: RowBuffer) { withUnsafePointer(to: root) { add(at: $0, to: rows) } }

  private func add(at root: UnsafePointer<Root>, to rows: RowBuffer) {
    for (kind, access) in columns {
      switch access.read(at: root) {
      case nil: rows.add(kind == .flag ? 0 : nil as Int?)
      case .yes: rows.add(1)
      case .number(let number): rows.add(number)
      case .rating(let rating): rows.add(rating.stars)
      case let value?: rows.add(value.text)
      }
    }
  }

  /// The columns follow the row's first.
  func read(_ row: Row, into root: inout Root) {
    for (index, (kind, access)) in zip(Int32(1)..., columns) where !row.isNull(index) {
      let value: FieldValue? =
        switch kind {
        case .text: .text(row.text(index))
        case .number: .number(row.int(index))
        case .date: row.date(index).map(FieldValue.date)
        case .rating: Rating(stars: row.double(index)).map(FieldValue.rating)
        case .flag: row.bool(index) ? .yes : nil
        case .status: Status(rawValue: row.text(index)).map(FieldValue.status)
        case .isbn: ISBN(number: UInt64(truncatingIfNeeded: row.int(index))).map(FieldValue.isbn)
        case .names, .people, .series, .editions, .identifiers, .readings, .lists, .extras, .cells: nil
        }
      access.write(&root, value)
    }
  }
}

extension FieldColumns<Book> {
  static let books: Self = Self(in: .books)
  static let texts: Self = Self(in: .texts)

  private init(in table: FieldRow.Table) {
    let rows = Field.allCases.map(\.row).filter { $0.book?.table == table }
    self.init(rows.compactMap { row in row.book.map { (row.key, row.kind, $0.access) } })
  }
}

extension FieldColumns<Edition> {
  static let editions: Self = Self(
    Field.allCases.map(\.row).compactMap { row in row.edition.map { ($0.key, row.kind, $0.access) } })
}
