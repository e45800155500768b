import SQLite

/// Brings a catalog of any earlier format up to date. Steps are plain SQL, so they never change with the code.
package struct Migrations: Sendable {
  package static let current: Migrations = Migrations(steps: [Schema.version1, Schema.version2, Schema.version3])

  /// "SHLF", which distinguishes a catalog from any other SQLite file.
  private static let applicationID: Int = 0x5348_4C46

  /// Step `n` turns version `n` into `n + 1`.
  package let steps: [String]

  package init(steps: [String]) {
    self.steps = steps
  }

  /// Throws for a database that must not be touched, since it is no catalog or one of a later format.
  func needsUpgrade(_ database: Database, at path: String) throws -> Bool {
    guard try database.integer("PRAGMA application_id") == Self.applicationID else {
      throw CatalogError.notACatalog(path: path)
    }
    let version = try version(of: database)
    guard version > 0 else { throw CatalogError.notACatalog(path: path) }
    guard version <= steps.count else { throw CatalogError.tooNew(path: path, found: version, known: steps.count) }
    return version < steps.count
  }

  /// Runs the missing steps and then `finish`, in one transaction.
  func upgrade(_ database: Database, finish: (_ oldVersion: Int) throws -> Void) throws {
    try database.execute("BEGIN IMMEDIATE")
    do {
      let oldVersion = try version(of: database)
      try runMissingSteps(database)
      try finish(oldVersion)
      try database.execute("COMMIT")
    } catch {
      try? database.execute("ROLLBACK")
      throw error
    }
  }

  func runMissingSteps(_ database: Database) throws {
    let version = try version(of: database)
    for step in steps.dropFirst(version) {
      try database.execute(step)
    }
    try database.execute("PRAGMA application_id = \(Self.applicationID); PRAGMA user_version = \(steps.count)")
  }

  /// The database's format, which is 0 for an empty one.
  func version(of database: Database) throws -> Int {
    try database.integer("PRAGMA user_version") ?? 0
  }
}
