import Glibc
import Platform
import SQLite

/// Finds, opens and moves a catalog's database file, and the write-ahead log that SQLite keeps beside it.
enum DatabaseFile {
  /// An open database, and whether it had to be opened for reading only.
  struct Connection {
    let database: Database
    let isReadOnly: Bool
  }

  private static let secondsToWaitOnOpening: Double = 30

  /// Whether there is a database at the path. An empty file, as `mktemp` makes, is a catalog still to be written.
  static func isPresent(_ path: String) throws -> Bool {
    guard let status = Files.status(path) else {
      if errno == ENOENT { return false }
      throw FileError("open", path)
    }
    let isRegularFile = status.st_mode & S_IFMT == S_IFREG
    guard isRegularFile else { throw CatalogError.notACatalog(path: path) }
    guard access(path, R_OK) == 0 else { throw FileError("open", path) }
    return status.st_size > 0
  }

  /// Whether the write-ahead log is missing or empty, so that the database file holds everything by itself.
  static func hasEmptyLog(_ path: String) -> Bool {
    guard let log = Files.status(path + "-wal") else { return true }
    return log.st_size == 0
  }

  /// The error code that explains why a database could only be opened for reading: permissions, or else a full disk.
  static func reasonForReadOnly(_ path: String) -> Int32 {
    if access(path, W_OK) != 0 { return errno }
    if access(Path.folder(of: path), W_OK) != 0 { return errno }
    return ENOSPC
  }

  static func connect(to path: String) throws -> Connection {
    do {
      return Connection(database: try openAndRead(path, access: .existing), isReadOnly: false)
    } catch let error as SQLiteError where error.isNotADatabase {
      throw CatalogError.notACatalog(path: path)
    } catch let error as SQLiteError where error.isUnwritable && hasEmptyLog(path) {
      // Reading a WAL database needs a file beside it, which a read-only folder or a full disk denies:
      // https://sqlite.org/wal.html#readonly
      return Connection(database: try openAndRead(path, access: .immutable), isReadOnly: true)
    }
  }

  /// Puts a finished and closed draft in the place of `destination`, in one step and durably.
  static func move(_ draft: String, to destination: String) throws {
    try Files.flush(draft)
    // The log of a database that was deleted or replaced must not be replayed into this one.
    for suffix in ["-wal", "-shm"] {
      try Files.remove(destination + suffix)
    }
    guard rename(draft, destination) == 0 else { throw FileError("write", destination) }
    try Files.flush(Path.folder(of: destination))
  }

  /// SQLite opens a file only when it first reads from it, so this reads at once to bring out any error.
  private static func openAndRead(_ path: String, access: Database.Access) throws -> Database {
    let database = try Database(path: path, access: access)
    database.waitWhenBusy(seconds: secondsToWaitOnOpening)
    // Zeroing deleted rows hides nothing, since the facts behind them stay.
    try database.execute("PRAGMA schema_version; PRAGMA secure_delete = OFF")
    return database
  }
}
