import Books
import Reconcile

/// Records that links or merges tie together, with all that it takes to resolve them away from the database.
///
/// A component is usually one book. It becomes several when a split or an undo has just taken its records apart.
struct Component {
  private let records: [RecordFacts]
  /// The records that cite Open Library keys, with those keys looked up, by id.
  private var resolved: [Int: ReferenceResolver.Resolved] = [:]

  /// Call it on the thread that has the database.
  init(_ records: [RecordFacts], references: ReferenceResolver) throws {
    self.records = records
    for facts in records {
      let citesKeys = facts.versions.contains { ReferenceResolver.isNeeded(by: $0.record) }
      if citesKeys {
        resolved[facts.id] = try references.resolve(facts)
      }
    }
  }

  /// Groups the records into books and derives each. It needs no database.
  func books(under derivation: Derivation) throws -> [DerivedBook] {
    try Clustering.clusters(of: records).map { cluster in
      let states = cluster.records.map { facts in resolved[facts.id]?.state ?? RecordState(facts) }
      let changes = RecordedChange.union(cluster.records.map(\.changes))
      var derived = try derivation.book(from: states, changes: changes, isDeleted: cluster.isDeleted)
      derived.citedKeys = citedKeys(of: cluster.records)
      return derived
    }
  }

  private func citedKeys(of records: [RecordFacts]) -> [String] {
    var keys: Set<String> = []
    for facts in records {
      if let cited = resolved[facts.id]?.citedKeys {
        keys.formUnion(cited)
      }
    }
    return keys.sorted()
  }
}
