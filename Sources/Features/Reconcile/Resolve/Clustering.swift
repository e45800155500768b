import Books

/// Which records are one book: dedupe's links, with the reader's merges, splits and deletions on top.
package enum Clustering {
  package struct Cluster {
    /// Lowest id first.
    package var records: [RecordFacts]
    package var isDeleted: Bool
  }

  /// `records` must hold every record that a link or a merge ties to any of them.
  package static func clusters(of records: [RecordFacts]) -> [Cluster] {
    if records.count == 1 { return partingDeleted(RecordFacts.asOneBook(records)) }
    let changes = RecordedChange.union(records.map { $0.changes.filter { $0.records.count > 1 } })
    let partings = changes.compactMap(Parting.init)
    var sets = JoinedIDs()
    var linked: [Int: [Int]] = [:]
    for record in records {
      if let link = record.link { linked[link.cluster, default: []].append(record.id) }
    }
    for members in linked.values {
      for group in partings.reduce([members], { $1.divide($0) }) { sets.join(group) }
    }
    for merge in changes where merge.change == .merge {
      let later = partings.filter { $0.change > merge }
      for group in later.reduce([merge.records], { $1.divide($0) }) { sets.join(group) }
    }
    let groups = Dictionary(grouping: records.sorted { $0.id < $1.id }) { sets.root(of: $0.id) }
    return groups.values.map(RecordFacts.asOneBook).flatMap(partingDeleted)
  }

  /// A deletion takes in records that arrive later, but never a copy that the reader saw and left, added or edited.
  private static func partingDeleted(_ records: [RecordFacts]) -> [Cluster] {
    guard let latest = records.compactMap(deletion).max() else { return [Cluster(records: records, isDeleted: false)] }
    let others = records.filter { deletion(of: $0) == nil }
    let isWanted = others.contains { record in
      let seen = record.versions.map(\.metadata).filter { !$0.isUndone && $0.mode != .withdrawn }
      guard let first = seen.map(\.stamp).min() else { return false }
      return first < latest || record.key.source == SourceRank.manualSource
        || record.changes.contains { $0.change == .restore || $0.isOwnWork }
    }
    guard isWanted else { return [Cluster(records: records, isDeleted: true)] }
    return [
      Cluster(records: records.filter { deletion(of: $0) != nil }, isDeleted: true),
      Cluster(records: others, isDeleted: false),
    ]
  }

  /// A later edit, made on a device that had not heard of the deletion, brings the book back.
  private static func deletion(of record: RecordFacts) -> Stamp? {
    let last = record.changes.last { $0.change == .delete || $0.change == .restore || $0.isOwnWork }
    return last?.change == .delete ? last?.stamp : nil
  }
}

/// The reader's word that some records are not the same book as some others.
private struct Parting {
  let change: RecordedChange
  let leaving: Set<Int>
  let staying: Set<Int>

  init?(_ change: RecordedChange) {
    guard case .keepApart(let count) = change.change, count > 0 else { return nil }
    self.change = change
    leaving = Set(change.records.prefix(count))
    staying = Set(change.records.dropFirst(count))
  }

  func divide(_ groups: [[Int]]) -> [[Int]] {
    groups.flatMap { group in
      guard group.contains(where: leaving.contains), group.contains(where: staying.contains) else { return [group] }
      return [group.filter(leaving.contains), group.filter { !leaving.contains($0) }]
    }
  }
}
