import Books
import Reconcile

/// Records that links or merges tie together, with all that it takes to resolve them away from the database.
struct Component {
  private let records: [RecordFacts]
  /// Only for the records that cite Open Library keys.
  private var referenced: [Int: (state: RecordState, cited: Set<String>)] = [:]

  init(_ records: [RecordFacts], references: ReferenceResolver) throws {
    self.records = records
    for facts in records where facts.versions.contains(where: { ReferenceResolver.isNeeded(by: $0.record) }) {
      referenced[facts.id] = try references.state(of: facts)
    }
  }

  func books(under derivation: Derivation) throws -> [DerivedBook] {
    try Clustering.clusters(of: records).map { cluster in
      let states = cluster.records.map { referenced[$0.id]?.state ?? RecordState($0) }
      let changes = RecordedChange.union(cluster.records.map(\.changes))
      var derived = try derivation.book(from: states, changes: changes, isDeleted: cluster.isDeleted)
      derived.citedKeys = cluster.records.reduce(into: Set()) { $0.formUnion(referenced[$1.id]?.cited ?? []) }.sorted()
      return derived
    }
  }
}
