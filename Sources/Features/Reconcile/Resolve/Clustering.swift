import Books

/// Decides which records are one book: dedupe's links, with the reader's merges, splits and deletions on top.
///
/// Suppose that dedupe has linked records 1, 2 and 3. If the reader splits off record 3, the books are {1, 2} and {3},
/// and they stay so whatever dedupe links later. If the reader then merges the two, they are one book again: a split
/// divides every link, but only those merges that came before it.
package enum Clustering {
  /// The records of one book.
  package struct Cluster {
    /// Lowest id first.
    package var records: [RecordFacts]
    package var isDeleted: Bool
  }

  /// `records` must hold every record that a link or a merge ties to any of them.
  package static func clusters(of records: [RecordFacts]) -> [Cluster] {
    if records.count == 1 { return separatingDeleted(RecordFacts.asOneBook(records)) }

    let sharedChangesByRecord = records.map { record in
      record.changes.filter { $0.records.count > 1 }
    }
    let sharedChanges = RecordedChange.union(sharedChangesByRecord)
    let splits = sharedChanges.compactMap(Split.init)

    var books = DisjointSets()
    for linked in idsLinkedByDedupe(in: records) {
      for group in divide(linked, by: splits) {
        books.join(group)
      }
    }
    for merge in sharedChanges where merge.change == .merge {
      let laterSplits = splits.filter { $0.change > merge }
      for group in divide(merge.records, by: laterSplits) {
        books.join(group)
      }
    }

    let sorted = records.sorted { $0.id < $1.id }
    let recordsByBook = Dictionary(grouping: sorted) { books.root(of: $0.id) }
    return recordsByBook.values.map(RecordFacts.asOneBook).flatMap(separatingDeleted)
  }

  /// The ids of the records in each of dedupe's clusters.
  private static func idsLinkedByDedupe(in records: [RecordFacts]) -> [[Int]] {
    var idsByCluster: [Int: [Int]] = [:]
    for record in records {
      guard let link = record.link else { continue }
      idsByCluster[link.cluster, default: []].append(record.id)
    }
    return Array(idsByCluster.values)
  }

  /// The groups that are left of `ids` after each split in turn.
  private static func divide(_ ids: [Int], by splits: [Split]) -> [[Int]] {
    var groups = [ids]
    for split in splits {
      groups = groups.flatMap(split.divide)
    }
    return groups
  }

  // MARK: Deletions

  /// Makes one cluster of the records of a book, or two if the reader deleted some and wants the others.
  ///
  /// A deletion extends to records that arrive later, so that importing a deleted book again does not bring it back.
  private static func separatingDeleted(_ records: [RecordFacts]) -> [Cluster] {
    guard let lastDeletion = records.compactMap(deletionStamp).max() else {
      return [Cluster(records: records, isDeleted: false)]
    }

    let notDeleted = records.filter { deletionStamp(of: $0) == nil }
    guard notDeleted.contains(where: { isWanted($0, despiteDeletionAt: lastDeletion) }) else {
      return [Cluster(records: records, isDeleted: true)]
    }

    let deleted = records.filter { deletionStamp(of: $0) != nil }
    return [Cluster(records: deleted, isDeleted: true), Cluster(records: notDeleted, isDeleted: false)]
  }

  /// Whether the reader left this copy in place when deleting another, or added, restored or edited it.
  private static func isWanted(_ record: RecordFacts, despiteDeletionAt deletion: Stamp) -> Bool {
    let imports = record.versions.map(\.metadata).filter { !$0.isUndone && $0.mode != .withdrawn }
    guard let firstImport = imports.map(\.stamp).min() else { return false }

    let wasThereBefore = firstImport < deletion
    let wasAddedByHand = record.key.source == SourceKind.manual.name
    if wasThereBefore || wasAddedByHand { return true }
    return record.changes.contains { $0.change == .restore || $0.isOwnWork }
  }

  /// When the record was deleted. Nil if it is not deleted.
  ///
  /// A later edit, made on a device that the deletion had not reached, brings the book back as a restore does.
  private static func deletionStamp(of record: RecordFacts) -> Stamp? {
    let deciding = record.changes.last { $0.change == .delete || $0.change == .restore || $0.isOwnWork }
    guard let deciding, deciding.change == .delete else { return nil }
    return deciding.stamp
  }
}

/// The reader's decision that some records are not the same book as some others.
private struct Split {
  let change: RecordedChange
  let leaving: Set<Int>
  let staying: Set<Int>

  /// Nil for any other kind of change.
  init?(_ change: RecordedChange) {
    guard case .keepApart(let leavingCount) = change.change, leavingCount > 0 else { return nil }
    self.change = change
    leaving = Set(change.records.prefix(leavingCount))
    staying = Set(change.records.dropFirst(leavingCount))
  }

  /// Divides a group that has records from both sides. Records that the split does not name go with those that stay.
  func divide(_ group: [Int]) -> [[Int]] {
    guard group.contains(where: leaving.contains), group.contains(where: staying.contains) else { return [group] }
    return [group.filter(leaving.contains), group.filter { !leaving.contains($0) }]
  }
}
