import CSQLite

/// A failure that SQLite reported, and the file that it concerns.
package struct SQLiteError: Error, CustomStringConvertible {
  package let path: String
  /// SQLite's primary result code, such as `SQLITE_BUSY`.
  package let code: Int32
  package let message: String

  package var isBusy: Bool { code == SQLITE_BUSY }
  package var isNotADatabase: Bool { code == SQLITE_NOTADB }
  package var isDamage: Bool { code == SQLITE_CORRUPT }
  package var isUnwritable: Bool { [SQLITE_READONLY, SQLITE_CANTOPEN, SQLITE_IOERR, SQLITE_FULL].contains(code) }

  package var description: String { "\(path): \(message)" }
}
