import Catalog
import Platform

/// Checks the database, the derived tables against the facts, and the cover files.
///
/// It works on a copy of the catalog, through two connections. One derives everything again, in a write that it rolls
/// back, while the other reads what is stored. A derived table whose digests differ between the two is at fault.
package final class CheckStage: Stage {
  /// What a look at the stored database has found.
  private struct Inspection {
    /// Damage that a rebuild cannot repair.
    let damage: [String]
    /// The derived tables with rows that refer to rows that are gone.
    var tablesWithStrayRows: [String] = []
  }

  /// The result of deriving everything again.
  private struct Rebuild {
    /// The tables that may have changed.
    var writtenTables: Set<String> = []
    var wasSearchIndexSound: Bool = true
  }

  /// What is wrong with the database, apart from its covers.
  private enum Finding {
    case damage([String])
    /// The set is empty if all is well.
    case differingTables(Set<String>)
  }

  /// Returns the catalog's faults. The copy is made in `temporaryFolder`, so this changes nothing and holds no writer
  /// up.
  package func run(temporaryFolder: String) throws -> [Fault] {
    try Self.faults(ofCopy: catalog.snapshot(at:), in: temporaryFolder, covers: catalog.covers)
  }

  /// The faults of the database that `copy` writes to the path that it is given, and those of the `covers` that it
  /// uses.
  static func faults(ofCopy copy: (String) throws -> Void, in parent: String, covers: CoverStore?) throws -> [Fault] {
    let folder = try Temporary(folderIn: parent, shownAs: parent)
    defer { withExtendedLifetime(folder) {} }

    let path = Path.join(folder.path, "snapshot.db")
    do {
      try copy(path)
      return try CheckStage(Library(path: path)).faults(with: covers)
    } catch {
      guard let cause = CatalogError.damage(in: error) else { throw error }
      return [Fault(damage: cause)]
    }
  }

  private func faults(with covers: CoverStore?) throws -> [Fault] {
    let stored = try Library(path: catalog.path).catalog
    let finding = try catalog.write(.bulk, dryRun: true) {
      try compareRebuild(with: stored)
    }

    switch finding {
    case .damage(let causes):
      return causes.map(Fault.init(damage:))
    case .differingTables(let tables):
      var faults: [Fault] = []
      if let covers {
        faults += try coverFaults(in: covers)
      }
      if !tables.isEmpty {
        faults.append(Fault(differingTables: tables))
      }
      return faults
    }
  }

  /// Call it inside a write that is rolled back. `stored` and `catalog` are two connections to the copy. In both
  /// parallel steps, the other thread owns `stored`, and this one owns `catalog`.
  private func compareRebuild(with stored: Catalog) throws -> Finding {
    // Damage may make the rebuild fail, so its error is held back until the inspection is known.
    var rebuildResult: Result<Rebuild, any Error> = .success(Rebuild())
    let inspection = try inParallelUnchecked {
      try stored.read { try Self.inspect(stored) }
    } meanwhile: {
      rebuildResult = Result(catching: deriveAgain)
    }
    guard inspection.damage.isEmpty else { return .damage(inspection.damage) }
    let rebuild = try rebuildResult.get()

    var rebuiltDigests: [String: Int] = [:]
    let storedDigests = try inParallelUnchecked {
      try stored.derivedDigests(of: rebuild.writtenTables)
    } meanwhile: {
      rebuiltDigests = try catalog.derivedDigests(of: rebuild.writtenTables)
    }

    var tables = rebuild.writtenTables.filter { storedDigests[$0] != rebuiltDigests[$0] }
    if !rebuild.wasSearchIndexSound {
      tables.insert("book_search")
    }
    if tables.isEmpty {
      tables = Set(inspection.tablesWithStrayRows)
    }
    return .differingTables(tables)
  }

  private static func inspect(_ catalog: Catalog) throws -> Inspection {
    let structural = try catalog.structuralFaults()
    guard structural.isEmpty else { return Inspection(damage: [structural.joined(separator: "; ")]) }

    let broken = try catalog.tablesWithBrokenKeys()
    let damage = broken.ofFacts.map { "rows of \($0) refer to rows that are gone" }
    return Inspection(damage: damage, tablesWithStrayRows: broken.derived)
  }

  private func deriveAgain() throws -> Rebuild {
    _ = try catalog.applyUndos()
    guard try catalog.isSearchIndexSound() else {
      try Deriver(catalog).rebuild()
      return Rebuild(writtenTables: Catalog.derivedTables, wasSearchIndexSound: false)
    }
    return Rebuild(writtenTables: try Deriver(catalog).rebuildInPlace())
  }

  private func coverFaults(in store: CoverStore) throws -> [Fault] {
    let names = try catalog.coversInUse()
    let areIntact = names.concurrentMap { store.intactBytes(of: $0) != nil }

    var faults: [Fault] = []
    for (name, isIntact) in zip(names, areIntact) where !isIntact {
      faults.append(try fault(ofCover: name, in: store))
    }
    return faults
  }

  private func fault(ofCover name: String, in store: CoverStore) throws -> Fault {
    let book = try library.books(catalog.books(withCover: name)).first
    var cover = "the cover"
    if let book {
      cover += " of book \(book.id), \(book.displayTitle),"
    }

    let path = store.path(of: name)
    let repair = "sync or import its covers again, or set another with `shelfie edit \(book?.id ?? 0) --cover FILE`"
    guard store.has(name) else {
      return Fault(area: .covers, problem: "\(cover) is missing: \(path)", repair: repair)
    }
    return Fault(area: .covers, problem: "\(cover) is damaged: \(path)", repair: "delete the file, then \(repair)")
  }
}
