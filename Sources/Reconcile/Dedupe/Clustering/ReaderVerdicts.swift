import Books

/// What the reader's merges and splits leave to be kept apart.
package enum ReaderVerdicts {
  /// Each keep-apart as two sets of records. A record takes along whatever the reader merged it with, so that no rule
  /// can undo a split by way of a merge, and records that were merged again afterwards drop out.
  package static func separations(in changes: [RecordedChange]) -> [(left: [Int], right: [Int])] {
    var records: [Int: RecordFacts] = [:]
    for change in changes {
      for id in change.records {
        records[id, default: RecordFacts(id: id, key: RecordKey(source: "", id: ""))].changes.append(change)
      }
    }
    var companions: [Int: [Int]] = [:]
    for cluster in Clustering.clusters(of: Array(records.values)) {
      let ids = cluster.records.map(\.id)
      for id in ids { companions[id] = ids }
    }
    return changes.compactMap { recorded in
      guard case .keepApart(let count) = recorded.change, count > 0 else { return nil }
      let left = Set(recorded.records.prefix(count).flatMap { companions[$0] ?? [] })
      let right = Set(recorded.records.dropFirst(count).flatMap { companions[$0] ?? [] })
      return (left.subtracting(right).sorted(), right.subtracting(left).sorted())
    }
  }
}
