import Books
import SQLite

extension Catalog {
  /// A subquery for the integers of an `IntegerList` that is bound to its `?`, as in `WHERE id IN \(integerList)`.
  static let integerList: String = "(SELECT value FROM json_each(?))"
}

/// The values of the column `record_versions.mode`, for use in SQL.
enum StoredMode {
  static let full: Int = RecordVersion.Mode.full.rawValue
  static let gapsOnly: Int = RecordVersion.Mode.gapsOnly.rawValue
  static let absent: Int = RecordVersion.Mode.absent.rawValue

  /// The condition that a version holds a row, rather than a mark that the record is withdrawn or absent.
  static let hasRow: String = "mode < \(RecordVersion.Mode.withdrawn.rawValue)"
}

extension Database {
  /// The first column of the first row, if there is a row.
  func text(_ sql: String, _ values: [any SQLValue] = []) throws -> String? {
    try first(sql, values) { $0.text(0) }
  }

  /// The first column of every row.
  func texts(_ sql: String, _ values: [any SQLValue] = []) throws -> [String] {
    try all(sql, values) { $0.text(0) }
  }
}

extension Row {
  func date(_ column: Int32) -> PartialDate? {
    guard !isNull(column) else { return nil }
    return PartialDate(text(column))
  }

  /// Reads a clock from this column and a nonce from the next.
  func stamp(startingAt column: Int32) -> Stamp {
    Stamp(clock: int(column), nonce: int(column + 1))
  }

  /// Reads a source's name from this column and the record's id in that source from the next.
  func recordKey(startingAt column: Int32) -> RecordKey {
    RecordKey(source: text(column), id: text(column + 1))
  }
}

extension RowBuffer {
  /// Adds 1 for true and 0 for false.
  func add(flag: Bool) {
    add(flag ? 1 : 0)
  }

  /// Adds a row for each element, starting with the book's id and the element's position from 1.
  @inline(__always)
  func add<Element>(
    each elements: [Element], of book: Int, _ addOtherColumns: (RowBuffer, Element) throws -> Void
  ) rethrows {
    for index in elements.indices {
      add(book)
      add(index + 1)
      try addOtherColumns(self, elements[index])
    }
  }
}
