import Books
import Glibc
import Platform
import SQLite

/// An open catalog: its database, its cover store and its transactions.
///
/// Every change runs inside `write`, which holds the writer's lock and one transaction, so it happens whole or not at
/// all. Readers take no lock. A catalog that does not exist yet reads as empty, and its file appears when the first
/// write succeeds. One of an earlier format is upgraded when it is opened.
///
///     let catalog = try Catalog(path: path, creating: true, waitPolicy: WaitPolicy(job: "tag", seconds: 10))
///     try catalog.write(.small) {
///       let entry = try EntryWriter(.edit, in: catalog)
///       try entry.add(.declare(kind: .tag, name: "signed"))
///       try entry.finish()
///     }
///
/// The queries are extensions of this class, in the other folders of the module.
package final class Catalog {
  /// The size of a write, which decides how SQLite is set up for it.
  package enum Writing {
    /// Foreign keys are enforced.
    case small
    /// For many rows: a large cache, and foreign keys are left to `check`, since enforcing them doubles the time.
    case bulk

    fileprivate var settings: String {
      switch self {
      case .small: "PRAGMA foreign_keys = ON"
      case .bulk: "PRAGMA foreign_keys = OFF; " + Catalog.bulkCache
      }
    }
  }

  // A negative cache size is in kibibytes.
  static let bulkCache: String = "PRAGMA cache_size = -128000"
  private static let readingCache: String = "PRAGMA cache_size = -48000"

  package let path: String
  package let covers: CoverStore
  package let waitPolicy: WaitPolicy
  /// False until the first write of a new catalog. Meanwhile it reads as empty.
  package private(set) var exists: Bool
  package private(set) var isWriting: Bool = false
  /// Whether any write through this object has been committed.
  package private(set) var hasCommitted: Bool = false

  /// Answers `Filter.problems`. The rules need more than SQL, so whoever opens the catalog supplies them.
  package var booksWithProblem: (Problem, Catalog) throws -> [Int] = { _, _ in [] }

  private(set) var database: Database
  private let migrations: Migrations
  private let afterUpgrade: (Catalog) throws -> Void
  private var lock: WriterLock?
  private var isReadOnly: Bool = false

  /// Where a new catalog is built until it is complete.
  private var draftPath: String { path + ".new" }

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

    exists = try DatabaseFile.isPresent(self.path)
    guard exists || creating else { throw CatalogError.missing(path: path) }

    database = try Database(path: ":memory:", access: .create)
    do {
      if exists {
        try connect()
      } else {
        try migrations.runMissingSteps(database)
      }
    } catch {
      throw CatalogError.explaining(error)
    }
  }

  // MARK: - Reading and writing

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

      // Another process may have made the catalog since this one looked for it.
      if !exists, try DatabaseFile.isPresent(path) {
        try connect()
      }

      let value: Value
      if exists {
        value = try transact(writing, dryRun: dryRun, body)
      } else {
        value = try create(dryRun: dryRun, body)
      }
      if !dryRun {
        hasCommitted = true
      }
      return value
    }
  }

  /// Keeps other writers out for the whole of `body`, between its transactions too.
  package func holdingLock<Value>(_ body: () throws -> Value) throws -> Value {
    guard lock == nil else { return try body() }

    let folder = Path.folder(of: path)
    try Files.makeFolder(folder, mode: 0o700)
    lock = try WriterLock(catalog: path, waitPolicy: waitPolicy)
    defer { lock = nil }

    Temporary.removeLeftovers(in: folder)
    Temporary.removeLeftovers(in: covers.folder)
    return try body()
  }

  /// Keeps other runs of the whole pipeline out, but no other writer, since a run may wait long on the network.
  package func holdingRunLock(_ body: () throws -> Void) throws {
    try Files.makeFolder(Path.folder(of: path), mode: 0o700)
    let runLock = try WriterLock(catalog: path, suffix: ".run.lock", waitPolicy: waitPolicy)
    try withExtendedLifetime(runLock, body)
  }

  /// Runs `body` with a page cache of this size. Inside a write, the cache stays as it is.
  ///
  /// It is for a read that seldom comes back to a page, where reusing a few buffers is faster than filling the cache.
  package func withCache<Value>(kibibytes: Int, _ body: () throws -> Value) throws -> Value {
    guard !isWriting else { return try body() }

    try database.execute("PRAGMA cache_size = -\(kibibytes)")
    defer { try? database.execute(Self.readingCache) }
    return try body()
  }

  private func transact<Value>(_ writing: Writing, dryRun: Bool, _ body: () throws -> Value) throws -> Value {
    guard !isReadOnly else { throw FileError("write", path, code: DatabaseFile.reasonForReadOnly(path)) }

    try database.execute(writing.settings)
    defer { try? database.execute(Self.readingCache) }
    database.waitWhenBusy(seconds: waitPolicy.seconds)

    do {
      try database.execute("BEGIN IMMEDIATE; PRAGMA defer_foreign_keys = ON")
      try removeBackupMark()
      let value = try body()
      try database.execute(dryRun ? "ROLLBACK" : "COMMIT")
      return value
    } catch {
      try? database.execute("ROLLBACK")
      if let error = error as? SQLiteError, error.isBusy {
        throw CatalogError.busy(path: path, heldBy: nil, waited: waitPolicy.seconds)
      }
      throw CatalogError.explaining(error)
    }
  }

  // MARK: - Making a new catalog

  /// Builds the catalog under another name with no journal, which writes each page once, and renames it when whole.
  private func create<Value>(dryRun: Bool, _ body: () throws -> Value) throws -> Value {
    let emptyInMemory = database
    defer {
      if !exists {
        database = emptyInMemory
      }
      try? Files.remove(draftPath)
    }

    try Files.makePrivateFile(draftPath)
    database = try Database(path: draftPath, access: .existing, shownAs: path)
    try database.execute("PRAGMA page_size = 8192; PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
    try database.execute("\(Writing.bulk.settings); BEGIN")
    try migrations.runMissingSteps(database)

    let value = try body()
    guard !dryRun else { return value }

    try database.execute("COMMIT; PRAGMA journal_mode = WAL")
    // Dropping the draft's connection closes it, which must happen before the file moves.
    database = emptyInMemory
    try DatabaseFile.move(draftPath, to: path)
    try connect()
    return value
  }

  /// Flushes what a new catalog holds so far to disk while `body` works, so that less is left to wait for at the end.
  func flushingDraft(during body: () throws -> Void) throws {
    guard !exists else { return try body() }

    try database.writeChangedPages()
    try inParallel({ [draftPath] in try Files.flush(draftPath) }, meanwhile: body)
  }

  // MARK: - Opening and upgrading

  private func connect() throws {
    try openFile()
    try upgradeIfNeeded()
    try database.execute("\(Self.readingCache); PRAGMA synchronous = FULL; PRAGMA journal_size_limit = 8000000")
    try unpackCovers()
  }

  private func openFile() throws {
    let connection = try DatabaseFile.connect(to: path)
    database = connection.database
    isReadOnly = connection.isReadOnly
    exists = true
  }

  private func upgradeIfNeeded() throws {
    guard try migrations.needsUpgrade(database, at: path) else { return }

    let isWritable = !isReadOnly && access(path, W_OK) == 0
    if isWritable {
      try holdingLock(upgradeInPlace)
    } else {
      try upgradeTemporaryCopy()
    }
  }

  /// Copies the old catalog to `PATH.vN.bak`, and then upgrades it.
  private func upgradeInPlace() throws {
    // Another process may have upgraded it while this one waited for the lock.
    guard try migrations.needsUpgrade(database, at: path) else { return }

    let oldVersion = try migrations.version(of: database)
    try database.copy(to: "\(path).v\(oldVersion).bak")
    try upgrade()
  }

  /// Lets an old catalog be read although it cannot be written, such as a backup on a read-only disk.
  private func upgradeTemporaryCopy() throws {
    // With an empty path, SQLite makes a temporary database.
    let copy = try Database(path: "", access: .create, shownAs: path)
    try database.copyPages(to: copy)
    database = copy
    isReadOnly = true
    try upgrade()
  }

  private func upgrade() throws {
    let wasWriting = isWriting
    isWriting = true
    defer { isWriting = wasWriting }

    try database.execute(Writing.bulk.settings)
    try migrations.upgrade(database) { oldVersion in
      try adoptCatalog(ofFormat: oldVersion)
      try afterUpgrade(self)
    }
  }
}
