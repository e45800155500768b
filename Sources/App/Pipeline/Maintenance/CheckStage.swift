import Catalog
import Platform

/// Something wrong with a catalog, and what to do about it.
package struct Fault {
  package enum Area: String, CaseIterable { case database, derived, covers }

  package let area: Area
  package let problem: String
  package let repair: String
}

extension Fault {
  init(damage: String) {
    self.init(area: .database, problem: "the database is damaged: \(damage)", repair: CatalogError.damageAdvice)
  }
}

package final class CheckStage: Stage {
  /// Checks the database, the derived tables against the facts, and the cover files.
  ///
  /// It works on a snapshot in `temporaryFolder`, so it changes nothing and holds no writer up.
  package func run(temporaryFolder: String) throws -> [Fault] {
    try Self.faults(ofCopy: catalog.snapshot(at:), in: temporaryFolder, covers: catalog.covers)
  }

  /// The faults of the database that `copy` writes to the path that it is given, and those of the `covers` that it uses.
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

  /// This connection derives everything again, in a write that it rolls back. Another looks at what is stored.
  private func faults(with covers: CoverStore?) throws -> [Fault] {
    let stored = try Library(path: catalog.path).catalog
    var tables: Set<String> = []
    let damage = try catalog.write(.bulk, dryRun: true) {
      var derived: Result<(written: Set<String>, isSearchSound: Bool), any Error> = .success(([], true))
      let (damage, withStrayRows) = try beside {
        try stored.read { try Self.damage(of: stored) }
      } meanwhile: {
        derived = Result(catching: deriveAgain)
      }
      guard damage.isEmpty else { return damage }
      let (written, isSearchSound) = try derived.get()
      var after: [String: Int] = [:]
      let before = try beside {
        try stored.derivedDigests(of: written)
      } meanwhile: {
        after = try catalog.derivedDigests(of: written)
      }
      tables = written.filter { before[$0] != after[$0] }.union(isSearchSound ? [] : ["book_search"])
      if tables.isEmpty { tables = Set(withStrayRows) }
      return []
    }
    guard damage.isEmpty else { return damage.map(Fault.init(damage:)) }
    return try (covers.map(coverFaults) ?? []) + Self.faults(ofDerived: tables)
  }

  private static func damage(of catalog: Catalog) throws -> (problems: [String], tablesWithStrayRows: [String]) {
    let structural = try catalog.structuralFaults()
    guard structural.isEmpty else { return ([structural.joined(separator: "; ")], []) }
    let broken = try catalog.tablesWithBrokenKeys()
    return (broken.ofFacts.map { "rows of \($0) refer to rows that are gone" }, broken.derived)
  }

  private func deriveAgain() throws -> (written: Set<String>, isSearchSound: Bool) {
    _ = try catalog.applyUndos()
    if try catalog.isSearchIndexSound() { return (try Deriver(catalog).rebuildInPlace(), true) }
    try Deriver(catalog).rebuild()
    return (Catalog.derivedTables, false)
  }

  private static func faults(ofDerived tables: Set<String>) -> [Fault] {
    guard !tables.isEmpty else { return [] }
    return [
      Fault(
        area: .derived,
        problem: "these tables differ from what the facts give: \(tables.sorted().joined(separator: ", "))",
        repair: "run `shelfie rebuild`; nothing is lost")
    ]
  }

  private func coverFaults(in store: CoverStore) throws -> [Fault] {
    let names = try catalog.coversInUse()
    let isIntact = names.concurrentMap { store.intactBytes(of: $0) != nil }
    return try zip(names, isIntact).filter { !$1 }.map { name, _ in
      let book = try library.books(catalog.books(withCover: name)).first
      let owner = book.map { " of book \($0.id), \($0.displayTitle)," } ?? ""
      let isThere = store.has(name)
      return Fault(
        area: .covers, problem: "the cover\(owner) is \(isThere ? "damaged" : "missing"): \(store.path(of: name))",
        repair: (isThere ? "delete the file, then " : "")
          + "sync or import its covers again, or set another with `shelfie edit \(book?.id ?? 0) --cover FILE`")
    }
  }
}
