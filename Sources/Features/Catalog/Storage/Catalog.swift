import Glibc
import Platform
import SQLite

/// An open catalog: its database, its cover store and its transactions.
package final class Catalog {
  package enum Writing {
    /// Foreign keys are enforced.
    case small
    /// For many rows: a large cache, and foreign keys are left to `check`, since enforcing them doubles the time.
    case bulk
  }

  package let path: String
  package let covers: CoverStore
  private(set) var database: Database
  /// False until the first write of a new catalog. Meanwhile it reads as empty.
  package private(set) var exists: Bool
  package let waitPolicy: WaitPolicy
  private let migrations: Migrations
  private let afterUpgrade: (Catalog) throws -> Void
  private var lock: WriterLock?
  private var isFrozen: Bool = false
  package private(set) var isWriting: Bool = false
  package private(set) var hasCommitted: Bool = false

  /// With `creating`, a missing catalog is made by the first write that succeeds.
  ///
  /// `afterUpgrade` derives the books again, inside the upgrade's transaction.
  package init(
    path: String, creating: Bool, waitPolicy: WaitPolicy, migrations: Migrations = .current,
    afterUpgrade: @escaping (Catalog) throws -> Void = { _ in }
  ) throws {
    self.afterUpgrade = afterUpgrade
    self.path = try Path.target(of: path)
    self.waitPolicy = waitPolicy
    self.migrations = migrations
    covers = CoverStore(folder: Path.join(Path.folder(of: self.path), "shelfie-covers"))
    exists = try Self.isPresent(self.path)
    guard exists || creating else { throw CatalogError.missing(path: path) }
    database = try Database(path: ":memory:", access: .create)
    do {
      try exists ? reconnect() : migrations.runMissingSteps(database)
    } catch {
      throw CatalogError.explaining(error)
    }
  }

  /// Runs `body` on one snapshot. It neither waits for a writer nor holds one up.
  package func read<Value>(_ body: () throws -> Value) throws -> Value {
    guard !database.isInTransaction else { return try body() }
    try database.execute("BEGIN")
    defer { try? database.execute("ROLLBACK") }
    do {
      return try body()
    } catch {
      throw CatalogError.explaining(error)
    }
  }

  /// Runs `body` as one transaction, or as part of the one under way. A dry run is rolled back.
  package func write<Value>(_ writing: Writing, dryRun: Bool = false, _ body: () throws -> Value) throws -> Value {
    guard !isWriting else { return try body() }
    return try holdingLock {
      isWriting = true
      defer { isWriting = false }
      if !exists, try Self.isPresent(path) { try reconnect() }
      let value = try exists ? transact(writing, dryRun: dryRun, body) : create(dryRun: dryRun, body)
      hasCommitted = hasCommitted || !dryRun
      return value
    }
  }

  /// Keeps other writers out for the whole of `body`, between its transactions too.
  package func holdingLock<Value>(_ body: () throws -> Value) throws -> Value {
    guard lock == nil else { return try body() }
    try Files.makeFolder(Path.folder(of: path), mode: 0o700)
    lock = try WriterLock(catalog: path, waitPolicy: waitPolicy)
    defer { lock = nil }
    for folder in [Path.folder(of: path), covers.folder] { Temporary.removeLeftovers(in: folder) }
    return try body()
  }

  /// Keeps other runs of the whole pipeline out, but no other writer, since a run may wait long on the network.
  package func holdingRunLock(_ body: () throws -> Void) throws {
    try Files.makeFolder(Path.folder(of: path), mode: 0o700)
    try withExtendedLifetime(WriterLock(catalog: path, suffix: ".run.lock", waitPolicy: waitPolicy), body)
  }

  /// For a read that seldom comes back to a page: reusing a few buffers is faster than filling the whole cache.
  /// A write keeps the cache that it has.
  package func withCache<Value>(kibibytes: Int, _ body: () throws -> Value) throws -> Value {
    guard !isWriting else { return try body() }
    try database.execute("PRAGMA cache_size = -\(kibibytes)")
    defer { try? database.execute(Self.readingCache) }
    return try body()
  }

  private static let readingCache: String = "PRAGMA cache_size = -48000"
  static let bulkCache: String = "PRAGMA cache_size = -128000"
  private static let bulkSettings: String = "PRAGMA foreign_keys = OFF; " + bulkCache

  private func transact<Value>(_ writing: Writing, dryRun: Bool, _ body: () throws -> Value) throws -> Value {
    if isFrozen { throw FileError("write", path, code: Self.obstacle(toWriting: path)) }
    try database.execute(writing == .bulk ? Self.bulkSettings : "PRAGMA foreign_keys = ON")
    defer { try? database.execute(Self.readingCache) }
    database.waitWhenBusy(seconds: waitPolicy.seconds)
    do {
      try database.execute("BEGIN IMMEDIATE; PRAGMA defer_foreign_keys = ON")
      try ceaseToBeBackup()
      let value = try body()
      try database.execute(dryRun ? "ROLLBACK" : "COMMIT")
      return value
    } catch {
      try? database.execute("ROLLBACK")
      guard let error = error as? SQLiteError, error.isBusy else { throw CatalogError.explaining(error) }
      throw CatalogError.busy(path: path, holder: nil, waited: waitPolicy.seconds)
    }
  }

  /// A new catalog is built under another name with no journal, which writes each page once, and renamed when whole.
  private func create<Value>(dryRun: Bool, _ body: () throws -> Value) throws -> Value {
    let empty = database
    defer {
      if !exists { database = empty }
      try? Files.remove(draft)
    }
    try Files.makePrivateFile(draft)
    database = try Database(path: draft, access: .existing, shownAs: path)
    try database.execute("PRAGMA page_size = 8192; PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
    try database.execute("\(Self.bulkSettings); BEGIN")
    try migrations.runMissingSteps(database)
    let value = try body()
    guard !dryRun else { return value }
    try database.execute("COMMIT; PRAGMA journal_mode = WAL")
    database = empty
    try Files.flush(draft)
    // The log of a catalog that was deleted must not be replayed into this one.
    for suffix in ["-wal", "-shm"] { try Files.remove(path + suffix) }
    guard rename(draft, path) == 0 else { throw FileError("write", path) }
    try Files.flush(Path.folder(of: path))
    try reconnect()
    return value
  }

  /// Has the disk take what a new catalog holds so far while `body` works, so that less is left to wait for at the end.
  func savingDraft(during body: () throws -> Void) throws {
    guard !exists else { return try body() }
    try database.writeChangedPages()
    try beside({ [draft] in try Files.flush(draft) }, meanwhile: body)
  }

  private var draft: String { path + ".new" }

  private func reconnect() throws {
    (database, isFrozen) = try Self.connect(path)
    exists = true
    try prepare()
  }

  private func prepare() throws {
    if try migrations.isBehind(database, at: path) {
      try isFrozen || access(path, W_OK) != 0 ? upgradeTemporaryCopy() : holdingLock(upgradeInPlace)
    }
    try database.execute("\(Self.readingCache); PRAGMA synchronous = FULL; PRAGMA journal_size_limit = 8000000")
    try unpackCovers()
  }

  /// The old catalog is first copied to `PATH.vN.bak`.
  private func upgradeInPlace() throws {
    guard try migrations.isBehind(database, at: path) else { return }
    try database.copy(to: "\(path).v\(try migrations.version(of: database)).bak")
    try upgrade()
  }

  /// A catalog that cannot be written, such as a backup on a read-only disk, can still be read.
  private func upgradeTemporaryCopy() throws {
    let copy = try Database(path: "", access: .create, shownAs: path)
    try database.copyPages(to: copy)
    (database, isFrozen) = (copy, true)
    try upgrade()
  }

  private func upgrade() throws {
    let wasWriting = isWriting
    isWriting = true
    defer { isWriting = wasWriting }
    try database.execute(Self.bulkSettings)
    try migrations.upgrade(database) { oldVersion in
      try adoptCatalog(ofFormat: oldVersion)
      try afterUpgrade(self)
    }
  }

  /// An empty file, as `mktemp` makes, is a catalog still to be written.
  private static func isPresent(_ path: String) throws -> Bool {
    guard let status = Files.status(path) else {
      if errno == ENOENT { return false }
      throw FileError("open", path)
    }
    guard status.st_mode & S_IFMT == S_IFREG else { throw CatalogError.notACatalog(path: path) }
    guard access(path, R_OK) == 0 else { throw FileError("open", path) }
    return status.st_size > 0
  }

  private static func obstacle(toWriting path: String) -> Int32 {
    access(path, W_OK) != 0 || access(Path.folder(of: path), W_OK) != 0 ? errno : ENOSPC
  }

  private static func connect(_ path: String) throws -> (Database, isFrozen: Bool) {
    func probed(_ access: Database.Access) throws -> Database {
      let database = try Database(path: path, access: access)
      database.waitWhenBusy(seconds: 30)
      // Zeroing deleted rows hides nothing, since the facts behind them stay.
      try database.execute("PRAGMA schema_version; PRAGMA secure_delete = OFF")
      return database
    }
    do {
      return (try probed(.existing), false)
    } catch let error as SQLiteError where error.isNotADatabase {
      throw CatalogError.notACatalog(path: path)
    } catch let error as SQLiteError where error.isUnwritable && Files.status(path + "-wal")?.st_size ?? 0 == 0 {
      // Reading a WAL database needs a file beside it, which a read-only folder or a full disk denies:
      // https://sqlite.org/wal.html#readonly
      return (try probed(.immutable), true)
    }
  }
}
