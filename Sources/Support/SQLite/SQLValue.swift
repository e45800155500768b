import CSQLite

/// A value for a statement's `?`.
package protocol SQLValue {
  /// Returns SQLite's result code. The index counts from 1.
  func bind(to statement: OpaquePointer, at index: Int32) -> Int32
}

extension Int: SQLValue {
  package func bind(to statement: OpaquePointer, at index: Int32) -> Int32 {
    sqlite3_bind_int64(statement, index, Int64(self))
  }
}

extension Bool: SQLValue {
  package func bind(to statement: OpaquePointer, at index: Int32) -> Int32 {
    sqlite3_bind_int(statement, index, self ? 1 : 0)
  }
}

extension Double: SQLValue {
  package func bind(to statement: OpaquePointer, at index: Int32) -> Int32 {
    sqlite3_bind_double(statement, index, self)
  }
}

extension String: SQLValue {
  package func bind(to statement: OpaquePointer, at index: Int32) -> Int32 {
    sqlite3_bind_text64(statement, index, self, UInt64(utf8.count), shelfie_sqlite_transient(), UInt8(SQLITE_UTF8))
  }
}

extension [UInt8]: SQLValue {
  package func bind(to statement: OpaquePointer, at index: Int32) -> Int32 {
    if isEmpty { return sqlite3_bind_zeroblob(statement, index, 0) }
    return sqlite3_bind_blob64(statement, index, self, UInt64(count), shelfie_sqlite_transient())
  }
}

extension Optional: SQLValue where Wrapped: SQLValue {
  package func bind(to statement: OpaquePointer, at index: Int32) -> Int32 {
    guard let value = self else { return sqlite3_bind_null(statement, index) }
    return value.bind(to: statement, at: index)
  }
}

/// Many integers as one value, for `json_each(?)`.
package struct IntegerList: SQLValue {
  private let json: String

  package init(_ integers: some Sequence<Int>) {
    json = "[" + integers.map(String.init).joined(separator: ",") + "]"
  }

  package func bind(to statement: OpaquePointer, at index: Int32) -> Int32 { json.bind(to: statement, at: index) }
}
