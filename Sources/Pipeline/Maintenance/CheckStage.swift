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
      let snapshot = try CheckStage(Library(path: path))
      let damage = try snapshot.databaseFaults()
      guard damage.isEmpty else { return damage }
      return try (covers.map(snapshot.coverFaults) ?? []) + snapshot.derivedFaults()
    } catch {
      guard let cause = CatalogError.damage(in: error) else { throw error }
      return [Fault(damage: cause)]
    }
  }

  private func databaseFaults() throws -> [Fault] {
    let structural = try catalog.structuralFaults()
    guard structural.isEmpty else { return [Fault(damage: structural.joined(separator: "; "))] }
    return try catalog.factTablesWithBrokenKeys().map { Fault(damage: "rows of \($0) refer to rows that are gone") }
  }

  private func derivedFaults() throws -> [Fault] {
    let (isSearchSound, before) = (try catalog.isSearchIndexSound(), try catalog.derivedDigests())
    try library.rebuild()
    var tables = Set(try catalog.derivedDigests().filter { before[$0.key] != $0.value }.keys)
    if !isSearchSound { tables.insert("book_search") }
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
