import Books
import Catalog
import Reconcile

/// Follows Open Library's redirects in a record, and gives its authors' keys their names.
///
/// In a dump, an edition names its author only as `OL1A`. If `OL1A` redirects to `OL2A`, whose name is Émile Zola, the
/// record gets that key and that name, whichever of the three lines was imported first.
struct ReferenceResolver {
  /// A record with its keys looked up.
  struct Resolved {
    let state: RecordState
    /// Every key that was looked up. A new name or redirect for any of them may change the state.
    let citedKeys: Set<String>
  }

  private static let longestChain: Int = 32

  private let catalog: Catalog

  init(_ catalog: Catalog) {
    self.catalog = catalog
  }

  /// Whether the record has a key to look up.
  static func isNeeded(by record: borrowing Record) -> Bool {
    let hasUnnamedAuthor = record.contributors.contains { $0.openLibraryID != nil && $0.name.isEmpty }
    return hasUnnamedAuthor || record.identifiers.contains(where: isOpenLibrary)
  }

  func resolve(_ facts: RecordFacts) throws -> Resolved {
    let state = RecordState(facts)
    guard Self.isNeeded(by: state.record) else { return Resolved(state: state, citedKeys: []) }

    var record = state.record
    var cited: Set<String> = []
    for (index, person) in record.contributors.enumerated() where person.name.isEmpty {
      guard let key = person.openLibraryID else { continue }
      let chain = try redirectChain(from: key)
      cited.formUnion(chain)
      record.contributors[index].openLibraryID = chain.last

      // The last key of the chain that has a name wins.
      for key in chain {
        if let name = try catalog.reference(.authorName, key) {
          record.contributors[index].name = name
        }
      }
    }
    for (index, identifier) in record.identifiers.enumerated() where Self.isOpenLibrary(identifier) {
      let chain = try redirectChain(from: identifier.value)
      cited.formUnion(chain)
      record.identifiers[index].value = chain.last ?? identifier.value
    }
    return Resolved(state: RecordState(state, resolved: record), citedKeys: cited)
  }

  /// The key, followed by each key that it redirects to in turn. The chain stops at a loop.
  private func redirectChain(from key: String) throws -> [String] {
    var chain = [key]
    var current = key
    while chain.count < Self.longestChain {
      guard let next = try catalog.reference(.redirect, current), !chain.contains(next) else { break }
      chain.append(next)
      current = next
    }
    return chain
  }

  private static func isOpenLibrary(_ identifier: Identifier) -> Bool {
    identifier.scheme == .openLibrary || identifier.scheme == .openLibraryWork
  }
}
