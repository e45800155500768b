import Catalog
import Glibc
import Platform

/// Something wrong with a catalog, and what to do about it.
package struct Fault {
  package enum Area: String, CaseIterable { case database, derived, covers }

  package let area: Area
  package let problem: String
  package let repair: String
}

extension Library {
  /// Checks the database, the derived tables against the facts, and the cover files.
  ///
  /// It works on a snapshot in `temporaryFolder`, so it changes nothing and holds no writer up.
  package func check(temporaryFolder: String) throws -> [Fault] {
    var template = Array(Path.join(temporaryFolder, "shelfie-check-XXXXXX").utf8CString)
    guard
      let folder = template.withUnsafeMutableBufferPointer({
        $0.baseAddress.flatMap(mkdtemp).map { String(cString: $0) }
      })
    else { throw FileError("write", temporaryFolder) }
    defer { Self.remove(folder) }
    let path = Path.join(folder, "snapshot.db")
    do {
      try catalog.snapshot(at: path)
      let snapshot = try Library(path: path)
      let damage = try snapshot.databaseFaults()
      guard damage.isEmpty else { return damage }
      return try snapshot.coverFaults(in: catalog.covers) + snapshot.derivedFaults()
    } catch {
      guard let cause = CatalogError.damage(in: error) else { throw error }
      return [Self.damage(cause)]
    }
  }

  private func databaseFaults() throws -> [Fault] {
    let structural = try catalog.structuralFaults()
    guard structural.isEmpty else { return [Self.damage(structural.joined(separator: "; "))] }
    return try catalog.factTablesWithBrokenKeys().map { Self.damage("rows of \($0) refer to rows that are gone") }
  }

  private func derivedFaults() throws -> [Fault] {
    let (isSearchSound, before) = (try catalog.isSearchIndexSound(), try catalog.derivedDigests())
    try rebuild()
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
      let book = try books(catalog.books(withCover: name)).first
      let owner = book.map { " of book \($0.id), \($0.displayTitle)," } ?? ""
      let isThere = store.has(name)
      return Fault(
        area: .covers, problem: "the cover\(owner) is \(isThere ? "damaged" : "missing"): \(store.path(of: name))",
        repair: (isThere ? "delete the file, then " : "")
          + "sync or import its covers again, or set another with `shelfie edit \(book?.id ?? 0) --cover FILE`")
    }
  }

  private static func damage(_ problem: String) -> Fault {
    Fault(area: .database, problem: "the database is damaged: \(problem)", repair: CatalogError.damageAdvice)
  }

  private static func remove(_ folder: String) {
    for path in ((try? Files.names(in: folder)) ?? []).map({ Path.join(folder, $0) }) {
      Files.isFolder(path) ? remove(path) : (try? Files.remove(path)) ?? ()
    }
    rmdir(folder)
  }
}
