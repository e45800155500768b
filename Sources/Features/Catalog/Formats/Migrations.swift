import SQLite

/// Brings a catalog of any earlier format up to date. Steps are plain SQL, so they never change with the code.
package struct Migrations: Sendable {
  package static let current: Migrations = Migrations(steps: [Schema.version1, Schema.version2, Schema.version3])

  /// "SHLF", which tells a catalog from any other SQLite file.
  private static let applicationID: Int = 0x5348_4C46

  /// Step `n` turns version `n` into `n + 1`.
  package let steps: [String]

  package init(steps: [String]) { self.steps = steps }

  /// Whether the database needs `upgrade`. Throws for one that must not be touched.
  func isBehind(_ database: Database, at path: String) throws -> Bool {
    guard try database.integer("PRAGMA application_id") == Self.applicationID else {
      throw CatalogError.notACatalog(path: path)
    }
    let version = try version(of: database)
    guard version > 0 else { throw CatalogError.notACatalog(path: path) }
    guard version <= steps.count else { throw CatalogError.tooNew(path: path, found: version, known: steps.count) }
    return version < steps.count
  }

  /// Runs the missing steps and then `finish`, which is told the old version, in one transaction.
  func upgrade(_ database: Database, finish: (_ oldVersion: Int) throws -> Void) throws {
    try database.execute("BEGIN IMMEDIATE")
    do {
      let old = try version(of: database)
      try runMissingSteps(database)
      try finish(old)
      try database.execute("COMMIT")
    } catch {
      try? database.execute("ROLLBACK")
      throw error
    }
  }

  func runMissingSteps(_ database: Database) throws {
    for step in steps.dropFirst(try version(of: database)) { try database.execute(step) }
    try database.execute("PRAGMA application_id = \(Self.applicationID); PRAGMA user_version = \(steps.count)")
  }

  func version(of database: Database) throws -> Int { try database.integer("PRAGMA user_version") ?? 0 }
}
