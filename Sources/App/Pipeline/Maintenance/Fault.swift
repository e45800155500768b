import Catalog

/// Something wrong with a catalog, and what to do about it.
package struct Fault {
  /// The part of the catalog that is at fault.
  package enum Area: String, CaseIterable { case database, derived, covers }

  package let area: Area
  package let problem: String
  package let repair: String
}

extension Fault {
  init(damage: String) {
    self.init(area: .database, problem: "the database is damaged: \(damage)", repair: CatalogError.damageAdvice)
  }

  init(differingTables tables: Set<String>) {
    let names = tables.sorted().joined(separator: ", ")
    self.init(
      area: .derived, problem: "these tables differ from what the facts give: \(names)",
      repair: "run `shelfie rebuild`; nothing is lost")
  }
}
