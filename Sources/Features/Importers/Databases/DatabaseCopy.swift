import Books
import Platform
import SQLite

/// A private copy of another program's SQLite database, which is kept from saving only while the copy is made.
struct DatabaseCopy {
  /// The byte of the file's header that is 2 in write-ahead mode.
  private static let writeVersionOffset: Int = 18

  let database: Database
  /// Without views and virtual tables, which could run code of the file's own.
  let tables: Set<String>

  /// Nil for any file that is no database, or whose tables `isWanted` refuses. `head` is the file's first bytes.
  init?(path: String, head: [UInt8], isWanted: (Set<String>) -> Bool) throws {
    guard head.starts(with: "SQLite format 3".utf8), head.count > Self.writeVersionOffset else { return nil }
    guard Files.isRegular(path) else { return nil }

    do {
      let original = try Self.open(path, isWriteAhead: head[Self.writeVersionOffset] == 2)
      original.waitWhenBusy(seconds: 30)

      let names = try original.all("SELECT name FROM sqlite_master WHERE type = 'table' AND rootpage > 0") {
        $0.text(0)
      }
      tables = Set(names)
      guard isWanted(tables) else { return nil }

      database = try Database(path: "", access: .create)
      try original.copyPages(to: database)
    } catch let error as SQLiteError {
      throw Self.refusal(error)
    }
  }

  /// Opens the database in a way that leaves no files beside it.
  ///
  /// In write-ahead mode even a reader would make a "-shm" and a "-wal" file, unless its program already has.
  private static func open(_ path: String, isWriteAhead: Bool) throws -> Database {
    if !isWriteAhead || Files.exists(path + "-shm") {
      return try Database(path: path, access: .readOnly)
    }
    if Files.exists(path + "-wal") {
      return try Database(path: path, access: .unlocked)
    }
    return try Database(path: path, access: .immutable)
  }

  static func refusal(_ error: SQLiteError) -> Refusal {
    if error.isBusy {
      return Refusal("Calibre or another program is saving to this database; try again when it is done")
    }
    return Refusal("the database cannot be read (\(error.message))")
  }

  /// Visits these columns of a table, if there is one. A column that this version of it lacks is null.
  func forEachRow(of table: String, _ columns: [String], _ rest: String = "", body: (Row) throws -> Void) throws {
    guard tables.contains(table) else { return }

    let present = try database.all("SELECT name FROM pragma_table_info(?)", [table]) { $0.text(0).lowercased() }
    let selected = columns.map { column in
      let value = present.contains(column.lowercased()) ? column : "NULL"
      return "\(value) AS \(column)"
    }
    try database.forEach("SELECT * FROM (SELECT \(selected.joined(separator: ", ")) FROM \(table)) \(rest)", [], body)
  }
}

extension Row {
  /// Stripped, and nil if it is empty. Throws for a text that is too long.
  func cleanText(_ column: Int32) throws -> String? {
    guard bytes(column).count <= Limits.cellBytes else {
      throw Refusal("a value is larger than the limit of \(Limits.spelled(Limits.cellBytes))")
    }
    let clean = text(column).withLineFeeds.stripped.composed
    return clean.isEmpty ? nil : clean
  }
}
