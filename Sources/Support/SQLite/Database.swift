import CSQLite
import Glibc

/// One connection, used by one thread at a time.
package final class Database {
  package enum Access {
    case existing
    case create
    /// For a file that nobody can change, such as one on a read-only disk.
    case immutable
    /// For another program's file, which it may have open.
    case readOnly
    /// Reads a write-ahead log that its program left behind, without making the index file beside it.
    case unlocked
  }

  private let handle: OpaquePointer
  private let shownPath: String
  private var prepared: [String: Statement] = [:]

  private static let configured: [Int32] = [
    // Counting takes a global lock on every allocation: https://sqlite.org/compile.html#default_memstatus
    shelfie_sqlite_config(SQLITE_CONFIG_MEMSTATUS, 0),
    // A statement that changes many rows would otherwise copy each of its pages to a temporary file.
    shelfie_sqlite_config(SQLITE_CONFIG_STMTJRNL_SPILL, 16 << 20),
  ]

  /// Errors name the file as `shownPath`, if that is given.
  package init(path: String, access: Access, shownAs shownPath: String? = nil) throws {
    _ = Self.configured
    self.shownPath = shownPath ?? path
    let isWritable = access == .existing || access == .create
    var flags = SQLITE_OPEN_NOMUTEX | (isWritable ? SQLITE_OPEN_READWRITE : SQLITE_OPEN_READONLY)
    if access == .create { flags |= SQLITE_OPEN_CREATE }
    var name = path
    if !isWritable {
      flags |= SQLITE_OPEN_URI
      name = "file:" + path.utf8.map { ($0 < 16 ? "%0" : "%") + String($0, radix: 16) }.joined()
      name += access == .immutable ? "?immutable=1" : access == .unlocked ? "?vfs=unix-none" : ""
    }
    var opened: OpaquePointer?
    let code = sqlite3_open_v2(name, &opened, flags, nil)
    guard code == SQLITE_OK, let opened else {
      sqlite3_close_v2(opened)
      throw SQLiteError(path: self.shownPath, code: code, message: String(cString: sqlite3_errstr(code)))
    }
    handle = opened
    if access == .unlocked { try execute("PRAGMA locking_mode = EXCLUSIVE") }
  }

  deinit {
    prepared.removeAll()
    sqlite3_close_v2(handle)
  }

  package var lastRowID: Int { Int(sqlite3_last_insert_rowid(handle)) }
  /// By the last statement.
  package var changedRows: Int { Int(sqlite3_changes(handle)) }
  package var isInTransaction: Bool { sqlite3_get_autocommit(handle) == 0 }

  package func waitWhenBusy(seconds: Double) {
    sqlite3_busy_timeout(handle, Int32(min(max(seconds, 0), 2_000_000) * 1000))
  }

  /// Hands the pages that a transaction has changed so far to the system.
  package func writeChangedPages() throws { try check(sqlite3_db_cacheflush(handle)) }

  /// Runs statements that take no values.
  package func execute(_ script: String) throws {
    try check(sqlite3_exec(handle, script, nil, nil, nil))
  }

  package func run(_ sql: String, _ values: [any SQLValue] = []) throws {
    try forEach(sql, values) { _ in }
  }

  package func forEach(_ sql: String, _ values: [any SQLValue] = [], _ body: (Row) throws -> Void) throws {
    try withStatement(sql, values) { statement in
      while try step(statement) { try body(Row(statement: statement)) }
    }
  }

  package func all<Value>(
    _ sql: String, _ values: [any SQLValue] = [], _ read: (Row) throws -> Value
  ) throws -> [Value] {
    var results: [Value] = []
    try forEach(sql, values) { results.append(try read($0)) }
    return results
  }

  package func first<Value>(
    _ sql: String, _ values: [any SQLValue] = [], _ read: (Row) throws -> Value?
  ) throws -> Value? {
    try withStatement(sql, values) { try step($0) ? read(Row(statement: $0)) : nil }
  }

  package func integer(_ sql: String, _ values: [any SQLValue] = []) throws -> Int? {
    try first(sql, values) { $0.optionalInt(0) }
  }

  package func integers(_ sql: String, _ values: [any SQLValue] = []) throws -> [Int] {
    try all(sql, values) { $0.int(0) }
  }

  package func exists(_ sql: String, _ values: [any SQLValue] = []) throws -> Bool {
    try withStatement(sql, values, step)
  }

  /// Replaces another database's content with one snapshot of this: https://sqlite.org/backup.html
  package func copyPages(to other: Database) throws {
    guard let backup = sqlite3_backup_init(other.handle, "main", handle, "main") else {
      throw other.failure(sqlite3_errcode(other.handle))
    }
    let code = sqlite3_backup_step(backup, -1)
    try other.check(sqlite3_backup_finish(backup))
    if code != SQLITE_DONE { throw other.failure(code) }
  }

  /// Statements are prepared once. One that is in use gets a stand-in, so a query can run inside itself.
  func withStatement<Value>(
    _ sql: String, _ values: [any SQLValue], _ body: (OpaquePointer) throws -> Value
  ) throws -> Value {
    let known = prepared[sql]
    let statement = try known.flatMap { $0.isInUse ? nil : $0 } ?? prepare(sql)
    if known == nil { prepared[sql] = statement }
    statement.isInUse = true
    defer {
      sqlite3_reset(statement.handle)
      statement.isInUse = false
    }
    for (index, value) in values.enumerated() { try check(value.bind(to: statement.handle, at: Int32(index + 1))) }
    return try body(statement.handle)
  }

  func step(_ statement: OpaquePointer) throws -> Bool {
    let code = sqlite3_step(statement)
    if code != SQLITE_ROW && code != SQLITE_DONE { try check(code) }
    return code == SQLITE_ROW
  }

  func check(_ code: Int32) throws {
    if code != SQLITE_OK { throw failure(code) }
  }

  private func failure(_ code: Int32) -> SQLiteError {
    var message = String(cString: sqlite3_errmsg(handle))
    if code & 0xFF == SQLITE_IOERR, case let cause = sqlite3_system_errno(handle), cause != 0 {
      message += ": " + String(cString: strerror(cause))
    }
    return SQLiteError(path: shownPath, code: code & 0xFF, message: message)
  }

  private func prepare(_ sql: String) throws -> Statement {
    var statement: OpaquePointer?
    let code = sqlite3_prepare_v3(handle, sql, -1, UInt32(SQLITE_PREPARE_PERSISTENT), &statement, nil)
    guard code == SQLITE_OK, let statement else { throw failure(code) }
    return Statement(handle: statement)
  }
}

private final class Statement {
  let handle: OpaquePointer
  var isInUse: Bool = false

  init(handle: OpaquePointer) { self.handle = handle }
  deinit { sqlite3_finalize(handle) }
}
