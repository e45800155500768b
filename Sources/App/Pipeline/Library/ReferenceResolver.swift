import Books
import Catalog
import Reconcile

/// Follows Open Library's redirects in a record, and gives its authors' keys their names.
struct ReferenceResolver {
  private let catalog: Catalog

  init(_ catalog: Catalog) { self.catalog = catalog }

  static func isNeeded(by record: borrowing Record) -> Bool {
    record.contributors.contains { $0.openLibraryID != nil && $0.name.isEmpty }
      || record.identifiers.contains(where: isOpenLibrary)
  }

  /// `cited` holds every key that was asked about, since news of any of them changes the result.
  func state(of facts: RecordFacts) throws -> (state: RecordState, cited: Set<String>) {
    let state = RecordState(facts)
    var cited: Set<String> = []
    guard Self.isNeeded(by: state.record) else { return (state, cited) }
    var record = state.record
    for (index, person) in record.contributors.enumerated() where person.name.isEmpty {
      guard let key = person.openLibraryID else { continue }
      let chain = try chain(from: key)
      cited.formUnion(chain)
      record.contributors[index].openLibraryID = chain.last
      for key in chain {
        if let name = try catalog.reference(.authorName, key) { record.contributors[index].name = name }
      }
    }
    for (index, identifier) in record.identifiers.enumerated() where Self.isOpenLibrary(identifier) {
      let chain = try chain(from: identifier.value)
      cited.formUnion(chain)
      record.identifiers[index].value = chain.last ?? identifier.value
    }
    return (RecordState(state, resolved: record), cited)
  }

  /// Stops at a loop.
  private func chain(from key: String) throws -> [String] {
    var chain = [key]
    while chain.count < 32, let next = try catalog.reference(.redirect, chain[chain.count - 1]), !chain.contains(next) {
      chain.append(next)
    }
    return chain
  }

  private static func isOpenLibrary(_ identifier: Identifier) -> Bool {
    identifier.scheme == .openLibrary || identifier.scheme == .openLibraryWork
  }
}
