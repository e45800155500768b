import CSQLite
import Glibc

/// One connection to an SQLite file, used by one thread at a time.
///
/// Each statement is prepared once and then reused. Every error is an `SQLiteError`, which names the file.
///
///     let database = try Database(path: "books.db", access: .existing)
///     let titles = try database.all("SELECT title FROM books WHERE year = ?", [1969]) { $0.text(0) }
package final class Database {
  /// How a file is opened.
  package enum Access {
    /// For reading and writing a file that must exist.
    case existing
    /// For reading and writing a file, which is made if it is missing.
    case create
    /// For a file that nobody can change, such as one on a read-only disk.
    case immutable
    /// For another program's file, which it may have open.
    case readOnly
    /// Reads a write-ahead log that its program left behind, without making the index file beside it.
    case unlocked
  }

  /// In seconds. SQLite takes milliseconds in 32 bits.
  private static let longestBusyWait: Double = 2_000_000

  private let handle: OpaquePointer
  private let shownPath: String
  private var statementsBySQL: [String: Statement] = [:]

  /// Reading this configures SQLite, once for the process. It must come before the first connection.
  private static let configuration: Void = {
    // Counting takes a global lock on every allocation: https://sqlite.org/compile.html#default_memstatus
    _ = shelfie_sqlite_config(SQLITE_CONFIG_MEMSTATUS, 0)
    // A statement that changes many rows would otherwise copy each of its pages to a temporary file.
    _ = shelfie_sqlite_config(SQLITE_CONFIG_STMTJRNL_SPILL, 16 << 20)
  }()

  /// Errors name the file as `shownPath`, if that is given.
  package init(path: String, access: Access, shownAs shownPath: String? = nil) throws {
    Self.configuration
    self.shownPath = shownPath ?? path

    var opened: OpaquePointer?
    let code = sqlite3_open_v2(access.fileName(for: path), &opened, SQLITE_OPEN_NOMUTEX | access.openFlags, nil)
    guard code == SQLITE_OK, let opened else {
      sqlite3_close_v2(opened)
      throw SQLiteError(path: self.shownPath, code: code, message: String(cString: sqlite3_errstr(code)))
    }
    handle = opened

    if access == .unlocked {
      // In this mode SQLite keeps the log's index in memory.
      try execute("PRAGMA locking_mode = EXCLUSIVE")
    }
  }

  deinit {
    statementsBySQL.removeAll()
    sqlite3_close_v2(handle)
  }

  package var lastRowID: Int { Int(sqlite3_last_insert_rowid(handle)) }
  /// How many rows the last statement inserted, updated or deleted.
  package var changedRows: Int { Int(sqlite3_changes(handle)) }
  package var isInTransaction: Bool { sqlite3_get_autocommit(handle) == 0 }

  /// Sets how long a statement waits for another connection's lock before it fails.
  package func waitWhenBusy(seconds: Double) {
    let clamped = min(max(seconds, 0), Self.longestBusyWait)
    sqlite3_busy_timeout(handle, Int32(clamped * 1000))
  }

  /// Hands the pages that a transaction has changed so far to the system.
  package func writeChangedPages() throws { try check(sqlite3_db_cacheflush(handle)) }

  /// Runs statements that take no values.
  package func execute(_ script: String) throws {
    try check(sqlite3_exec(handle, script, nil, nil, nil))
  }

  /// Runs one statement, and ignores any rows that it gives.
  package func run(_ sql: String, _ values: [any SQLValue] = []) throws {
    try forEach(sql, values) { _ in }
  }

  package func forEach(_ sql: String, _ values: [any SQLValue] = [], _ body: (Row) throws -> Void) throws {
    try withStatement(sql, values) { statement in
      while try step(statement) {
        try body(Row(statement: statement))
      }
    }
  }

  /// What `read` makes of each row.
  package func all<Value>(
    _ sql: String, _ values: [any SQLValue] = [], _ read: (Row) throws -> Value
  ) throws -> [Value] {
    var results: [Value] = []
    try forEach(sql, values) { row in
      results.append(try read(row))
    }
    return results
  }

  /// What `read` makes of the first row. Nil if there is no row.
  package func first<Value>(
    _ sql: String, _ values: [any SQLValue] = [], _ read: (Row) throws -> Value?
  ) throws -> Value? {
    try withStatement(sql, values) { statement in
      guard try step(statement) else { return nil }
      return try read(Row(statement: statement))
    }
  }

  /// The first column of the first row. Nil if there is no row, or the value is null.
  package func integer(_ sql: String, _ values: [any SQLValue] = []) throws -> Int? {
    try first(sql, values) { $0.optionalInt(0) }
  }

  /// The first column of every row.
  package func integers(_ sql: String, _ values: [any SQLValue] = []) throws -> [Int] {
    try all(sql, values) { $0.int(0) }
  }

  /// Whether the query gives any row.
  package func exists(_ sql: String, _ values: [any SQLValue] = []) throws -> Bool {
    try withStatement(sql, values, step)
  }

  /// Replaces another database's content with one snapshot of this: https://sqlite.org/backup.html
  package func copyPages(to other: Database) throws {
    guard let backup = sqlite3_backup_init(other.handle, "main", handle, "main") else {
      throw other.failure(sqlite3_errcode(other.handle))
    }
    let allPages: Int32 = -1
    let code = sqlite3_backup_step(backup, allPages)
    try other.check(sqlite3_backup_finish(backup))
    if code != SQLITE_DONE { throw other.failure(code) }
  }

  /// Lends `body` the prepared statement, with the values bound to it.
  func withStatement<Value>(
    _ sql: String, _ values: [any SQLValue], _ body: (OpaquePointer) throws -> Value
  ) throws -> Value {
    let statement = try idleStatement(for: sql)
    statement.isInUse = true
    defer {
      sqlite3_reset(statement.handle)
      statement.isInUse = false
    }

    for (offset, value) in values.enumerated() {
      let code = value.bind(to: statement.handle, at: Int32(offset + 1))
      try check(code)
    }
    return try body(statement.handle)
  }

  /// Moves a statement to its next row. False if there is none.
  func step(_ statement: OpaquePointer) throws -> Bool {
    let code = sqlite3_step(statement)
    if code != SQLITE_ROW, code != SQLITE_DONE {
      try check(code)
    }
    return code == SQLITE_ROW
  }

  func check(_ code: Int32) throws {
    if code != SQLITE_OK { throw failure(code) }
  }

  private func failure(_ code: Int32) -> SQLiteError {
    // The higher bits of a code only refine it: https://sqlite.org/rescode.html
    let primaryCode = code & 0xFF
    var message = String(cString: sqlite3_errmsg(handle))
    if primaryCode == SQLITE_IOERR {
      let cause = sqlite3_system_errno(handle)
      if cause != 0 {
        message += ": " + String(cString: strerror(cause))
      }
    }
    return SQLiteError(path: shownPath, code: primaryCode, message: message)
  }

  /// The cached statement. While that is in use a second one is prepared, so that a query can run inside itself.
  private func idleStatement(for sql: String) throws -> Statement {
    guard let cached = statementsBySQL[sql] else {
      let statement = try prepare(sql)
      statementsBySQL[sql] = statement
      return statement
    }
    if cached.isInUse { return try prepare(sql) }
    return cached
  }

  private func prepare(_ sql: String) throws -> Statement {
    var statement: OpaquePointer?
    let code = sqlite3_prepare_v3(handle, sql, -1, UInt32(SQLITE_PREPARE_PERSISTENT), &statement, nil)
    guard code == SQLITE_OK, let statement else { throw failure(code) }
    return Statement(handle: statement)
  }
}

extension Database.Access {
  fileprivate var openFlags: Int32 {
    switch self {
    case .existing: SQLITE_OPEN_READWRITE
    case .create: SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE
    case .immutable, .readOnly, .unlocked: SQLITE_OPEN_READONLY | SQLITE_OPEN_URI
    }
  }

  /// The name to give SQLite. A URI can carry options: https://sqlite.org/uri.html
  fileprivate func fileName(for path: String) -> String {
    switch self {
    case .existing, .create: path
    case .immutable: Self.uri(for: path) + "?immutable=1"
    case .readOnly: Self.uri(for: path)
    case .unlocked: Self.uri(for: path) + "?vfs=unix-none"
    }
  }

  /// Every byte is percent-encoded, so that no part of the path is taken for an option.
  private static func uri(for path: String) -> String {
    var uri = "file:"
    for byte in path.utf8 {
      let padding = byte < 0x10 ? "0" : ""
      uri += "%" + padding + String(byte, radix: 16)
    }
    return uri
  }
}

/// A prepared statement, which is finalized when its last reference goes.
private final class Statement {
  let handle: OpaquePointer
  var isInUse: Bool = false

  init(handle: OpaquePointer) { self.handle = handle }
  deinit { sqlite3_finalize(handle) }
}
