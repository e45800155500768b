import CSQLite

/// The current row of a query, valid until the next one. Columns count from 0.
package struct Row {
  let statement: OpaquePointer

  package var columnCount: Int32 { sqlite3_column_count(statement) }

  package func isNull(_ column: Int32) -> Bool { sqlite3_column_type(statement, column) == SQLITE_NULL }
  package func int(_ column: Int32) -> Int { Int(sqlite3_column_int64(statement, column)) }
  package func bool(_ column: Int32) -> Bool { int(column) != 0 }
  package func double(_ column: Int32) -> Double { sqlite3_column_double(statement, column) }
  package func text(_ column: Int32) -> String { String(decoding: bytes(column), as: UTF8.self) }

  package func optionalInt(_ column: Int32) -> Int? { isNull(column) ? nil : int(column) }
  package func optionalText(_ column: Int32) -> String? { isNull(column) ? nil : text(column) }

  /// Hashes each value and then its type, so that 1 differs from "1", and ("ab", "c") from ("a", "bc").
  package func hash(into hasher: inout Hasher) {
    for column in 0..<columnCount {
      let type = sqlite3_column_type(statement, column)
      switch type {
      case SQLITE_INTEGER: hasher.combine(int(column))
      case SQLITE_FLOAT: hasher.combine(double(column))
      case SQLITE_NULL: break
      default: hasher.combine(bytes: bytes(column))
      }
      // No byte of UTF-8 is 0xF8 or more, so this also marks where a text ends.
      hasher.combine(0xF8 | UInt8(type))
    }
  }

  /// The bytes of a text or a blob, in SQLite's own memory. Copy what must outlive the row.
  package func bytes(_ column: Int32) -> UnsafeRawBufferPointer {
    let start = sqlite3_column_blob(statement, column)
    return UnsafeRawBufferPointer(start: start, count: Int(sqlite3_column_bytes(statement, column)))
  }
}
