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
    let clusters = Clustering.clusters(of: Array(records.values)).map { $0.records.map(\.id) }
    var clusterOf: [Int: Int] = [:]
    for (index, ids) in clusters.enumerated() {
      for id in ids { clusterOf[id] = index }
    }
    func withCompanions(_ ids: ArraySlice<Int>) -> Set<Int> {
      Set(Set(ids.compactMap { clusterOf[$0] }).flatMap { clusters[$0] })
    }
    return changes.compactMap { recorded in
      guard case .keepApart(let count) = recorded.change, count > 0 else { return nil }
      let left = withCompanions(recorded.records.prefix(count))
      let right = withCompanions(recorded.records.dropFirst(count))
      return (left.subtracting(right).sorted(), right.subtracting(left).sorted())
    }
  }
}
